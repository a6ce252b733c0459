"""An audit's fights, stepped through as they are needed, and as much of them as may be shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from domain.events import AnyEvent, DeathSaveRolled, GapMet, HpStated, Unread
from domain.fight import Fight
from domain.openclose.fight import OpenCloseFight
from letopis import report, wording
from letopis.audited import Audit
from letopis.formats.phrases import place_of
from letopis.messages import Catalogue
from letopis.sharing import Veil, for_sharing
from projections.dues import Owed
from projections.results import CombatantState, FightResult
from projections.stepping import Change, Steps, events_by_fight, stepped

Value = TypeVar("Value")
MOST_POSTS = 5  # named in one caveat


class Inquiry:
    """The count is made from the whole log, secrets included. `shown` is what the answer may tell of it."""

    def __init__(self, audit: Audit, say: Catalogue, *, shared: bool) -> None:
        self.whole, self.say = audit, say
        self.shown = for_sharing(audit, say) if shared else audit
        self.hidden = {post.id for post in audit.posts.values() if shared and post.secret}
        self.shared = shared
        self._veil = Veil(audit.reading) if shared else None
        self.places = {post: place for place, post in enumerate(audit.posts)}
        events = events_by_fight(audit.reading.events)
        self.bouts = [
            Bout(self, number, result, fight, events[result.number])
            for number, (result, fight) in enumerate(zip(audit.replay.fights, self.shown.report.fights, strict=True), 1)
        ]

    def veiled(self, value: Value) -> Value:
        return self._veil(value) if self._veil else value

    def place(self, post: str) -> str:
        return place_of(post, self.whole.report.post_ids, self.say)

    def rulings_at(self, posts: Iterable[str | None]) -> tuple[report.Ruling, ...]:
        wanted = set(posts) - {None}
        return tuple(ruling for ruling in self.shown.report.rulings if ruling.post in wanted)


@dataclass
class Bout:
    inquiry: Inquiry
    number: int
    result: FightResult
    reported: report.Fight
    events: list[AnyEvent]

    @cached_property
    def _stepped(self) -> tuple[Fight, Steps]:
        return stepped(self.events, self.inquiry.whole.reading.cast.house)

    @property
    def fold(self) -> Fight:
        return self._stepped[0]

    @property
    def steps(self) -> Steps:
        return self._stepped[1]

    @cached_property
    def unseen(self) -> set[str]:
        """The GM's creatures whose HP only the cast file or a whisper gives. A reply does not give them away."""
        inquiry = self.inquiry
        stated = [event for event in self.events if isinstance(event, HpStated)]
        private = {one.name for one in inquiry.whole.reading.cast.character if one.hp and inquiry.shared}
        private.update(event.subject for event in stated if event.post in inquiry.hidden)
        private.difference_update(event.subject for event in stated if event.post not in inquiry.hidden)
        return {name for name, one in self.fold.combatants.items() if one.creature and name in private}

    def holds(self, post: str) -> bool:
        places = self.inquiry.places
        return places.get(self.result.first_post, 0) <= places.get(post, -1) <= places.get(self.result.last_post, -1)

    def combatant(self, state: CombatantState) -> report.Combatant:
        if state.name in self.unseen:
            state = replace(state, hp=None, start_hp=None, max_hp=None)
        return wording.combatant(state)

    def changes(self) -> Iterable[tuple[int, Change]]:
        for place, change in self.steps.changes:
            if {change.post, change.declared_in} & self.inquiry.hidden:
                change = replace(change, rolled=None, notes=())
            if change.name not in self.unseen:
                yield place, replace(change, rolled=None) if self._rolled_in_secret(change) else change
            elif change.cause in ("hit", "harm", "healing"):
                yield place, replace(change, before=None, hp=None, notes=(), rolled=None)

    def _rolled_in_secret(self, change: Change) -> bool:
        hidden = self.inquiry.hidden
        return bool(hidden and change.rolled) and any(
            event.post in hidden and getattr(event, "action", None) == change.action for event in self.events
        )

    def caveats(self, until: int | None = None) -> list[str]:
        """What makes the count unsure, up to the event at `until`."""
        say, events = self.inquiry.say, self.events[:until]
        caveats = [say("explain.caveats.midway")] if self.fold.began.midway else []
        for key, sort in (("unread-before", Unread), ("gap", GapMet)):
            if posts := list(dict.fromkeys(event.post for event in events if isinstance(event, sort))):
                listed = ", ".join(map(self.inquiry.place, posts[-MOST_POSTS:]))
                caveats.append(say(f"explain.caveats.{key}", places=("…, " if posts[MOST_POSTS:] else "") + listed))
        return caveats

    @property
    def round_is_open(self) -> bool:
        return isinstance(self.fold, OpenCloseFight) and self.fold.order.open

    def without_secret_tally(self, owed: Owed) -> Owed:
        saves = (event for event in self.events if isinstance(event, DeathSaveRolled) and event.actor == owed.name)
        is_secret = any(save.post in self.inquiry.hidden for save in saves)
        return replace(owed, successes=None, failures=None) if is_secret else owed
