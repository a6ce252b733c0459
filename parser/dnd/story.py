"""A fight as it is being read. Later lines call hits and price blows, so its events are written only at the end."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from domain.events import AnyEvent, Cost, Doubt, Kind, Mark, TurnBegan
from parser.dnd.says import Marker, Say
from parser.dnd.sheets import Build
from parser.roster import Mention, Person, Roster, ordinal_at

RECENT_POSTS = 5
_DEEDS = ("magic", "bonus-deed", "reaction-deed", "temporary")


@dataclass(slots=True, eq=False)
class Stretch:
    """Some words of a line."""

    say: Say
    span: range

    @classmethod
    def whole(cls, say: Say) -> "Stretch":
        return cls(say, range(len(say.text.words)))

    def has(self, *senses: str) -> bool:
        return self.say.text.within(self.span, *senses)


@dataclass(slots=True, eq=False)
class Blow:
    """What one act does to one target."""

    target: Person
    saved: bool | None = None
    final: int | None = None  # as the table gave it
    final_say: Say | None = None
    priced_after: "Act | None" = None  # the latest act when `final` was given
    raw_was_told: bool = False
    was_scaled: bool = False  # halved or doubled in words
    unsure: bool = False
    closed: bool = False  # the target's HP has been stated since


@dataclass(slots=True, eq=False)
class Act:
    id: int
    say: Say
    actor: Person
    kind: Kind
    cost: Cost
    place: int  # of its post
    labelled: bool = False
    awaits_roll: bool = False
    rolled_as: int = 0  # among the attack rolls: a bonus attack may be declared before the main one is rolled
    words: Stretch | None = None  # the label of its roll
    after: list["Act"] = field(default_factory=list)  # what its turn held before it
    void: bool = False  # taken back
    senses: set[str] = field(default_factory=set)  # of the words that declare it
    marks: set[Mark] = field(default_factory=set)
    doubts: set[Doubt] = field(default_factory=set)
    blows: list[Blow] = field(default_factory=list)
    d20s: list[Marker] = field(default_factory=list)
    total: int | None = None
    natural: int | None = None
    totals: list[int] = field(default_factory=list)
    against: int | None = None  # the opposed total, or the DC of the save against it
    cover: int = 0
    distance: int | None = None
    repeats: "Act | None" = None
    called: bool | None = None
    call_say: Say | None = None
    call_doubted: bool = False
    damage: list[tuple[Say, Marker]] = field(default_factory=list)
    amount: int | None = None
    stray: int = 0  # of the amount, from dice that are not said to be damage
    damage_types: list[str] = field(default_factory=list)  # of each roll of damage; empty where none is named

    @property
    def damage_type(self) -> str:
        """It is "?" where the rolls are of several types, or may be."""
        return "?" if len(set(self.damage_types)) > 1 else "".join(self.damage_types[:1])

    @property
    def is_only_a_label(self) -> bool:
        """An action or a reaction is announced, with no deed that we know."""
        return self.kind is Kind.OTHER and self.awaits_roll and self.senses.isdisjoint(_DEEDS)

    @property
    def targets(self) -> list[Person]:
        return [blow.target for blow in self.blows]

    @property
    def target_ac(self) -> int | None:
        return self.blows[0].target.sheet.ac if self.blows else None


@dataclass(slots=True)
class State:
    build: Build = field(default_factory=Build)
    hp: int | None = None  # as last stated
    stated_in: Say | None = None
    touched: bool = False  # a blow or healing has been aimed at them
    out: bool = False
    last_target: Person | None = None
    turn: list[Act] | None = None  # their turn in progress
    unfinished: bool = False
    ac_unsure: bool = False
    cover: int = 0
    cover_at: int = 0
    controls_mount: Say | None = None
    shielded: bool = False
    raging: bool = False
    unsteady: bool = False  # regenerates, or cheats death
    has_magic_weapon: bool = False
    in_form: bool = False
    held: bool = False
    prone: bool = False
    hindered_at: int | None = None  # the place of the post that poisoned, blinded or restrained them
    has_readied: bool = False
    temp_granted_at: int = -RECENT_POSTS
    saves: int = 0
    saved_at: int = -RECENT_POSTS  # the place of their last death save


class Story:
    def __init__(self, number: int, roster: Roster) -> None:
        self.number = number
        self.roster = roster
        self.fighters: dict[Person, None] = {}
        self.states: defaultdict[Person, State] = defaultdict(State)
        self.acts: list[Act] = []
        self.place = 0  # of the post being read
        self.round = 0
        self.lead: list[Stretch] = []  # its author's words since their last roll
        self.last_d20: tuple[Say, set[str]] | None = None  # its line, and what it was said to be for
        self.post_says: list[Say] = []
        self.voice: Person | None = None  # whom the GM is playing
        self.aimed_at: Person | None = None  # in this post
        self.last_player: Person | None = None
        self.gm_place = -1
        self.invited: set[Person] = set()  # whom the GM's latest post offered an opportunity attack
        self.owe_saves: set[Person] = set()  # whom the GM's latest post may have asked for one
        self.has_unnamed_fighter = False  # the GM gave an AC that belongs to nobody we know
        self.under_water: Say | None = None
        self._timeline: list[Callable[[], Iterable[AnyEvent]]] = []
        self._mentions: dict[Say, list[Mention]] = {}

    def source(self, say: Say, actor: Person | None = None) -> dict[str, Any]:
        actor = actor or say.person
        name = actor.name if actor else say.author
        return {"fight": self.number, "post": say.post.id, "quote": say.quote, "actor": name, "by_gm": say.by_gm}

    def tell(self, event: AnyEvent) -> None:
        self._timeline.append(lambda: [event])

    def tell_later(self, write: Callable[[], Iterable[AnyEvent]]) -> None:
        self._timeline.append(write)

    def events(self) -> list[AnyEvent]:
        return [event for write in self._timeline for event in write()]

    def mentions(self, say: Say, span: range | None = None) -> list[Mention]:
        if say not in self._mentions:
            cast = [person for person in self.roster.people.values() if person in self.fighters or not person.speaks]
            found = self.roster.mentions(say.text, cast)
            self._mentions[say] = [one for one in found if not _counts_blows(say, one)]
        return [found for found in self._mentions[say] if span is None or found.at in span]

    def name_places(self, say: Say) -> set[int]:
        return {at for found in self.mentions(say) for at in range(found.at, found.end)}

    def forget_mentions(self) -> None:
        self._mentions.clear()

    def named(self, say: Say, span: range | None = None) -> list[Person]:
        people = (person for found in self.mentions(say, span) for person in found.people)
        return [person for person in dict.fromkeys(people) if person in self.fighters or not person.speaks]

    def creatures(self) -> list[Person]:
        return [person for person in self.roster.people.values() if person.creature]

    def enemies(self, actor: Person) -> list[Person]:
        others = [
            one
            for one in self.fighters
            if one is not actor and (not one.sheet.side or one.sheet.side != actor.sheet.side)
        ]
        return [one for one in others if one.creature != actor.creature] or others

    def standing(self, people: Iterable[Person]) -> list[Person]:
        return [person for person in people if not self.states[person].out]

    def recent(self, reach: int = RECENT_POSTS) -> list[Act]:
        return [act for act in self.acts[-40:] if self.place - act.place <= reach]

    def begin_turn(self, actor: Person, say: Say) -> list[Act]:
        """The actor's turn in progress, begun now if need be. It ends those of other posters."""
        state = self.states[actor]
        self.fighters[actor] = None
        if state.turn is None:
            for other in self.states.values():
                if not other.unfinished and not (other.turn and other.turn[-1].say.post is say.post):
                    other.turn = None
            state.turn, state.shielded = [], False
            self.tell(TurnBegan(**self.source(say, actor)))
        return state.turn

    def end_turns(self) -> None:
        for state in self.states.values():
            state.turn, state.unfinished = None, False


def _counts_blows(say: Say, found: Mention) -> bool:
    """A player's "first" or "second" before a roll is one of their attacks, and not one of a pack."""
    text, word = say.text, say.text.words[found.at]
    if say.by_gm or found.end > found.at + 1 or not ordinal_at(text, found.at):
        return False
    is_subject = word.may_be("nomn") or word.may_be("ablt") or (word.text.isascii() and text.word(found.at - 1).pause)
    following = found.end + (text.word(found.end).text == ":")
    is_rolled = following in say.markers or text.means(following, "hit-call", "miss-call")
    return (is_subject and is_rolled) or text.means(found.at - 1, "damage")
