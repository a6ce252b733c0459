"""Acts to events, once the whole fight has been read."""

from collections.abc import Iterator

from domain.events import AnyEvent, Cost, Doubt, HitCalled, Kind, Mark, TurnAction
from parser.dnd.acts.act import Act
from parser.dnd.events.doubts import assumed
from parser.dnd.lines.says import Say
from parser.dnd.story import Story


def action(story: Story, act: Act) -> TurnAction:
    _keep_the_die_that_was_played(act)
    senses = act.senses
    doubts = act.doubts | assumed(story, act)
    return TurnAction(
        **story.source(act.say, act.actor),
        id=act.id,
        kind=Kind.OTHER if act.void else act.kind,
        cost=Cost.FREE if act.void else act.cost,
        targets=tuple(target.name for target in act.targets),
        marks=tuple(sorted(act.marks)),
        doubts=tuple(sorted(doubts)),
        inferred=not act.labelled and not senses & {"ordinal-2", "again"},
        distance=act.distance,
        succeeded=_succeeded(act),
        answers=act.repeats.id if act.repeats else None,
        roll_count=len(act.d20s),
        total=act.total,
        natural=act.natural,
        totals=tuple(act.totals),
        against=act.against if act.kind is not Kind.EFFECT else None,
        cover=act.cover,
        reach=_reach(act),
        light=None if ("light" in senses) == ("heavy-weapon" in senses) else "light" in senses,
    )


def _succeeded(act: Act) -> bool | None:
    if act.kind is Kind.ATTACK:
        return act.hit
    is_open_contest = act.kind in (Kind.GRAPPLE, Kind.ESCAPE) and act.called is None
    if is_open_contest and act.total is not None and act.against is not None:
        return act.total > act.against
    return act.called


def _reach(act: Act) -> int | None:
    senses = act.senses
    longest = max((int(sense.removeprefix("range-")) for sense in senses if sense.startswith("range-")), default=0)
    if senses & {"shoot", "throw", "ranged"} or longest > 60 or (longest and (act.distance or 0) > 10):
        return longest or None
    if "magic" in senses or act.actor.creature or not senses & {"light", "heavy-weapon", "weapon"}:
        return None
    return 10 if "long-reach" in senses else 5


def _keep_the_die_that_was_played(act: Act) -> None:
    """A hit that only the higher die gives shows that it was kept."""
    is_disadvantaged = Mark.DISADVANTAGE in act.marks and len(act.totals) == 2
    if act.called and is_disadvantaged and min(act.totals) < (act.target_ac or 0) <= max(act.totals):
        act.total, act.natural = max(act.totals), None


def call(story: Story, act: Act, say: Say) -> Iterator[AnyEvent]:
    if act.call_say is say and act.called is not None:
        yield HitCalled(
            **story.source(say), action=act.id, hit=act.called, doubts=(Doubt.OUTCOME,) if act.call_doubted else ()
        )
