"""What the thread has said so far, outside any one fight."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from domain.cast import Cast
from domain.events import GrantMade, Perk
from domain.openclose.grid import CYRILLIC, LATIN
from parser.openclose.bout import Bout
from parser.prose.passages import Passage
from parser.prose.posters import Entry, Posters, ancestors
from parser.prose.status import Parties
from parser.roster import Mention, Person

_TWINS = ("ABCEHKMOPTX", "АВСЕНКМОРТХ")


@dataclass(slots=True)
class Dossier:
    perks: set[Perk] = field(default_factory=set)
    sudden: bool = False
    planned: bool = False
    kit: set[str] = field(default_factory=set)  # the nouns of the sheet: what they carry and what they are
    wording: set[str] = field(default_factory=set)  # every word of the sheet
    start_hp: int | None = None
    cell: str = ""
    facing: str = ""  # the cell where they say that their opponent stands
    gap: int | None = None  # from their opponent
    foes: list[Person] = field(default_factory=list)
    unplaced: int | None = None  # the place of a post with deeds that fitted no fight
    grants: list[GrantMade] = field(default_factory=list)


class Scene:
    def __init__(self, cast: Cast, posters: Posters, entries: list[Entry], links: Collection[frozenset[str]]) -> None:
        self.cast, self.posters, self.roster, self.entries = cast, posters, posters.roster, entries
        self.links = set(links)  # groups who turn out to be in one fight
        self.bouts: list[Bout] = []
        self.dossiers: defaultdict[Person, Dossier] = defaultdict(Dossier)
        self.seen: list[Person] = []  # who has posted, the latest last
        self.gap: int | None = None  # for the next fight, as are the walls
        self.walls: list[tuple[str, str]] = []
        self.no_abilities = False  # the players have agreed to do without
        self.cover_holds: Collection[int] | None = None  # the totals on which it does
        self._latest: dict[Person, Bout] = {}
        self._mentions: dict[tuple[Passage, tuple[Person, ...], int], list[Mention]] = {}
        self._letters = _alphabet(entries, cast)

    def cell(self, name: str) -> str:
        """A cell's name in the thread's own alphabet, whichever keyboard it was typed on."""
        return name.upper().replace("-", "").replace(" ", "").translate(self._letters)

    def enlist(self, person: Person, bout: Bout) -> None:
        self._latest[person] = bout

    def bout_of(self, person: Person | None) -> Bout | None:
        """Their latest fight, which may be over."""
        return self._latest.get(person) if person else None

    def running(self, person: Person | None) -> Bout | None:
        return bout if (bout := self.bout_of(person)) and not bout.over else None

    def in_play(self, person: Person) -> bool:
        """Their fight goes on, or has a round yet to close."""
        return (bout := self.bout_of(person)) is not None and (
            not bout.over or (bout.fold.order.open and not bout.ended)
        )

    def mentions(self, passage: Passage, bout: Bout | None = None) -> list[Mention]:
        present = tuple(bout.people.values()) if bout else ()
        key = passage, present, len(self.roster.people)  # a GM may bring in someone new
        if key not in self._mentions:
            self._mentions[key] = self.roster.mentions(passage.text, present)
        return self._mentions[key]

    def named(self, passages: Iterable[Passage], bout: Bout | None = None) -> list[Person]:
        return list(dict.fromkeys(m.people[0] for passage in passages for m in self.mentions(passage, bout)))

    def answered(self, entry: Entry) -> Person | None:
        return next((one.person for one in entry.parents if one.person and one.person is not entry.person), None)

    def bout_about(self, entry: Entry, passages: Iterable[Passage] = ()) -> Bout | None:
        """The fight that a GM or an anonymous poster speaks of."""
        people = [*self.named(passages), *(one.person for one in ancestors(entry))]
        if bout := next(filter(None, map(self.bout_of, people)), None):
            return bout
        recent = [bout for bout in self.bouts[-20:] if not bout.ended] or self.bouts[-1:]
        return max(recent, key=lambda bout: bout.last_place, default=None)

    def parties(self, entry: Entry, bout: Bout | None) -> Parties:
        addressed = self.answered(entry)
        if bout and entry.person and entry.person.name in bout.people and len(foes := bout.foes(entry.person)) == 1:
            addressed = foes[0]
        third = addressed if entry.person and entry.has("me") else None
        return Parties(entry.person, addressed, list(bout.people.values()) if bout else [], third)


def _alphabet(entries: list[Entry], cast: Cast) -> dict[int, int]:
    names = [name for entry in entries for passage in entry.passages for name in passage.squares.values()]
    names += [character.at or "" for character in cast.character] + [name for wall in cast.walls for name in wall]
    letters = Counter(name[:1].upper() for name in names if name)

    def weight(alphabet: str, twins: str) -> tuple[int, int]:
        own = sum(letters[letter] for letter in alphabet[:12] if letter not in twins)
        return own, sum(letters[letter] for letter in alphabet)

    latin, cyrillic = _TWINS
    if weight(LATIN, latin) >= weight(CYRILLIC, cyrillic):
        return str.maketrans(cyrillic, latin)
    return str.maketrans(latin, cyrillic)
