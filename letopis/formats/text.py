"""The report for a terminal: the verdict, then each fight."""

from collections.abc import Sequence
from typing import Literal

from letopis import rulebook
from letopis.formats.phrases import (
    difference,
    fight_title,
    figure,
    health,
    level_label,
    outcome,
    place_elsewhere,
    place_of,
    reasons_not_checked,
    rule_title,
    shortened,
    version_note,
)
from letopis.formats.rulings import verdict_in_words, write_rulings
from letopis.formats.verdict import verdict
from letopis.messages import Catalogue
from letopis.page import Page
from letopis.report import Fight, Finding, NotChecked, Quote, Report

VERDICT_COLOURS = {"violations": "bold red", "doubts": "bold yellow", "clean": "bold green", "no-fight": "bold"}
LEVEL_COLOURS = {"violation": "bold red", "question": "bold yellow", "note": "cyan"}
VIOLATIONS_IN_VERDICT = 10


def render(report: Report, say: Catalogue) -> Page:
    return _Writer(report, say).written()


class _Writer:
    def __init__(self, report: Report, say: Catalogue) -> None:
        self.report, self.say, self.page = report, say, Page()
        self._explained: set[str] = set()

    def written(self) -> Page:
        report, say, page = self.report, self.say, self.page
        self._verdict()
        # What the source itself cannot show holds for every fight, and is said once.
        everywhere = set.intersection(*[set(fight.not_checked) for fight in report.fights] or [set()])
        for number, fight in enumerate(report.fights, start=1):
            self._fight(number, fight)
            self._not_checked([skipped for skipped in fight.not_checked if skipped not in everywhere])
        if report.findings or report.unread:
            page.heading(say("report.outside"))
            self._findings(report.findings)
            self._unread(report.unread)
        if report.rulings:
            page.heading(say("rulings.title"))
            write_rulings(page, report.rulings, report.post_ids, say)
        if report.gaps:
            page.heading(say("report.gaps"))
            page.table([(self._place(gap.after, "after") if gap.after else "", gap.reason) for gap in report.gaps])
        if everywhere:
            page.heading(say("report.not-checked-anywhere"))
            self._reasons([skipped for skipped in report.fights[0].not_checked if skipped in everywhere], indent=0)
        return page

    def _verdict(self) -> None:
        kind, headline, details = verdict(self.report, self.say)
        self.page.write(headline, VERDICT_COLOURS[kind])
        violations = self.report.violations
        listed = violations[:VIOLATIONS_IN_VERDICT]
        self.page.table([(self._place(v.post), f"{v.actor}: {rule_title(v.rule, self.say)}") for v in listed], indent=2)
        if more := len(violations) - len(listed):
            self.page.write(self.say("verdict.more", count=more), indent=2)
        self.page.write(" ".join(details))

    def _fight(self, number: int, fight: Fight) -> None:
        say, page = self.say, self.page
        page.heading(fight_title(number, fight, self.report.post_ids, say))
        page.write(" → ".join(fight.initiative) or say("report.order-unknown"), label=f"{say('report.order')} ")
        self._section("report.outcome")
        page.table([(one.name, health(one, say), say(f"life.{one.life}")) for one in fight.combatants], indent=2)
        self._resolution(fight)
        self._hp_by_round(fight)
        self._findings(fight.findings)
        self._unread(fight.unread)

    def _resolution(self, fight: Fight) -> None:
        say, rows, shown = self.say, [], None
        for step in fight.resolution:
            values = {"actor": step.actor, "deed": step.action, "target": step.target, "reason": step.reason}
            line = say("report.step-at" if step.target else "report.step", **values)
            title = "" if step.round == shown else say("report.round", number=step.round)
            rows.append((title, str(step.rank or "·"), f"{line}: {step.outcome}" if step.outcome else line))
            shown = step.round
        if rows:
            self._section("report.resolution")
            self.page.table(rows, indent=2)

    def _hp_by_round(self, fight: Fight) -> None:
        say = self.say
        hp = {one.name: one.start_hp for one in fight.combatants}
        rows = [(say("report.start"), ", ".join(f"{name}: {figure(start)}" for name, start in hp.items()))]
        rounds: dict[int, list[str]] = {number: [] for number in range(1, fight.rounds + 1)}
        for change in fight.hp_changes:
            step = f"{change.change:+}" if change.hp is None else f"{figure(hp.get(change.name))} → {change.hp}"
            line = f"{change.name}: {step}, {change.cause} ({self._place(change.post)})"
            rounds.setdefault(change.round, []).append(line)
            hp[change.name] = change.hp
        for number, lines in sorted(rounds.items()):
            first, *rest = lines or [say("report.no-change")]
            rows.append((say("report.round", number=number) if number else say("report.opening"), first))
            rows += [("", line) for line in rest]
        self._section("report.hp")
        self.page.table(rows, indent=2)

    def _findings(self, findings: Sequence[Finding]) -> None:
        say, page = self.say, self.page
        for finding in findings:
            page.skip()
            level = finding.counts_as
            title = f"{level_label(finding, say)}, {self._place(finding.post)}: {rule_title(finding.rule, say)}"
            page.write(f"{title} [{finding.rule}]", LEVEL_COLOURS[level] if level else "dim")
            page.write(finding.message, indent=2)
            self._quotes(finding.evidence, indent=4)
            if changed := difference(finding.evidence, say):
                page.write(changed, indent=2, label=f"{say('history.difference')} ")
            if finding.ruling:
                page.write(verdict_in_words(finding, say), indent=2)
            elif finding.settled_by:
                page.write(f"{say('report.settled-by')} {finding.settled_by}", indent=2)
            if finding.rule not in self._explained and (rule := rulebook.rules().get(finding.rule)):
                self._explained.add(finding.rule)
                page.write(f"{say('report.rule')} {rule.explanation[say.language]}", "dim", indent=2)
            page.write(say("rulings.finding-id", id=finding.id), "dim", indent=2)

    def _unread(self, unread: Sequence[Quote]) -> None:
        if unread:
            self._section("report.unread")
            self._quotes(unread, indent=2)

    def _not_checked(self, skipped: Sequence[NotChecked]) -> None:
        if skipped:
            self._section("report.not-checked")
            self._reasons(skipped, indent=2)

    def _reasons(self, skipped: Sequence[NotChecked], indent: int) -> None:
        for reason in reasons_not_checked(skipped, self.say):
            self.page.write(reason, indent=indent, label="- ")

    def _quotes(self, quotes: Sequence[Quote], indent: int) -> None:
        self.page.table([(self._origin(quote), self._quoted(quote)) for quote in quotes], indent=indent, widest=32)

    def _origin(self, quote: Quote) -> str:
        return place_elsewhere(quote, self.say) or self._place(quote.post)

    def _quoted(self, quote: Quote) -> str:
        said = (f"{quote.author}: " if quote.author else "") + self.say("report.quote", words=shortened(quote.quote))
        return said + outcome(quote, self.say) + version_note(quote, self.say)

    def _section(self, key: str) -> None:
        self.page.skip()
        self.page.write(self.say(key), "bold")

    def _place(self, post: str, how: Literal["at", "after"] = "at") -> str:
        return place_of(post, self.report.post_ids, self.say, how)
