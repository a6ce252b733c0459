"""A formula once it is read, and its arithmetic. Bounds round outwards, because tables round a half either way."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

ENDLESS = 10**30  # stands for the top of an exploding die, so that bounds stay integers

_Bounds = tuple[int, int]


class NotAFormula(Exception):
    pass


class Keep(Struct, frozen=True):
    count: int
    highest: bool | None  # null for a bare `k1`, which keeps the highest on most sites and the lowest on some


class Term(Struct, frozen=True, kw_only=True):
    """Dice of one size, rolled together."""

    count: int
    sides: int
    keep: Keep | None = None
    sign: int = 1
    annotation: str = ""
    fate: bool = False  # faces -1, 0 and 1
    rerolls: bool = False
    explodes: bool = False
    compares: bool = False  # `5d10>7`: the total may be a count of successes
    minimum: int | None = None
    maximum: int | None = None

    @property
    def kept(self) -> int:
        return self.keep.count if self.keep else self.count


class Operation(Struct, frozen=True):
    symbol: str
    left: "Node"
    right: "Node"


Node = Term | int | Operation


class Expression(Struct, frozen=True, kw_only=True):
    text: str  # normalised, as `1d8+3[slashing]`
    terms: tuple[Term, ...]  # the dice, in written order
    flats: tuple[int, ...]  # the signed numbers that are added, without multipliers and divisors
    scaled: bool  # it multiplies or divides, so the total is not simply the dice plus `modifier`
    least: int | None  # null where exploding dice leave no bound
    greatest: int | None
    tree: Node

    @property
    def modifier(self) -> int:
        return sum(self.flats)

    @property
    def dice(self) -> int:
        return sum(term.count for term in self.terms)

    def allows(self, total: int) -> bool:
        return (self.least is None or self.least <= total) and (self.greatest is None or total <= self.greatest)

    def total_of(self, faces: Sequence[int]) -> int | None:
        """The total these faces give, rounded down; null unless there is one face a die."""
        if len(faces) != self.dice or any(term.compares for term in self.terms):
            return None
        return evaluate(self.tree, ((sums[0], sums[0]) for sums in fair_sums(self, faces)))[0]


def evaluate(node: Node, dice: Iterator[_Bounds]) -> _Bounds:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Term):
        return next(dice)
    left, right = evaluate(node.left, dice), evaluate(node.right, dice)
    if node.symbol == "+":
        return left[0] + right[0], left[1] + right[1]
    if node.symbol == "-":
        return left[0] - right[1], left[1] - right[0]
    if node.symbol == "*":
        products = [a * b for a in left for b in right]
        return min(products), max(products)
    if not isinstance(node.right, int) or not node.right:
        raise NotAFormula
    return left[0] // node.right, -(-left[1] // node.right)


def _clamp(term: Term, face: int) -> int:
    face = face if term.minimum is None else max(face, term.minimum)
    return face if term.maximum is None else min(face, term.maximum)


def term_bounds(term: Term) -> _Bounds:
    low, high = (-1, 1) if term.fate else (1, term.sides)
    least = term.kept * _clamp(term, low)
    return min(least, 0) if term.compares else least, ENDLESS if term.explodes else term.kept * _clamp(term, high)


def deal(expression: Expression, faces: Sequence[int]) -> Iterator[tuple[Term, Sequence[int]]]:
    start = 0
    for term in expression.terms:
        yield term, faces[start : start + term.count]
        start += term.count


def fair_sums(expression: Expression, faces: Sequence[int]) -> Iterator[list[int]]:
    """For each term, what its faces may fairly add up to, the plain reading first."""
    for term, own in deal(expression, faces):
        ranked = sorted(_clamp(term, face or (term.sides if term.sides in (10, 100) else 0)) for face in own)
        highest, lowest = sum(ranked[term.count - term.kept :]), sum(ranked[: term.kept])
        if term.keep:
            yield {True: [highest], False: [lowest], None: [highest, lowest]}[term.keep.highest]
        elif term.sides == 20:
            yield [highest, ranked[0], ranked[-1]]  # a plain 2d20 is how many roll advantage
        else:
            yield [highest, sum(own)]  # a d10's 0 is ten, or nought
