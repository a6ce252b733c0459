"""An explanation as a document: a page for a terminal, or a reply fit to post."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from letopis import rulebook
from letopis.audited import Audit
from letopis.explaining.answers import Case, Explanation, Extract, Ledger, Standing
from letopis.explaining.lines import Lines
from letopis.formats.document import Document, Line, Link, Span, Strong
from letopis.formats.findings import write_finding
from letopis.formats.phrases import LONGEST_QUOTE, figure, reasons_not_checked, rule_title, shortened, span_of
from letopis.formats.times import moment
from letopis.formats.verdict import verdict
from letopis.formats.word_diff import word_diff
from letopis.messages import Catalogue
from letopis.report import Finding, NotChecked

MOST_RULES = 2
MOST_UNCHECKED = 6
OFTEN_DISPUTED = ("wrong-hit", "wrong-damage", "out-of-turn", "extra-action", "repeated-roll", "edited-after-roll")


def document_of(explanation: Explanation, audit: Audit, say: Catalogue) -> Document:
    writer = _Writer(audit, say)
    if explanation.case:
        writer.case(explanation.case, explanation.posts)
    for ledger in explanation.ledgers:
        writer.ledger(ledger)
    if explanation.standing:
        writer.standing(explanation.standing, said=explanation.case.caveats if explanation.case else None)
    if not writer.document.blocks:
        writer.document.paragraph(verdict(audit.report, say).headline)
    return writer.document


class _Writer:
    def __init__(self, audit: Audit, say: Catalogue) -> None:
        self._audit, self._say, self._lines, self.document = audit, say, Lines(audit, say), Document()

    def case(self, case: Case, posts: Sequence[Extract]) -> None:
        say, document, lines = self._say, self.document, self._lines
        is_gone = case.verdict == "no-fight" and any(post.vanished for post in posts)
        headline = say(f"explain.verdicts.{'vanished' if is_gone else case.verdict}")
        document.heading(f"{lines.place(case.post).text.capitalize()}: {headline}", 2)
        for post in posts:
            self._post(post, case)
        self._section("declared", [lines.action(action, len(list(alike))) for action, alike in groupby(case.actions)])
        self._section("rolls", list(map(lines.roll, case.rolls)))
        self._section("state", list(lines.states(case)))
        self._section("changes", [lines.change(change, named=True) for change in case.changes])
        self._findings(case.findings)
        for rule in case.rules[:MOST_RULES]:
            document.heading(say("explain.sections.rule", title=rule_title(rule, say)), 3)
            document.paragraph(rulebook.find(rule).explanation[say.language])
        self._section("cited", list(map(lines.citing, case.cited_in)))
        shown = {finding.ruling.number for finding in case.findings if finding.ruling}
        self._section("rulings", [lines.ruling(ruling) for ruling in case.rulings if ruling.number not in shown])
        self._section("caveats", [*case.caveats, *self._not_checked(case.not_checked)])

    def _not_checked(self, skipped: Sequence[NotChecked]) -> list[str]:
        """A bot's or a tabletop's log leaves dozens of rules unchecked, which would swamp a reply."""
        say = self._say
        if len(skipped) <= MOST_UNCHECKED:
            return [say("explain.caveats.not-checked", what=one) for one in reasons_not_checked(skipped, say)]
        first = sorted(skipped, key=lambda one: one.rule not in OFTEN_DISPUTED)[:MOST_UNCHECKED]
        titles = "; ".join(rule_title(one.rule, say) for one in first)
        return [say("explain.caveats.many-not-checked", count=len(skipped), rules=titles)]

    def ledger(self, ledger: Ledger) -> None:
        say, document, one = self._say, self.document, ledger.combatant
        span = span_of(ledger.first_post, ledger.last_post, self._audit.report.post_ids, say)
        document.heading(say("explain.ledger", name=one.name, number=ledger.fight, span=span), 2)
        document.paragraph(Strong(ledger.sum or say("explain.no-change")))
        document.paragraph(say("explain.from-to", start=figure(one.start_hp), state=self._lines.state(one)))
        self._section("changes", [self._lines.change(change, named=False) for change in ledger.changes])
        self._findings(ledger.findings)
        shown = {finding.ruling.number for finding in ledger.findings if finding.ruling}
        self._section(
            "rulings", [self._lines.ruling(ruling) for ruling in ledger.rulings if ruling.number not in shown]
        )
        self._section("caveats", ledger.caveats)

    def standing(self, standing: Standing, said: Sequence[str] | None) -> None:
        """`said` are the caveats of the case above it, if there is one."""
        say, document, lines = self._say, self.document, self._lines
        document.heading(say(f"explain.status.{standing.status}", number=standing.fight), 2)
        document.paragraph(f"{say('explain.last-read')} ", *lines.signed(standing.last_post), ".")
        document.items(lines.dues(standing))
        self._section("fighters", [f"{one.name}: {lines.state(one)}" for one in standing.combatants])
        self._section("caveats", [caveat for caveat in standing.caveats if caveat not in (said or ())])

    def _post(self, post: Extract, case: Case) -> None:
        say = self._say
        source: list[Span] = [Strong(post.author), ", "] if post.author else []
        source += [f"{self._lines.time(post.time)}, "] if post.time else []
        source += [Link(self._lines.place(post.id).text, post.link or ""), *self._marks(post)]
        # Of a long post, the words that matter may be far from the start.
        read = " … ".join(dict.fromkeys(one.quote for one in case.actions if one.post == post.id))
        self.document.quote(shortened(read if read and len(post.text) > LONGEST_QUOTE else post.text), *source)
        # A finding about the edit shows the versions itself.
        if not any(
            hasattr(quote, "version") and quote.post == post.id for one in case.findings for quote in one.evidence
        ):
            for old, new in zip(post.earlier, [*(one.text for one in post.earlier[1:]), post.text], strict=False):
                self.document.paragraph(
                    say("explain.earlier", at=moment(old.captured), difference=word_diff(old.text, new))
                )

    def _marks(self, post: Extract) -> Iterator[str]:
        if post.edited:
            at = post.edited_at
            when = self._say("explain.edited-at", at=self._lines.time(at.isoformat())) if at else ""
            yield f" ({when or self._say('explain.edited')})"
        if post.vanished:
            yield f" ({self._say('explain.vanished')})"

    def _findings(self, findings: Sequence[Finding]) -> None:
        if findings:
            self.document.heading(self._say("explain.sections.findings"), 3)
        for place, finding in enumerate(findings):
            is_new = all(finding.rule != earlier.rule for earlier in findings[:place])
            write_finding(self.document, finding, self._audit, self._say, rule=is_new)

    def _section(self, name: str, lines: Sequence[Line]) -> None:
        if lines:
            self.document.heading(self._say(f"explain.sections.{name}"), 3)
            self.document.items(lines)
