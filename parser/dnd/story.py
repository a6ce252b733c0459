"""A fight as it is being read. Later lines call hits and price blows, so its events are written only at the end."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from typing import Any

from domain.events import AnyEvent, HpClouded, TurnBegan
from parser.dnd.acts.act import Act
from parser.dnd.cast.sheets import Build
from parser.dnd.lines.says import Say, Stretch
from parser.roster import Mention, Person, Roster, ordinal_at

RECENT_POSTS = 5
RECENT_ACTS = 40
_CROWD = 40  # the fighters kept in view: a fight in waves may have any number
_LARGEST_CAST = 200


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


class States(dict[Person, State]):
    """Everyone starts a fight afresh, but for their build."""

    def __init__(self, builds: dict[Person, Build]) -> None:
        self._builds = builds

    def __missing__(self, person: Person) -> State:
        state = self[person] = State(self._builds.get(person) or Build())
        return state


class Story:
    def __init__(self, number: int, roster: Roster, builds: dict[Person, Build]) -> None:
        self.number = number
        self.roster = roster
        self.fighters: dict[Person, None] = {}
        self.present: dict[Person, int] = {}  # the latest fighters to be heard of, each with the place of that post
        self.states = States(builds)
        self.acts: list[Act] = []
        self.usual_hits: dict[tuple[Person, int], list[Act]] | None = None  # by attacker and die, once all is read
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

    def enlist(self, *people: Person) -> None:
        for person in people:
            self.fighters[person], self.present[person] = None, self.place
            if len(self.present) > _CROWD:
                forgotten = min(self.present, key=self.present.__getitem__)
                del self.present[forgotten]
                self.states[forgotten].turn = None

    def tell(self, event: AnyEvent) -> None:
        self._timeline.append(lambda: [event])

    def tell_later(self, write: Callable[[], Iterable[AnyEvent]]) -> None:
        self._timeline.append(write)

    def cloud(self, say: Say, people: Iterable[Person], by: int) -> None:
        """A number that is not understood may have changed their HP."""
        for person in people:
            if person in self.fighters and self.acts:
                self.tell(HpClouded(**self.source(say), subject=person.name, by=by))

    def events(self) -> list[AnyEvent]:
        return [event for write in self._timeline for event in write()]

    def mentions(self, say: Say, span: range | None = None) -> list[Mention]:
        if say not in self._mentions:
            found = self.roster.mentions(say.text, self._cast())
            self._mentions[say] = [one for one in found if not _counts_blows(say, one)]
        found = self._mentions[say]
        return found if span is None else [one for one in found if span.start <= one.at < span.stop]

    def _cast(self) -> list[Person]:
        """Who may be meant by a pet name or an ordinal."""
        if len(self.roster.people) > _LARGEST_CAST:
            return list(self.present)
        return [person for person in self.roster.people.values() if person in self.fighters or not person.speaks]

    def name_places(self, say: Say) -> set[int]:
        return {at for found in self.mentions(say) for at in range(found.at, found.end)}

    def forget_mentions(self) -> None:
        self._mentions.clear()

    def named(self, say: Say, span: range | None = None) -> list[Person]:
        people = (person for found in self.mentions(say, span) for person in found.people)
        return [person for person in dict.fromkeys(people) if person in self.fighters or not person.speaks]

    def only_creature(self) -> list[Person]:
        creatures = list(islice((person for person in self.roster.people.values() if person.creature), 2))
        return creatures if len(creatures) == 1 else []

    def enemies(self, actor: Person) -> list[Person]:
        others = [
            one
            for one in self.present
            if one is not actor and (not one.sheet.side or one.sheet.side != actor.sheet.side)
        ]
        return [one for one in others if one.creature != actor.creature] or others

    def standing(self, people: Iterable[Person]) -> list[Person]:
        return [person for person in people if not self.states[person].out]

    def recent(self, reach: int = RECENT_POSTS) -> list[Act]:
        acts = self.acts
        return acts[bisect_left(acts, self.place - reach, max(0, len(acts) - RECENT_ACTS), key=attrgetter("place")) :]

    def acts_of(self, actor: Person | None) -> list[Act]:
        """Theirs among the acts of the last ten rounds or so."""
        return [act for act in self.acts[-5 * RECENT_ACTS :] if act.actor is actor]

    def begin_turn(self, actor: Person, say: Say) -> list[Act]:
        """The actor's turn in progress, begun now if need be. It ends those of other posters."""
        state = self.states[actor]
        self.enlist(actor)
        if state.turn is None:
            for other in map(self.states.__getitem__, self.present):
                if not other.unfinished and not (other.turn and other.turn[-1].say.post is say.post):
                    other.turn = None
            state.turn, state.shielded = [], False
            self.tell(TurnBegan(**self.source(say, actor)))
        return state.turn

    def end_turns(self) -> None:
        for state in map(self.states.__getitem__, self.present):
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
