"""A line of mechanics, in which each roll, AC or distance is one marked word."""

from bisect import bisect_left
from dataclasses import dataclass, field

from domain import dice
from domain.posts import Post, Roll
from parser.figures import Figure
from parser.roster import Person
from parser.text import Text

TAG_SUFFIX = "qq"  # makes a word of the letter in a tag such as W2


@dataclass(slots=True, eq=False)
class Marker:
    kind: str  # `roll`, or the name of a measure
    value: int
    roll: Roll | None = None
    post: Post | None = None  # where the roll's result stands
    kept: int | None = None  # of two d20, as the player says
    added: bool = False  # `value` holds a modifier that the roll lacks
    expression: dice.Expression | None = field(init=False)
    is_d20: bool = field(init=False)

    def __post_init__(self) -> None:
        self.expression = dice.parse(self.roll.expression) if self.roll and self.roll.expression else None
        self.is_d20 = bool(self.expression and self.expression.terms and self.expression.terms[0].sides == 20)


@dataclass(slots=True, eq=False)
class Say:
    post: Post
    author: str
    quote: str
    text: Text
    is_command: bool = False  # a call to a dice bot: its label follows its roll
    person: Person | None = None
    by_gm: bool = False
    totals: list[Figure] | None = None  # of HP, once they have been looked for
    markers: dict[int, Marker] = field(default_factory=dict)  # by the place of the word
    _by_kind: dict[str, list[tuple[int, Marker]]] = field(default_factory=dict)

    def mark(self, at: int, marker: Marker) -> None:
        self.markers[at] = marker
        self._by_kind[marker.kind] = [*self.marked(marker.kind), (at, marker)]

    def marked(self, kind: str, span: range | None = None) -> list[tuple[int, Marker]]:
        found = self._by_kind.get(kind, [])
        return [pair for pair in found if pair[0] in span] if found and span is not None else found

    def places(self, span: range, *senses: str) -> list[int]:
        return [at for at in self.text.places(*senses) if at in span] if self.text.within(span, *senses) else []


@dataclass(slots=True, eq=False)
class Stretch:
    """Some words of a line."""

    say: Say
    span: range
    _senses: set[str] | None = None

    @classmethod
    def whole(cls, say: Say) -> "Stretch":
        return cls(say, range(len(say.text.words)))

    @property
    def senses(self) -> set[str]:
        if self._senses is None:
            start, stop = self.span.start, self.span.stop
            self._senses = {
                sense
                for sense, places in self.say.text.said.items()
                if places[-1] >= start and places[bisect_left(places, start)] < stop
            }
        return self._senses

    def has(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)
