"""A replay's keys and values, put into the words of a report."""

from collections.abc import Iterable
from functools import cache

from domain.events.history import Witness
from domain.posts import Thread
from domain.record import numbered_by_line
from domain.rulings import FindingJudged
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.report import (
    Combatant,
    Fight,
    Finding,
    FindingRuling,
    Gap,
    HpChange,
    NotChecked,
    Quote,
    Report,
    Step,
    Version,
)
from letopis.rulings.listing import listed
from projections import results


def report(replay: results.Replay, reading: Reading, at: str | None, say: Catalogue) -> Report:
    thread = reading.thread
    words = _Wording(reading, say)
    return Report(
        post_ids="lines" if numbered_by_line(thread) else "source",
        at=at,
        fights=tuple(map(words.fight, replay.fights)),
        findings=tuple(map(words.finding, replay.findings)),
        unread=words.quotes(replay.unread),
        gaps=gaps(thread, say),
        rulings=listed(reading, say, replay if at is None else None),
    )


def gaps(thread: Thread, say: Catalogue) -> tuple[Gap, ...]:
    return tuple(Gap(after=gap.after, reason=say(f"gaps.{gap.reason}", **gap.values)) for gap in thread.gaps)


class _Wording:
    def __init__(self, reading: Reading, say: Catalogue) -> None:
        self._captured = [copy.at for copy in reading.stored.copies]
        self._posts = {post.id: post for post in reading.thread.posts}
        self._rulings = reading.stored.rulings
        self._say = say
        self._say_cached = cache(say)  # causes and reasons repeat by the thousand in a long log

    def fight(self, fight: results.FightResult) -> Fight:
        return Fight(
            rules=fight.rules,
            first_post=fight.first_post,
            last_post=fight.last_post,
            rounds=fight.rounds,
            initiative=fight.initiative,
            combatants=tuple(map(combatant, fight.combatants)),
            hp_changes=tuple(map(self._hp_change, fight.hp_changes)),
            resolution=tuple(map(self._step, fight.resolution)),
            findings=tuple(map(self.finding, fight.findings)),
            unread=self.quotes(fight.unread),
            not_checked=tuple(
                NotChecked(rule=skipped.rule, reason=self._say_cached(f"not_checked.{skipped.reason}"))
                for skipped in fight.not_checked
            ),
        )

    def finding(self, finding: results.Finding) -> Finding:
        return Finding(
            id=finding.id,
            rule=finding.rule,
            level=finding.level.value,
            actor=finding.actor,
            post=finding.post,
            ruling=self._verdict(finding.ruling) if finding.ruling else None,
            message=self._say(f"findings.{finding.message}", **finding.values),
            settled_by=finding.settled_by and self._say(f"settled_by.{finding.settled_by}", **finding.values),
            evidence=(
                *_from_elsewhere(finding),
                *map(self._version, finding.witnesses),
                *self.quotes(finding.evidence),
            ),
        )

    def _verdict(self, number: int) -> FindingRuling:
        ruling = self._rulings[number - 1]
        assert isinstance(ruling, FindingJudged)
        return FindingRuling(number=number, verdict=ruling.verdict, by=ruling.by, reason=ruling.reason, time=ruling.at)

    def _version(self, witness: Witness) -> Version:
        return Version(
            post=witness.post,
            author=witness.author,
            quote=witness.text,
            success=witness.success,
            version=witness.stage.value,
            captured=self._captured[witness.copy - 1],
        )

    def quotes(self, quotes: Iterable[results.Quote]) -> tuple[Quote, ...]:
        return tuple(map(self._quote, quotes))

    def _quote(self, cited: results.Quote) -> Quote:
        post = self._posts[cited.post]
        beside = len(post.rolls) == 1 and post.rolls[0].span is None
        return Quote(
            post=post.id, author=post.author, quote=cited.quote, success=post.rolls[0].success if beside else None
        )

    def _step(self, step: results.ResolvedStep) -> Step:
        return Step(
            post=step.post,
            round=step.round,
            rank=step.rank,
            actor=step.actor,
            action=step.ability or self._say_cached(f"deeds.{step.kind}"),
            target=step.target or None,
            reason=self._say_cached(f"priorities.{step.reason}"),
            outcome=self._say_cached(f"outcomes.{step.outcome}") or None,
        )

    def _hp_change(self, entry: results.HpEntry) -> HpChange:
        voice = "causes_by" if entry.source else "causes"
        cause = self._say_cached(f"{voice}.{entry.cause}", source=entry.source)
        if entry.ruling:
            key = "rulings.cause" if entry.cause == "ruled" else "rulings.cause-corrected"
            cause = self._say(key, cause=cause, number=entry.ruling)
        return HpChange(
            post=entry.post,
            round=entry.round,
            name=entry.name,
            change=entry.change,
            hp=entry.hp,
            cause=cause,
            ruling=entry.ruling,
            evidence=self.quotes(entry.evidence),
        )


def _from_elsewhere(finding: results.Finding) -> tuple[Quote, ...]:
    fall = finding.elsewhere
    return (Quote(thread=fall.thread, post=fall.post, author=fall.author, quote=fall.quote),) if fall else ()


def combatant(state: results.CombatantState) -> Combatant:
    return Combatant(
        name=state.name,
        hp=state.hp,
        start_hp=state.start_hp,
        max_hp=state.max_hp,
        temp_hp=state.temp_hp,
        life=state.life.value,
    )
