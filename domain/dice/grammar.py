"""Text to a formula."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from domain.dice.expression import ENDLESS, Expression, Keep, Node, NotAFormula, Operation, Term, evaluate, term_bounds
from domain.patterns import lazy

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

_TOKEN = lazy(rf"\s*+(?:({DIE})|(\d{{1,6}}+(?!\d))|({ANNOTATION})|([{DASH}+*×xх/÷()]))", re.IGNORECASE)
_DIE_PARTS = lazy(r"(\d*)[dкд](\d+|%|f)(.*)")
_OPERATIONS = lazy(_OPERATION)
_SYMBOLS = dict.fromkeys(DASHES, "-") | dict.fromkeys("×xXхХ", "*") | {"÷": "/"}


def parse(text: str) -> Expression | None:
    """The formula that the whole text is; null for anything else, or beyond the limits above."""
    return _parse(text) if len(text) <= MAX_LENGTH else None


@lru_cache(maxsize=4096)
def _parse(text: str) -> Expression | None:
    try:
        reader = _Reader(text.strip())
        tree, written = reader.sum(depth=0)
        if reader.tokens or not 0 < sum(term.count for term in reader.terms) <= MAX_DICE:
            return None
        signs = [sign for leaf, sign in _leaves(tree, 1) if isinstance(leaf, Term)]
        terms = tuple(replace(term, sign=sign) for term, sign in zip(reader.terms, signs, strict=True))
        least, greatest = evaluate(tree, map(term_bounds, terms))
    except NotAFormula:
        return None
    return Expression(
        text=written if reader.scaled or "-(" in written else written.translate({ord("("): None, ord(")"): None}),
        terms=terms,
        flats=tuple(sign * leaf for leaf, sign in _leaves(tree, 1) if isinstance(leaf, int)),
        scaled=reader.scaled,
        least=least if least * least < ENDLESS else None,
        greatest=greatest if greatest * greatest < ENDLESS else None,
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
                raise NotAFormula
            die, number, annotation, symbol = token.groups()
            kind = "die" if die else "number" if number else "annotation" if annotation else None
            self.tokens.append((kind or _SYMBOLS.get(symbol, symbol), die or number or annotation or ""))
            position = token.end()
        self.tokens.reverse()

    def take(self, *kinds: str) -> tuple[str, str] | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1][0] in kinds else None

    def sum(self, depth: int) -> tuple[Node, str]:
        node, text = self.product(depth)
        while token := self.take("+", "-"):
            right, written = self.product(depth)
            node = Operation(token[0], node, right)
            text += written if token[0] == "+" and written[0] == "-" else token[0] + written
        return node, text

    def product(self, depth: int) -> tuple[Node, str]:
        node, text = self.operand(depth)
        while token := self.take("*", "/"):
            right, written = self.operand(depth)
            node, text, self.scaled = Operation(token[0], node, right), text + token[0] + written, True
        return node, text

    def operand(self, depth: int) -> tuple[Node, str]:
        token = self.take("die", "number", "(", "+", "-")
        if token is None or depth > MAX_DEPTH:
            raise NotAFormula
        kind, text = token
        node: Node
        if kind in ("+", "-"):
            node, text = self.operand(depth + 1)
            return (node, text) if kind == "+" else (Operation("-", 0, node), "-" + text)
        if kind == "number":
            node, text = int(text), str(int(text))
        elif kind == "die":
            node, text = _read_term(text.lower())
            self.terms.append(node)
        else:
            node, text = self.sum(depth + 1)
            if not self.take(")"):
                raise NotAFormula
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
        raise NotAFormula
    count, size, operations = parts.groups()
    if operations in ("adv", "dis"):
        count, operations = "2", "kh1" if operations == "adv" else "kl1"
    sides = 100 if size == "%" else 3 if size == "f" else int(size)
    term = Term(count=int(count or 1), sides=sides, fate=size == "f")
    if not term.count or not sides:
        raise NotAFormula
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
            raise NotAFormula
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
    raise NotAFormula


def _leaves(node: Node, sign: int) -> Iterator[tuple[Term | int, int]]:
    """The dice and the added numbers, each with its sign."""
    if not isinstance(node, Operation):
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
