"""One fight as it is being read: who is in it, whose turn it is, and what the reading is unsure of."""

from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from domain.cast import House
from domain.events import (
    AmbushSprung,
    DefenceClaimed,
    Event,
    ExitClaimed,
    FightBegan,
    RoundAction,
    RoundClosed,
    TurnTaken,
    Unread,
)
from parser.openclose.journal import HINDSIGHT, Journal, Kind
from parser.prose.clauses import Clause
from parser.prose.posters import Entry
from parser.roster import Person

_OF_A_TURN = (RoundAction, AmbushSprung, DefenceClaimed, ExitClaimed, Unread)


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """A stated total, beside the count."""

    entry: Entry
    subject: str
    hp: int
    round: int  # the last one closed
    off: int  # how far above the count
    wrong: bool  # nothing in the reading explains it

    @property
    def own(self) -> bool:
        return self.entry.person is not None and self.entry.person.name == self.subject


class Bout(Journal):
    def __init__(self, began: FightBegan, place: int, house: House) -> None:
        super().__init__(began, place, house)
        self.people: dict[str, Person] = {}
        self.ids = count(1)
        self.ended = False  # the table has said so, or someone has yielded or got away
        self.sealed = False  # the GM has, so later figures belong to the story after it
        self.signs: set[str] = set()  # words of this rulebook that the table has used
        self.marked_turns: set[int] = set()  # those said to open or close a round
        self.stray_rolls: set[str] = set()  # posts with a roll that is not for cover
        self.turns: list[Entry] = []
        self.silent: dict[Person, Entry] = {}  # a fighter's post, since the last turn, in which no action was found
        self.told: set[Clause] = set()  # status lines that were read ahead of their post's actions
        self.numbered: list[tuple[int, bool]] = []  # where a post numbers its round, and whether our count agrees
        self.summed_up = 0  # the last round that a GM has summed up
        self.figures: list[Figure] = []
        self.passed_over: set[int] = set()  # places of posts that may hold a turn more than was read
        self.maybe_talk: set[int] = set()  # and of turns that may be none
        self.maybe_more: set[tuple[int, str]] = set()  # turns, by place and actor, that may hold a further blow
        self.maybe_less: set[tuple[int, str]] = set()  # and those whose blows may be fewer
        self.undone_by: Person | None = None  # has taken a turn back, and nobody has posted one since
        self.murky = False  # posts are missing since the last turn

    @property
    def over(self) -> bool:
        return self.ended or not (self.fold.active(0) and self.fold.active(1))

    @property
    def round_due(self) -> int:
        """The round that the next turn belongs to."""
        return self.fold.rounds + (not self.fold.order.open)

    @property
    def answered(self) -> bool:
        """Both sides have posted in the latest round."""
        return len({self.fold.sides[name] for name in self.fold.order.posted}) == 2

    def side(self, person: Person) -> int:
        return self.fold.sides[person.name]

    def foes(self, person: Person) -> list[Person]:
        """Those who can still fight, or all where none can."""
        foes = self.fold.foes(person.name)
        return [self.people[name] for name in [name for name in foes if self.fold.can_act(name)] or foes]

    def waiting(self) -> list[str]:
        """Who has yet to post in the open round."""
        return [name for side in (0, 1) for name in self.fold.active(side) if name not in self.fold.order.posted]

    def is_due(self, person: Person) -> bool:
        order = self.fold.order
        if order.open:
            return person.name not in order.posted
        return self.side(person) == order.next_to_open or not self.fold.active(order.next_to_open)

    def make(self, kind: type[Kind], entry: Entry, quote: str, /, **fields: Any) -> Kind:
        fields.setdefault("actor", entry.person.name if entry.person else entry.post.author)
        return kind(fight=self.began.fight, post=entry.post.id, quote=quote, by_gm=entry.by_gm, **fields)

    def tell(self, kind: type[Kind], entry: Entry, quote: str, /, **fields: Any) -> Kind:
        event = self.make(kind, entry, quote, **fields)
        self.add(event, entry.place)
        return event

    def last_turn(self, actor: str) -> tuple[TurnTaken | None, list[RoundAction]]:
        actions: list[RoundAction] = []
        for _, event in islice(reversed(self.events), HINDSIGHT):
            if event.actor == actor and isinstance(event, TurnTaken):
                return event, actions[::-1]
            if event.actor == actor and isinstance(event, RoundAction):
                actions.append(event)
        return None, []

    def remove_turn(self, turn: TurnTaken) -> None:
        """The latest turn goes without a trace. An earlier one stays, empty, so that the rounds after it stand."""
        start = self.index([turn])
        start -= isinstance(self.events[start - 1][1], AmbushSprung)
        since = [event for _, event in self.events[start:]]
        in_post = [event for event in since if event.post == turn.post]
        gone: list[Event] = [event for event in in_post if isinstance(event, _OF_A_TURN) and event.actor == turn.actor]
        if turn is next(self.latest(TurnTaken)):
            gone += [turn, *(event for event in in_post if hasattr(event, "subject"))]
            gone += [event for event in since if isinstance(event, RoundClosed)]
        self.remove(gone)

    def close_round(self) -> None:
        """The round closes at its last post, even where only a later one shows that nobody else will post."""
        if not self.fold.order.open:
            return
        last = next(e for _, e in reversed(self.events) if isinstance(e, TurnTaken | RoundAction))
        closing = RoundClosed(fight=last.fight, post=last.post, quote=last.quote, inferred=True)
        if last is self.events[-1][1]:
            self.add(closing, self.last_place)
        else:
            self.insert_after(last, [closing])

    def close_if_all_have_posted(self) -> None:
        if not self.waiting():
            self.close_round()

    def end_turn(self, entry: Entry) -> None:
        self.turns.append(entry)
        self.silent.clear()
        self.undone_by = None
        self.ended = self.sealed = self.murky = False

    def reopen(self) -> None:
        self.remove([next(self.latest(RoundClosed))])
