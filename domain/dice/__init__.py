"""One dice grammar for every source. It reads rolls and never makes them."""

from domain.dice.expression import Expression, Keep, Term
from domain.dice.grammar import ANNOTATION, DASH, DASHES, DIE, MAX_DEPTH, MAX_DICE, MAX_LENGTH, parse
from domain.dice.judging import Fault, faces_shown, fault, natural

__all__ = [
    "ANNOTATION", "DASH", "DASHES", "DIE", "MAX_DEPTH", "MAX_DICE", "MAX_LENGTH",
    "Expression", "Fault", "Keep", "Term", "faces_shown", "fault", "natural", "parse",
]  # fmt: skip
