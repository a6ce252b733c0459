"""A count of HP in its shortest form, a name and a number: «Тролль 8.», "Troll at 8"."""

from parser import strangers
from parser.chat.lines import Line
from parser.figures import Figure, Role

_LINKS = ("at", ":", "-", "—", "–")


def short_counts(line: Line) -> list[Figure]:
    """Only a keeper of the count writes so, and only a fight shows that the number is HP."""
    if line.throws or not line.has_digit:
        return []
    text, taken = line.text, {figure.at for figure in line.figures}
    return [
        Figure(Role.TOTAL, word.number, at, bare=True)
        for at, word in enumerate(text.words)
        if word.number is not None
        and not word.sign
        and at not in taken
        and text.word(at + 1).text in ("", ".", ",", ";", "!", "\n")
        and strangers.may_name(text.word(named_at(line, at)))
    ]


def named_at(line: Line, figure_at: int) -> int:
    return figure_at - 1 - (line.text.word(figure_at - 1).text in _LINKS)
