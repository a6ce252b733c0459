"""The report of rolls for a terminal, and for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from letopis.formats.document import safe_url
from letopis.formats.phrases import place_of
from letopis.formats.spreadsheet import Cell, csv_of
from letopis.messages import Catalogue
from letopis.page import Page
from letopis.rolls.report import FairnessRow, Place, RollRow, RollsReport
from letopis.sharing import without_addresses
from letopis.traces import public_address

COLUMNS = (
    "source",
    "place",
    "time",
    "fight",
    "author",
    "character",
    "expression",
    "label",
    "faces",
    "total",
    "outcome",
    "origin",
    "remarks",
    "link",
)


def as_text(report: RollsReport, say: Catalogue) -> Page:
    page = Page()
    page.write(say("rolls.count", count=len(report.rolls)) if report.rolls else say("rolls.none"), "bold")
    is_joined = len(report.sources) > 1
    for source in report.sources:
        if is_joined and not source.timed:
            page.write(say("rolls.untimed", name=source.name), "yellow")
        for gap in source.gaps:
            page.write(f"{source.name}: {gap.reason}" if is_joined else gap.reason, "yellow")
    if report.rolls:
        _write_fairness(page, report, say)
        page.heading(say("rolls.ledger"))
        _write_rolls(page, report, say)
    return page


def _write_fairness(page: Page, report: RollsReport, say: Catalogue) -> None:
    page.heading(say("fairness.title"))
    for name, row in lucks(report, say):
        page.write(f"{name}: {row.message}", "bold yellow" if row.verdict == "unlikely" else "", label="- ")
    page.skip()
    for note in fairness_notes(report, say):
        page.write(note, "dim" if report.tests else "")


def lucks(report: RollsReport, say: Catalogue) -> Iterator[tuple[str, FairnessRow]]:
    """Each row, under a name that tells it from its author's others."""
    kinds = Counter((row.author, row.die) for row in report.fairness)
    for row in report.fairness:
        which = say("fairness.verified" if row.verified else "fairness.unverified")
        yield f"{row.author} ({which})" if kinds[row.author, row.die] > 1 else row.author, row


def fairness_notes(report: RollsReport, say: Catalogue) -> Iterator[str]:
    if report.tests:
        yield say("fairness.method", count=report.tests, tables=round(1 / report.level))
    else:
        yield say("fairness.no-tests")
    if report.untested:
        yield say("fairness.untested", count=report.untested)


def _write_rolls(page: Page, report: RollsReport, say: Catalogue) -> None:
    for row in report.rolls:
        who = row.author or say("rolls.nobody")
        who += f" ({row.character})" if row.character else ""
        label = f" [{row.label}]" if row.label else ""
        page.write(f"{who}: {result_of(row, say)}{label}", "bold")
        where = _place(row, report, say), time_of(row), fight_of(row, say)
        facts = (*where, say(f"origins.{row.origin}"), *remarks_on(row, report, say))
        page.write(", ".join(filter(None, facts)), indent=2)
        if link := safe_url(row.link or ""):
            page.write_unbroken(f"  {link}")


def fight_of(row: RollRow, say: Catalogue) -> str:
    return say("rolls.fight", number=row.fight) if row.fight else say("rolls.no-fight")


def result_of(row: RollRow, say: Catalogue) -> str:
    if row.success is not None:
        return f"/try — {_outcome(row, say)}"
    faces = f" {_faces(row)}" if row.faces else ""
    return f"{row.expression or say('listing.roll')}{faces} = {'?' if row.total is None else row.total}"


def as_csv(report: RollsReport, say: Catalogue, *, with_secrets: bool = False) -> str:
    """It is made to be passed on, so it has no secret roll and no IP address unless asked."""
    rows = [
        [*(_cells(row, report, say) if with_secrets else _veiled(_cells(row, report, say))), _shared_link(row)]
        for row in report.rolls
        if with_secrets or not row.secret
    ]
    return csv_of([say(f"rolls.columns.{name}") for name in COLUMNS], rows, say)


def _shared_link(row: RollRow) -> str:
    return safe_url(public_address(row.link or ""))


def _cells(row: RollRow, report: RollsReport, say: Catalogue) -> list[Cell]:
    return [
        row.source,
        _post(row, report, say),  # in words: Excel would round a long id, and make a date of 12.2
        time_of(row),
        row.fight,
        row.author,
        row.character,
        row.expression,
        row.label,
        _faces(row),
        row.total,
        _outcome(row, say),
        say(f"origins.{row.origin}"),
        ", ".join(remarks_on(row, report, say)),
    ]


def _veiled(cells: Sequence[Cell]) -> list[Cell]:
    return [without_addresses(cell) if isinstance(cell, str) else cell for cell in cells]


def _faces(row: RollRow) -> str:
    """Excel takes `(5)` for minus five, and `3, 4` for a fraction or a date."""
    return f"[{', '.join(map(str, row.faces))}]" if row.faces else ""


def _outcome(row: RollRow, say: Catalogue) -> str:
    return "" if row.success is None else say("listing.success" if row.success else "listing.failure")


def time_of(row: RollRow) -> str:
    return row.time.isoformat(" ", "seconds") if row.time else row.clock or ""


def _post(place: RollRow | Place, report: RollsReport, say: Catalogue) -> str:
    post_ids = next(source.post_ids for source in report.sources if source.name == place.source)
    return place_of(place.post, post_ids, say)


def _place(place: RollRow | Place, report: RollsReport, say: Catalogue) -> str:
    return (f"{place.source}: " if len(report.sources) > 1 else "") + _post(place, report, say)


def remarks_on(row: RollRow, report: RollsReport, say: Catalogue) -> list[str]:
    remarks = [say("rolls.retyped", place=_place(place, report, say)) for place in row.retyped_in]
    remarks += [say("listing.secret")] if row.secret else []
    return remarks if row.status == "stands" else [*remarks, say(f"rolls.{row.status}")]
