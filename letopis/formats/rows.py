"""The report as one table, for a spreadsheet."""

from collections.abc import Iterable, Iterator

from letopis.audited import Audit
from letopis.formats.document import safe_url
from letopis.formats.findings import place
from letopis.formats.phrases import level_label, outcome, reasons_not_checked
from letopis.formats.rulings import signature, verdict_in_words
from letopis.formats.spreadsheet import Cell, csv_of
from letopis.formats.verdict import verdict
from letopis.messages import Catalogue
from letopis.report import Fight, Finding, Quote

COLUMNS = (
    "kind",
    "fight",
    "round",
    "place",
    "name",
    "rule",
    "damage",
    "healing",
    "hp",
    "details",
    "quotes",
    "link",
    "id",
)

Row = dict[str, Cell]


def render(audit: Audit, say: Catalogue) -> str:
    header = [say(f"columns.{name}") for name in COLUMNS]
    return csv_of(header, ([row.get(name) for name in COLUMNS] for row in _Rows(audit, say).all()), say)


class _Rows:
    def __init__(self, audit: Audit, say: Catalogue) -> None:
        self._audit, self._say = audit, say

    def all(self) -> Iterator[Row]:
        report, say = self._audit.report, self._say
        _, headline, details = verdict(report, say)
        yield self._row("verdict", details=" ".join([headline, *details]))
        for number, fight in enumerate(report.fights, 1):
            yield from (row | {"fight": number} for row in self._fight(fight))
        yield from self._findings(report.findings, report.unread)
        for ruling in report.rulings:
            told = f"{ruling.what} ({say(f'rulings.status.{ruling.status}')}). {signature(ruling, say)}"
            yield self._row("ruling", ruling.post, details=told, id=ruling.number)
        yield from (self._row("gap", gap.after, details=gap.reason) for gap in report.gaps)

    def _fight(self, fight: Fight) -> Iterator[Row]:
        say = self._say
        yield from self._findings(fight.findings, fight.unread)
        yield from (self._row("start", name=one.name, hp=one.start_hp) for one in fight.combatants)
        for one in fight.hp_changes:
            amount = {"damage": -one.change} if one.change < 0 else {"healing": one.change}
            told: Row = {"round": one.round, "name": one.name, "hp": one.hp, "details": one.cause, **amount}
            yield self._row("hp", one.post, quotes=self._quoted(one.evidence)) | told
        for fighter in fight.combatants:
            yield self._row("end", name=fighter.name, hp=fighter.hp, details=say(f"life.{fighter.life}"))
        yield from (self._row("not-checked", details=reason) for reason in reasons_not_checked(fight.not_checked, say))

    def _findings(self, findings: Iterable[Finding], unread: Iterable[Quote]) -> Iterator[Row]:
        say = self._say
        for one in findings:
            doubt = f"{say('report.settled-by')} {one.settled_by}" if one.settled_by else ""
            details = f"{one.message} {verdict_in_words(one, say) or doubt}"
            told: Row = {"kind": level_label(one, say).capitalize(), "name": one.actor, "rule": one.rule}
            # Bare, an id such as 12e3456789 would be taken for a number.
            yield (
                self._at(one.post)
                | told
                | {"details": details, "quotes": self._quoted(one.evidence), "id": f"#{one.id}"}
            )
        yield from (self._row("unread", quote.post, name=quote.author, quotes=quote.quote) for quote in unread)

    def _row(self, kind: str, post: str | None = None, **cells: Cell) -> Row:
        return {"kind": self._say(f"kinds.{kind}"), **(self._at(post) if post else {}), **cells}

    def _at(self, post: str) -> Row:
        """In words: Excel would round a long id, and make a date of 12.2."""
        link = place(post, self._audit, self._say)
        return {"place": link.text, "link": safe_url(link.url)}

    def _quoted(self, quotes: Iterable[Quote]) -> str:
        return " | ".join(f"{quote.post}, {quote.author}: {quote.quote}{outcome(quote, self._say)}" for quote in quotes)
