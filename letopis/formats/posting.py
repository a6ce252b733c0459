"""The report as a document, to post in a thread."""

from collections.abc import Sequence

from letopis.audited import Audit
from letopis.formats.document import Document, Line, Span, Strong
from letopis.formats.findings import place, write_finding, write_quotes
from letopis.formats.phrases import fight_title, figure, health, place_of, reasons_not_checked
from letopis.formats.rulings import signature
from letopis.formats.verdict import verdict
from letopis.messages import Catalogue
from letopis.report import Fight, Finding, Gap, Quote, Ruling


def document_of(audit: Audit, say: Catalogue) -> Document:
    return _Writer(audit, say).written()


class _Writer:
    def __init__(self, audit: Audit, say: Catalogue) -> None:
        self._audit, self._say, self._document = audit, say, Document()
        self._explained: set[str] = set()

    def written(self) -> Document:
        report, say, document = self._audit.report, self._say, self._document
        _, headline, details = verdict(report, say)
        document.heading(headline)
        document.paragraph(" ".join(details))
        for number, fight in enumerate(report.fights, 1):
            document.heading(fight_title(number, fight, report.post_ids, say), 2)
            self._fight(fight)
        if report.findings or report.unread:
            document.heading(say("report.outside"), 2)
            self._findings(report.findings, report.unread)
        self._section("rulings.title", list(map(self._ruling, report.rulings)))
        self._section("report.gaps", list(map(self._gap, report.gaps)))
        return document

    def _fight(self, fight: Fight) -> None:
        say, document = self._say, self._document
        document.paragraph(
            Strong(say("report.order")), " ", " → ".join(fight.initiative) or say("report.order-unknown")
        )
        document.items(
            [Strong(one.name), f": {health(one, say)}, {say(f'life.{one.life}')}"] for one in fight.combatants
        )
        self._findings(fight.findings, fight.unread)
        if fight.hp_changes:
            document.heading(say("report.hp"), 3)
        header = [say(f"columns.{name}") for name in ("round", "name", "change", "hp", "cause", "place")]
        rows = (
            [
                str(one.round),
                one.name,
                f"{one.change:+}".replace("-", "−"),
                figure(one.hp),
                one.cause,
                self._at(one.post),
            ]
            for one in fight.hp_changes
        )
        document.table(header, rows)
        self._section("report.not-checked", reasons_not_checked(fight.not_checked, say), 3)

    def _findings(self, findings: Sequence[Finding], unread: Sequence[Quote]) -> None:
        for finding in findings:
            write_finding(self._document, finding, self._audit, self._say, rule=finding.rule not in self._explained)
            self._explained.add(finding.rule)
        if unread:
            self._document.heading(self._say("report.unread"), 3)
            write_quotes(self._document, unread, self._audit, self._say)

    def _ruling(self, ruling: Ruling) -> Line:
        where: list[Span] = [place(ruling.post, self._audit, self._say), ": "] if ruling.post else []
        status = self._say(f"rulings.status.{ruling.status}")
        return [f"№{ruling.number}, ", *where, f"{ruling.what} ({status}). {signature(ruling, self._say)}"]

    def _gap(self, gap: Gap) -> Line:
        where = f"{place_of(gap.after, self._audit.report.post_ids, self._say, 'after')}: " if gap.after else ""
        return where + gap.reason

    def _section(self, key: str, lines: Sequence[Line], level: int = 2) -> None:
        if lines:
            self._document.heading(self._say(key), level)
            self._document.items(lines)

    def _at(self, post: str) -> Line:
        return place(post, self._audit, self._say)
