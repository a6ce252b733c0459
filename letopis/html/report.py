"""The report of an audit as one web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from letopis import rulebook
from letopis.audited import Audit
from letopis.formats import phrases
from letopis.formats.document import safe_url
from letopis.formats.rulings import signature, verdict_in_words
from letopis.formats.verdict import verdict
from letopis.html.battle_map import BattleMap
from letopis.html.chart import Chart, signed
from letopis.html.course import Course, courses
from letopis.html.pages import render_page
from letopis.html.stepper import Stepper
from letopis.html.transcript import Entry, transcript
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.report import Finding, Report
from letopis.word_diff import moment

WEIGHT = ("violation", "question", "note", None)


@dataclass(frozen=True)
class Section:
    course: Course
    chart: Chart
    battle_map: BattleMap | None
    stepper: Stepper
    entries: list[Entry]


def render(
    audit: Audit,
    say: Catalogue,
    *,
    title: str | None = None,
    nav: Sequence[tuple[str, str]] = (),
    only_fight: int | None = None,
) -> str:
    """`nav` is the text and relative address of each link above it. `only_fight` counts from 1."""
    return render_page("report.html", say, nav=nav, **contents(audit, say, title, only_fight))


def contents(audit: Audit, say: Catalogue, title: str | None, only_fight: int | None) -> dict[str, Any]:
    """What `report.html` is filled with. An `only_fight` of 0 leaves the verdict, and what lies outside the fights."""
    places = places_of(audit.reading)
    busy = {places.get(event.post, 0) for event in audit.reading.events if event.fight is not None}
    sections = [_section(course, audit, places, busy, say) for course in courses(audit, places, only_fight)]
    report = _narrowed(audit.report, sections[0], places) if only_fight else audit.report
    kind, headline, details = verdict(report, say)
    cited = dict.fromkeys(finding.rule for finding in report.all_findings)
    return dict(  # noqa: C408
        title=title or audit.title or say("html.title"),
        report=report,
        kind=kind,
        headline=headline,
        details=[one for one in details if not only_fight or one != say("verdict.fights", count=1)],
        findings=sorted(report.all_findings, key=_weight),
        sections=sections,
        rules=[(rule, page) for rule in cited if (page := rulebook.rules().get(rule))],
        addresses=_addresses(audit, sections),
        elsewhere={},  # the pages of findings that are not on this one
        phrases=phrases,
        signature=signature,
        verdict_in_words=verdict_in_words,
        moment=moment,
        signed=signed,
    )


def places_of(reading: Reading) -> dict[str, int]:
    """Each post's position. A finding may be about a post that has vanished, which goes with the one above it."""
    vanished, above = {}, -1
    for kept in reading.stored.record.ever:
        if kept.missing_from is None:
            above += 1
        else:
            vanished[kept.post.id] = max(0, above)
    return vanished | {post.id: place for place, post in enumerate(reading.thread.posts)}


def _section(course: Course, audit: Audit, places: dict[str, int], busy: set[int], say: Catalogue) -> Section:
    battle_map = BattleMap.of(course)
    entries = transcript(course, audit, places, busy, say)
    return Section(course, Chart(course, places, say), battle_map, Stepper(course, battle_map, say), entries)


def _narrowed(report: Report, section: Section, places: dict[str, int]) -> Report:
    """To one fight, with the gaps and rulings that touch it."""
    fight, shown = section.course.fight, {places[entry.post.id] for entry in section.entries}
    first, last = min(shown), max(shown)
    gaps = (gap for gap in report.gaps if gap.after is None or first - 1 <= places.get(gap.after, first) <= last)
    rulings = (ruling for ruling in report.rulings if places.get(ruling.post or "") in shown)
    return replace(report, fights=(fight,), findings=(), unread=(), gaps=tuple(gaps), rulings=tuple(rulings))


def _addresses(audit: Audit, sections: Sequence[Section]) -> dict[str, str]:
    """Where a post can be read: on this page, or else at its source."""
    addresses = {post.id: safe_url(post.link) for post in audit.reading.thread.posts if post.link}
    entries = sorted((entry for section in sections for entry in section.entries), key=lambda entry: entry.is_step)
    return addresses | {entry.post.id: f"#{entry.anchor}" for entry in entries}


def _weight(finding: Finding) -> int:
    return WEIGHT.index(finding.counts_as)
