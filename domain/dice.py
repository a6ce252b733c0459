"""One dice grammar for every source. It reads rolls and never makes them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.posts import Roll

MAX_LENGTH = 300
MAX_DICE = 1000
MAX_DEPTH = 12

DASHES = "-‐‑‒–—―−﹣－"
DASH = re.escape(DASHES)  # for use inside a character class
_OPERATION = (
    r"(?:kh|kl|dh|dl|ph|pl)\d{0,4}|(?:k|d|mi|ma|min|max)\d{1,4}|(?:ro|rr|ra|r|e|cs|cf)(?:[<>]?=?|[lh])\d{1,4}"
    r"|![!p]?(?:[<>]=?\d{1,4}|\d{1,4})?|[<>]=?\d{1,4}|adv|dis"
)
# Patterns without groups, for readers that look for formulas in running text. Match them ignoring case.
DIE = rf"\d{{0,4}}[dкд](?:\d{{1,6}}+(?!\d)|%|f(?![a-z]))(?:{_OPERATION}){{0,6}}"
ANNOTATION = r"\[(?=[^\[\]\n]{0,60}?[^\W\d])[^\[\]\n]{1,60}\]"

_TOKEN = re.compile(rf"\s*+(?:({DIE})|(\d{{1,6}}+(?!\d))|({ANNOTATION})|([{DASH}+*×xх/÷()]))", re.IGNORECASE)
_DIE_PARTS = re.compile(r"(\d*)[dкд](\d+|%|f)(.*)")
_OPERATIONS = re.compile(_OPERATION)
_LAST_FACTOR = re.compile(r"(.+)([*/]\d+)")
_SYMBOLS = dict.fromkeys(DASHES, "-") | dict.fromkeys("×xXхХ", "*") | {"÷": "/"}
_ENDLESS = 10**30  # stands for the top of an exploding die, so that bounds stay integers

_Bounds = tuple[int, int]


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


class _Operation(Struct, frozen=True):
    symbol: str
    left: "_Node"
    right: "_Node"


_Node = Term | int | _Operation


class Expression(Struct, frozen=True, kw_only=True):
    text: str  # normalised, as `1d8+3[slashing]`
    terms: tuple[Term, ...]  # the dice, in written order
    flats: tuple[int, ...]  # the signed numbers that are added, without multipliers and divisors
    scaled: bool  # it multiplies or divides, so the total is not simply the dice plus `modifier`
    least: int | None  # null where exploding dice leave no bound
    greatest: int | None
    tree: _Node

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
        return _evaluate(self.tree, ((sums[0], sums[0]) for sums in _sums(self, faces)))[0]


class Fault(Struct, frozen=True):
    kind: Literal["face", "sum", "range"]
    values: dict[str, str | int]


def parse(text: str) -> Expression | None:
    """The formula that the whole text is; null for anything else, or beyond the limits above."""
    return _parse(text) if len(text) <= MAX_LENGTH else None


def fault(roll: Roll) -> Fault | None:
    """What makes a roll impossible; null whenever some fair reading makes it honest."""
    expression = parse(roll.expression)
    if expression is None or (wrong := _fault(roll, expression)) is None:
        return None
    # By `1d8+3 x2` people mean all of it doubled.
    loose = _LAST_FACTOR.fullmatch(expression.text)
    bracketed = parse(f"({loose[1]}){loose[2]}") if loose else None
    return None if bracketed and _fault(roll, bracketed) is None else wrong


def natural(roll: Roll) -> int | None:
    """The face of the d20 that counts, as shown or as the total less the modifier."""
    expression = parse(roll.expression)
    if expression is None or (d20 := _lone_d20(expression)) is None:
        return None
    deduced = None
    if roll.total is not None and len(expression.terms) == 1 and not expression.scaled and not d20.compares:
        deduced = roll.total - expression.modifier
    faces = _faces_shown(roll, expression)
    if len(faces) == expression.dice:
        own = next(own for term, own in _deal(expression, faces) if term is d20)
        if d20.count == 1:
            deduced = own[0]
        elif d20.keep and d20.keep.count == 1 and d20.keep.highest is not None:
            deduced = max(own) if d20.keep.highest else min(own)
        elif deduced not in own:
            return None
    elif d20.kept != 1 or (d20.minimum is not None and deduced == d20.minimum):
        return None
    return deduced if deduced is not None and 1 <= deduced <= 20 else None


# Reading a formula


class _NotAFormula(Exception):
    pass


@lru_cache(maxsize=4096)
def _parse(text: str) -> Expression | None:
    try:
        reader = _Reader(text.strip())
        tree, written = reader.sum(depth=0)
        if reader.tokens or not 0 < sum(term.count for term in reader.terms) <= MAX_DICE:
            return None
        signs = [sign for leaf, sign in _leaves(tree, 1) if isinstance(leaf, Term)]
        terms = tuple(replace(term, sign=sign) for term, sign in zip(reader.terms, signs, strict=True))
        least, greatest = _evaluate(tree, map(_term_bounds, terms))
    except _NotAFormula:
        return None
    return Expression(
        text=written if reader.scaled or "-(" in written else written.translate({ord("("): None, ord(")"): None}),
        terms=terms,
        flats=tuple(sign * leaf for leaf, sign in _leaves(tree, 1) if isinstance(leaf, int)),
        scaled=reader.scaled,
        least=least if least * least < _ENDLESS else None,
        greatest=greatest if greatest * greatest < _ENDLESS else None,
        tree=tree,
    )


class _Reader:
    """Recursive descent. Each rule gives its tree and its normalised text."""

    def __init__(self, text: str) -> None:
        self.terms: list[Term] = []
        self.scaled = False
        self.annotated = 0
        self.tokens: list[tuple[str, str]] = []
        position = 0
        while position < len(text):
            if not (token := _TOKEN.match(text, position)):
                raise _NotAFormula
            die, number, annotation, symbol = token.groups()
            kind = "die" if die else "number" if number else "annotation" if annotation else None
            self.tokens.append((kind or _SYMBOLS.get(symbol, symbol), die or number or annotation or ""))
            position = token.end()
        self.tokens.reverse()

    def take(self, *kinds: str) -> tuple[str, str] | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1][0] in kinds else None

    def sum(self, depth: int) -> tuple[_Node, str]:
        node, text = self.product(depth)
        while token := self.take("+", "-"):
            right, written = self.product(depth)
            node = _Operation(token[0], node, right)
            text += written if token[0] == "+" and written[0] == "-" else token[0] + written
        return node, text

    def product(self, depth: int) -> tuple[_Node, str]:
        node, text = self.operand(depth)
        while token := self.take("*", "/"):
            right, written = self.operand(depth)
            node, text, self.scaled = _Operation(token[0], node, right), text + token[0] + written, True
        return node, text

    def operand(self, depth: int) -> tuple[_Node, str]:
        token = self.take("die", "number", "(", "+", "-")
        if token is None or depth > MAX_DEPTH:
            raise _NotAFormula
        kind, text = token
        node: _Node
        if kind in ("+", "-"):
            node, text = self.operand(depth + 1)
            return (node, text) if kind == "+" else (_Operation("-", 0, node), "-" + text)
        if kind == "number":
            node, text = int(text), str(int(text))
        elif kind == "die":
            node, text = _read_term(text.lower())
            self.terms.append(node)
        else:
            node, text = self.sum(depth + 1)
            if not self.take(")"):
                raise _NotAFormula
            text = f"({text})"
        while token := self.take("annotation"):
            text += f"[{self.annotate(token[1][1:-1])}]"
        return node, text

    def annotate(self, words: str) -> str:
        """As in Avrae, `1d8 + 3 [fire]` names all the dice before it that have no name yet."""
        words = " ".join(words.split())
        self.terms[self.annotated :] = [replace(term, annotation=words) for term in self.terms[self.annotated :]]
        self.annotated = len(self.terms)
        return words


def _read_term(text: str) -> tuple[Term, str]:
    parts = _DIE_PARTS.fullmatch(text)
    if parts is None:
        raise _NotAFormula
    count, size, operations = parts.groups()
    if operations in ("adv", "dis"):
        count, operations = "2", "kh1" if operations == "adv" else "kl1"
    sides = 100 if size == "%" else 3 if size == "f" else int(size)
    term = Term(count=int(count or 1), sides=sides, fate=size == "f")
    if not term.count or not sides:
        raise _NotAFormula
    text = f"{term.count}d{'F' if term.fate else sides}"
    for operation in _OPERATIONS.findall(operations):
        if operation in ("kh", "kl", "dh", "dl", "ph", "pl"):
            operation += "1"
        term, text = _apply(term, operation), text + operation
    return term, text


def _apply(term: Term, operation: str) -> Term:
    name = operation.rstrip("0123456789")
    number = int(operation[len(name) :] or 0)
    if name in ("k", "kh", "kl", "d", "dh", "dl", "ph", "pl"):
        if term.keep:
            raise _NotAFormula
        if name[0] == "k":
            return replace(term, keep=Keep(min(number, term.count), None if name == "k" else name == "kh"))
        return replace(term, keep=Keep(max(term.count - number, 0), not name.endswith("h")))
    if name in ("mi", "min"):
        return replace(term, minimum=number)
    if name in ("ma", "max"):
        return replace(term, maximum=number)
    if name.startswith(("!", "e", "ra")):
        return replace(term, explodes=True)
    if name.startswith("r"):
        return replace(term, rerolls=True)
    if name.startswith(("<", ">")) or (name.startswith("c") and term.count > 1 and term.kept > 1):
        return replace(term, compares=True)
    if name.startswith("c"):
        return term  # on one die, `cs>19` only colours a critical hit
    raise _NotAFormula


def _leaves(node: _Node, sign: int) -> Iterator[tuple[Term | int, int]]:
    """The dice and the added numbers, each with its sign."""
    if not isinstance(node, _Operation):
        if node != 0:
            yield node, sign
    elif node.symbol in "+-":
        yield from _leaves(node.left, sign)
        yield from _leaves(node.right, sign if node.symbol == "+" else -sign)
    else:
        for side in (node.left, node.right):
            leaves = list(_leaves(side, sign))
            if any(isinstance(leaf, Term) for leaf, _ in leaves):
                yield from leaves


# Arithmetic. Bounds round outwards, because tables round a half either way.


def _evaluate(node: _Node, dice: Iterator[_Bounds]) -> _Bounds:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Term):
        return next(dice)
    left, right = _evaluate(node.left, dice), _evaluate(node.right, dice)
    if node.symbol == "+":
        return left[0] + right[0], left[1] + right[1]
    if node.symbol == "-":
        return left[0] - right[1], left[1] - right[0]
    if node.symbol == "*":
        products = [a * b for a in left for b in right]
        return min(products), max(products)
    if not isinstance(node.right, int) or not node.right:
        raise _NotAFormula
    return left[0] // node.right, -(-left[1] // node.right)


def _clamp(term: Term, face: int) -> int:
    face = face if term.minimum is None else max(face, term.minimum)
    return face if term.maximum is None else min(face, term.maximum)


def _term_bounds(term: Term) -> _Bounds:
    low, high = (-1, 1) if term.fate else (1, term.sides)
    least = term.kept * _clamp(term, low)
    return min(least, 0) if term.compares else least, _ENDLESS if term.explodes else term.kept * _clamp(term, high)


def _deal(expression: Expression, faces: Sequence[int]) -> Iterator[tuple[Term, Sequence[int]]]:
    start = 0
    for term in expression.terms:
        yield term, faces[start : start + term.count]
        start += term.count


def _sums(expression: Expression, faces: Sequence[int]) -> Iterator[list[int]]:
    """For each term, what its faces may fairly add up to, the plain reading first."""
    for term, own in _deal(expression, faces):
        ranked = sorted(_clamp(term, face or (term.sides if term.sides in (10, 100) else 0)) for face in own)
        highest, lowest = sum(ranked[term.count - term.kept :]), sum(ranked[: term.kept])
        if term.keep:
            yield {True: [highest], False: [lowest], None: [highest, lowest]}[term.keep.highest]
        elif term.sides == 20:
            yield [highest, ranked[0], ranked[-1]]  # a plain 2d20 is how many roll advantage
        else:
            yield [highest, sum(own)]  # a d10's 0 is ten, or nought


# Judging a roll


def _fault(roll: Roll, expression: Expression) -> Fault | None:
    faces = _faces_shown(roll, expression)
    if wrong_face := _wrong_face(expression, faces):
        return wrong_face
    if roll.total is None or any(term.compares for term in expression.terms):
        return None
    if len(faces) == expression.dice:
        return _wrong_sum(expression, faces, roll.total)
    if len(faces) > expression.dice:
        return None  # rerolled, or doubled for a critical hit: which faces count is unknown
    return _out_of_range(expression, roll.total)


def _faces_shown(roll: Roll, expression: Expression) -> tuple[int, ...]:
    """The faces, unless the one number in brackets only repeats the total."""
    if roll.faces == (roll.total,) and (expression.dice > 1 or expression.modifier or expression.scaled):
        return ()
    return roll.faces


def _has_face(term: Term, face: int) -> bool:
    low = -1 if term.fate else 0 if term.sides in (10, 100) or term.explodes else 1
    return face in (term.minimum, term.maximum) or (low <= face and (term.explodes or face <= _top(term)))


def _top(term: Term) -> int:
    return 1 if term.fate else term.sides


def _wrong_face(expression: Expression, faces: Sequence[int]) -> Fault | None:
    if len(faces) < expression.dice:
        return None  # a number may be the sum of several dice
    if len(faces) > expression.dice:
        largest = max(expression.terms, key=_top)
        fair = {abs(flat) for flat in (*expression.flats, expression.modifier) if flat}
        wrong = [
            (largest, face)
            for face in faces
            if abs(face) not in fair and not any(_has_face(term, face) for term in expression.terms)
        ]
    else:
        pairs = [(term, face) for term, own in _deal(expression, faces) for face in own]
        wrong = [(term, face) for term, face in pairs if not _has_face(term, face)]
        # People list mixed dice in any order.
        if wrong and all(map(_has_face, sorted((term for term, _ in pairs), key=_top), sorted(faces))):
            return None
    return Fault("face", {"face": wrong[0][1], "sides": wrong[0][0].sides}) if wrong else None


def _wrong_sum(expression: Expression, faces: Sequence[int], total: int) -> Fault | None:
    if any(term.explodes and max(own) >= _top(term) for term, own in _deal(expression, faces)):
        return None  # the further dice may not be shown
    readings = list(_sums(expression, faces))
    for choice in range(3):
        sums = [sums[min(choice, len(sums) - 1)] for sums in readings]
        low, high = _evaluate(expression.tree, zip(sums, sums, strict=True))
        if low <= total <= high or _floored(high, total):
            return None
    expected = _evaluate(expression.tree, ((sums[0], sums[0]) for sums in readings))[0]
    return Fault("sum", {"total": total, "expected": expected})


def _floored(expected: int, total: int) -> bool:
    """Damage below zero is written as 0, or by some tables as 1."""
    return total in (0, 1) and expected < total


def _out_of_range(expression: Expression, total: int) -> Fault | None:
    least, greatest = expression.least, expression.greatest
    if expression.allows(total) or (greatest is not None and _floored(greatest, total)):
        return None
    if not expression.scaled and expression.allows(total + expression.modifier):
        return None  # the dice alone, with the modifier still to be added
    for term in expression.terms:
        if term.sides == 20 and not term.keep and expression.allows(total + term.count - 1):
            return None  # one die of a plain 2d20
        if term.sides in (10, 100) and total == 0:
            return None
    return Fault(
        "range",
        {"total": total, "least": "-∞" if least is None else least, "greatest": "∞" if greatest is None else greatest},
    )


def _lone_d20(expression: Expression) -> Term | None:
    d20s = [term for term in expression.terms if term.sides == 20]
    return d20s[0] if len(d20s) == 1 and d20s[0].sign > 0 else None
