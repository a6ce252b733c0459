"""The single lines of an explanation."""

from collections.abc import Iterator
from datetime import datetime

from letopis.audited import Audit
from letopis.explaining.answers import Action, Case, Change, Roll, Standing
from letopis.explaining.explanations import time_of
from letopis.formats.document import Line, Link, Span, Strong
from letopis.formats.findings import place
from letopis.formats.phrases import figure, health, level_label, rule_title
from letopis.formats.rulings import signature
from letopis.messages import Catalogue
from letopis.report import Combatant, Finding, Ruling


class Lines:
    def __init__(self, audit: Audit, say: Catalogue) -> None:
        self._audit, self._say = audit, say

    def place(self, post: str) -> Link:
        return place(post, self._audit, self._say)

    def time(self, iso: str) -> str:
        if "T" not in iso:
            return iso
        at = datetime.fromisoformat(iso)
        zone = f" UTC{at.isoformat()[-6:]}".removesuffix("+00:00") if at.tzinfo else ""
        return f"{at:%Y-%m-%d %H:%M:%S}".removesuffix(":00") + zone

    def signed(self, post_id: str) -> list[Span]:
        post = self._audit.posts.get(post_id)
        at = time_of(post) if post else None
        return [self.place(post_id), *(f", {part}" for part in (post and post.author, at and self.time(at)) if part)]

    def action(self, action: Action, times: int) -> Line:
        text = f"{action.actor}: {action.action}" + (f" → {', '.join(action.targets)}" if action.targets else "")
        text += f" ×{times}" if times > 1 else ""
        text += f" — {action.outcome}" if action.outcome else ""
        doubt = "" if action.sure else f"; {self._say('explain.unsure-reading')}"
        return [text, " (", self.place(action.post), f"{doubt})"]

    def roll(self, roll: Roll) -> Line:
        say = self._say
        if roll.success is not None:
            result, seen = f"/try: {say('listing.success' if roll.success else 'listing.failure')}", ""
        else:
            result = f"{roll.expression or say('listing.roll')} = {figure(roll.total)}"
            faces = ", ".join(map(str, roll.faces))
            seen = f"{say('explain.faces', faces=faces) if faces else say('explain.total-only')}; "
        label = f", {say('report.quote', words=roll.label)}" if roll.label not in ("", roll.actor) else ""
        witness = say(f"explain.witnesses.{roll.by}")
        return [f"{roll.actor}{label}: ", Strong(result), " (", self.place(roll.post), f"; {seen}{witness})"]

    def state(self, one: Combatant) -> str:
        temporary = f" {self._say('explain.temp-hp', count=one.temp_hp)}" if one.temp_hp else ""
        return f"{health(one, self._say)}{temporary}, {self._say(f'life.{one.life}')}"

    def states(self, case: Case) -> Iterator[Line]:
        before = {one.name: self.state(one) for one in case.before}
        for one in case.after:
            now = self.state(one)
            if one.name not in before or (one.hp is None and before[one.name] == now):
                yield f"{one.name}: {now}"
            elif before[one.name] == now:
                yield f"{one.name}: {now} ({self._say('report.no-change')})"
            else:
                yield f"{one.name}: {before[one.name]} → {now}"

    def change(self, change: Change, *, named: bool) -> Line:
        say = self._say
        when = f"{say('report.round', number=change.round)}: " if change.round else ""
        fallen = [] if change.life == "up" else [say("explain.left-so", life=say(f"life.{change.life}"))]
        where: list[Span] = [self.place(change.post)]
        if change.declared_in and change.declared_in != change.post:
            where = [self.place(change.declared_in), " → ", *where]
        details = "; ".join([change.cause, *change.notes, *fallen])
        return [f"{change.name}: " if named else when, Strong(change.sum), f" — {details} (", *where, ")"]

    def citing(self, finding: Finding) -> Line:
        title = f"{level_label(finding, self._say)}: {rule_title(finding.rule, self._say)}"
        return [f"{title} ({finding.actor}, " if finding.actor else f"{title} (", self.place(finding.post), ")"]

    def ruling(self, ruling: Ruling) -> Line:
        status = self._say(f"rulings.status.{ruling.status}")
        return f"№{ruling.number}: {ruling.what} ({status}). {signature(ruling, self._say)}"

    def dues(self, standing: Standing) -> Iterator[Line]:
        say = self._say
        if standing.turn:
            yield Strong(
                say(
                    "explain.turn" if len(standing.turn) == 1 else "explain.turn-of-any", names=", ".join(standing.turn)
                )
            )
        if standing.waiting:
            yield say("explain.waiting", number=standing.round, names=", ".join(standing.waiting))
        for owed in standing.owed:
            tally = (
                ""
                if owed.successes is None
                else f" ({say('explain.tally', successes=owed.successes, failures=owed.failures)})"
            )
            yield say(f"explain.owed.{owed.what}", name=owed.name) + tally
