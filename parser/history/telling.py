"""A reading, looked up by post: what each post declared and rolled, and where its result came."""

from bisect import bisect_right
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
Result = RollMade | HitCalled | DamageDealt | HealingDone | ResultNarrated


class Telling:
    def __init__(self, events: Sequence[AnyEvent]) -> None:
        self.events = events
        self._actions = {(one.fight, one.id): one for one in events if isinstance(one, ActionDeclared)}
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, event in enumerate(events):
            self._places[event.post].append(place)
            if isinstance(event, RollMade) and event.asked_in not in ("", event.post):
                self._places[event.asked_in].append(place)
        self._fights: defaultdict[int | None, list[int]] = defaultdict(list)
        self._results: defaultdict[tuple[int | None, int], list[Result]] = defaultdict(list)  # by their action
        self._index_fights()

    def _index_fights(self) -> None:
        begun, ended = set[tuple[int | None, int | None]](), set[int | None]()
        for place, event in enumerate(self.events):
            self._fights[event.fight].append(place)
            if isinstance(event, FightEnded):
                ended.add(event.fight)
            elif isinstance(event, ActionDeclared):
                begun.add((event.fight, event.id))
            elif isinstance(event, Result) and event.fight not in ended:
                aim = self.aim_of(event) if isinstance(event, RollMade) else None
                action = aim.id if aim and aim.fight == event.fight else event.action
                if action is not None and (event.fight, action) in begun:
                    self._results[event.fight, action].append(event)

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
        own = self._fights[event.fight]
        rest = (self.events[own[at]] for at in range(bisect_right(own, start), len(own)))
        return takewhile(lambda later: not isinstance(later, FightEnded), rest)

    def rolls_for(self, action: ActionDeclared) -> list[RollMade]:
        return [event for event in self._results[action.fight, action.id] if isinstance(event, RollMade)]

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
        if not isinstance(action, RoundAction):
            results = self._results[action.fight, action.id]
            return next((one.post for one in results if one.post != action.post and one.action == action.id), None)
        is_closed = False
        for event in self.after(action):
            is_closed = is_closed or isinstance(event, RoundClosed)
            if event.post == action.post:
                continue
            if is_closed or (isinstance(event, Result) and event.action == action.id):
                return event.post
        return None


def witness(stage: Stage, kept: Kept, version: Version, copy: int) -> Witness:
    post = version.post
    beside = len(post.rolls) == 1 and post.rolls[0].span is None
    success = post.rolls[0].success if beside else None
    return Witness(stage=stage, copy=copy, post=kept.post.id, author=post.author, text=post.text, success=success)
