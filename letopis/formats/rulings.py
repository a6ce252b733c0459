"""Rulings on a page, for the report and for `letopis ruling`."""

from collections.abc import Sequence

from letopis.formats.phrases import place_of
from letopis.formats.times import minute_in_utc
from letopis.messages import Catalogue
from letopis.page import Page
from letopis.report import Finding, Ruling

PAST = ("withdrawn", "replaced")


def write_rulings(page: Page, rulings: Sequence[Ruling], post_ids: str, say: Catalogue) -> None:
    for ruling in rulings:
        label = f"{ruling.number}. "
        place = f"{place_of(ruling.post, post_ids, say)}: " if ruling.post else ""
        style = "" if ruling.status == "stands" else "dim" if ruling.status in PAST else "yellow"
        page.write(f"{place}{ruling.what} [{say(f'rulings.status.{ruling.status}')}]", style, label=label)
        page.write(signature(ruling, say), indent=len(label))


def signature(ruling: Ruling, say: Catalogue) -> str:
    return say("rulings.signed", by=ruling.by, time=minute_in_utc(ruling.time), reason=ruling.reason)


def verdict_in_words(finding: Finding, say: Catalogue) -> str:
    """What a GM has said of a finding, and what follows from it."""
    if not (ruling := finding.ruling):
        return ""
    raised = finding.counts_as not in (None, finding.level)
    key = "on-the-word" if raised else ruling.verdict
    return say(f"rulings.on-finding.{key}", number=ruling.number, by=ruling.by, reason=ruling.reason)
