"""The report of an audit as one web page."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from letopis import rulebook
from letopis.audited import Audit
from letopis.formats import phrases
from letopis.formats.rulings import signature, verdict_in_words
from letopis.formats.times import moment
from letopis.formats.verdict import verdict
from letopis.html.battle_map import BattleMap
from letopis.html.chart import Chart, signed
from letopis.html.course import Course, course_of
from letopis.html.layout import Layout
from letopis.html.pages import render_page
from letopis.html.stepper import Stepper
from letopis.html.transcript import Entry, transcript
from letopis.messages import Catalogue
from letopis.report import Finding, Report

WEIGHT = ("violation", "question", "note", None)


@dataclass(frozen=True)
class Section:
    course: Course
    chart: Chart
    battle_map: BattleMap | None
    stepper: Stepper
    entries: list[Entry]


def render(audit: Audit, say: Catalogue) -> str:
    return render_page("report.html", say, nav=(), **contents(Layout(audit), say, None, None))


def render_fight(layout: Layout, number: int, say: Catalogue, title: str, nav: Sequence[tuple[str, str]]) -> str:
    """`number` counts from 1. `nav` is the text and relative address of each link above the fight."""
    return render_page("report.html", say, nav=nav, **contents(layout, say, title, number))


def contents(layout: Layout, say: Catalogue, title: str | None, only_fight: int | None) -> dict[str, Any]:
    """What `report.html` is filled with. An `only_fight` of 0 leaves the verdict, and what lies outside the fights."""
    audit = layout.audit
    numbers = range(1, len(audit.report.fights) + 1) if only_fight is None else [only_fight] if only_fight else []
    sections = [_section(course_of(layout, number), layout, say) for number in numbers]
    report = _narrowed(audit.report, sections[0], layout.places) if only_fight else audit.report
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
        addresses=_addresses(layout, sections),
        elsewhere={},  # the pages of findings that are not on this one
        phrases=phrases,
        signature=signature,
        verdict_in_words=verdict_in_words,
        moment=moment,
        signed=signed,
    )


def _section(course: Course, layout: Layout, say: Catalogue) -> Section:
    battle_map, chart = BattleMap.of(course), Chart(course, layout.places, say)
    return Section(course, chart, battle_map, Stepper(course, battle_map, say), transcript(course, layout, say))


def _narrowed(report: Report, section: Section, places: dict[str, int]) -> Report:
    """To one fight, with the gaps and rulings that touch it."""
    fight, shown = section.course.fight, {places[entry.post.id] for entry in section.entries}
    first, last = min(shown), max(shown)
    gaps = (gap for gap in report.gaps if gap.after is None or first - 1 <= places.get(gap.after, first) <= last)
    rulings = (ruling for ruling in report.rulings if places.get(ruling.post or "") in shown)
    return replace(report, fights=(fight,), findings=(), unread=(), gaps=tuple(gaps), rulings=tuple(rulings))


def _addresses(layout: Layout, sections: Sequence[Section]) -> Mapping[str, str]:
    """Where a post can be read: on this page, or else at its source."""
    entries = sorted((entry for section in sections for entry in section.entries), key=lambda entry: entry.is_step)
    return ChainMap({entry.post.id: f"#{entry.anchor}" for entry in entries}, layout.links)


def _weight(finding: Finding) -> int:
    return WEIGHT.index(finding.counts_as)
