"""A reading, looked up by post: what each post declared and rolled, and where its result came."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from domain.events import (
    ActionDeclared,
    AnyEvent,
    DamageDealt,
    Event,
    FightEnded,
    HealingDone,
    HitCalled,
    InitiativeRolled,
    ResultNarrated,
    RollMade,
    RoundAction,
    RoundClosed,
)
from domain.events.history import Stage, Witness
from domain.record import Kept, Version

Deed = ActionDeclared | RollMade | InitiativeRolled


class Telling:
    def __init__(self, events: Sequence[AnyEvent]) -> None:
        self.events = events
        self._actions = {(one.fight, one.id): one for one in events if isinstance(one, ActionDeclared)}
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, event in enumerate(events):
            self._places[event.post].append(place)
            if isinstance(event, RollMade) and event.asked_in not in ("", event.post):
                self._places[event.asked_in].append(place)

    def of(self, post: str) -> list[AnyEvent]:
        """With the rolls that a bot made for it."""
        return [self.events[place] for place in self._places.get(post, ())]

    def deeds(self, post: str) -> list[Deed]:
        return [event for event in self.of(post) if isinstance(event, Deed)]

    def actions(self, post: str) -> list[ActionDeclared]:
        return [event for event in self.of(post) if isinstance(event, ActionDeclared)]

    def after(self, event: Event) -> Iterator[AnyEvent]:
        """The rest of its fight."""
        start = next(place for place in self._places[event.post] if self.events[place] is event)
        for place in range(start + 1, len(self.events)):
            if (later := self.events[place]).fight == event.fight:
                if isinstance(later, FightEnded):
                    return
                yield later

    def rolls_for(self, action: ActionDeclared) -> list[RollMade]:
        return [event for event in self.after(action) if isinstance(event, RollMade) and self.aim_of(event) is action]

    def aim_of(self, roll: RollMade) -> ActionDeclared | None:
        """The action that it names, or else the roller's last before it in the same post."""
        if roll.action is not None:
            return self._actions.get((roll.fight, roll.action))
        above = takewhile(lambda event: event is not roll, self.of(roll.asked_in or roll.post))
        actions = [event for event in above if isinstance(event, ActionDeclared) and event.actor == roll.actor]
        return actions[-1] if actions else None

    def result_post(self, post: str) -> str | None:
        """The post that first shows how its action came out: itself, if it holds its own roll."""
        if rolls := [deed for deed in self.deeds(post) if not isinstance(deed, ActionDeclared)]:
            return rolls[0].post
        return next(filter(None, map(self._result_of, self.actions(post))), None)

    def _result_of(self, action: ActionDeclared) -> str | None:
        is_closed = False
        for event in self.after(action):
            is_closed = is_closed or isinstance(event, RoundClosed)
            if event.post == action.post:
                continue
            if isinstance(action, RoundAction) and is_closed:
                return event.post
            if isinstance(event, RollMade | HitCalled | DamageDealt | HealingDone | ResultNarrated):
                if event.action == action.id:
                    return event.post
        return None


def witness(stage: Stage, kept: Kept, version: Version, copy: int) -> Witness:
    post = version.post
    beside = len(post.rolls) == 1 and post.rolls[0].span is None
    success = post.rolls[0].success if beside else None
    return Witness(stage=stage, copy=copy, post=kept.post.id, author=post.author, text=post.text, success=success)
