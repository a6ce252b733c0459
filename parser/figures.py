"""The numbers in a text that are HP: lost, gained, or left."""

from enum import Enum, auto
from typing import NamedTuple

from parser.text import Text

ARROWS = ("→", "->", "=>", "-->", ">")
_FILLERS = (":", "=", "-", "—", "–")
_REACH = 4  # words between a verb of losing or gaining and its number


class Role(Enum):
    LOSS = auto()
    GAIN = auto()
    AMOUNT = auto()  # lost or gained: the deed tells which
    TOTAL = auto()


class Figure(NamedTuple):
    role: Role
    value: int
    at: int
    maximum: int | None = None
    bare: bool = False  # no word says that it is HP


def figures(text: Text) -> list[Figure]:
    found: list[Figure] = []
    consumed = -1
    for at, word in enumerate(text.words):
        if word.number is None or at <= consumed or text.means(at + 1, "unit", "step", "legendary", "round", "turn"):
            continue
        following = text.word(at + 1)
        if not word.sign and text.word(at + 2).number is not None and not text.word(at + 2).sign:
            if following.text == "/" or text.means(at + 1, "of"):
                consumed, maximum = at + 2, text.word(at + 2).number
                if (
                    text.word(at + 3).text not in ("/", "d")
                    and maximum
                    and not text.within(text.clause(at), "cite", "round", "legendary")
                ):
                    bare = not text.within(text.clause(at), "hp")
                    found.append(Figure(Role.TOTAL, word.number, at, maximum, bare))
                continue
            if following.text in ARROWS:
                consumed = at + 2
                found.append(Figure(Role.TOTAL, text.word(at + 2).number or 0, at, bare="hp" not in text))
                continue
        if figure := _lone_figure(text, at, word.number):
            found.append(figure)
    return found


def _lone_figure(text: Text, at: int, value: int) -> Figure | None:
    word, clause = text.words[at], text.clause(at)
    before = at - 1 - (text.word(at - 1).text in _FILLERS)
    closes = text.word(at + 1).pause
    in_hp = text.means(at + 1, "hp") or (text.means(before, "hp") and text.word(before - 1).number is None)
    in_damage = text.means(at + 1, "damage") or text.means(before, "damage")
    if text.denied and any(
        place in text.denied.get(sense, ()) for sense in ("hp", "damage") for place in (at + 1, before)
    ):
        return None
    if text.word(at - 1).text in ("не", "not"):
        return None
    sign = word.sign or {"-": -1, "−": -1, "+": 1}.get(text.word(at - 1).text, 0) * (
        text.word(at - 2).text in ("(", "[", "")
    )
    if sign:
        if (
            in_hp
            or in_damage
            or closes
            or (word.text[0] != "+" and text.word(at + 1).lemmas and not text.word(at + 1).senses and sign < 0)
        ):
            return Figure(Role.LOSS if sign < 0 or in_damage else Role.GAIN, value, at, bare=not (in_hp or in_damage))
        return None
    if in_damage:
        return Figure(Role.LOSS, value, at)
    lead = range(max(clause.start, at - _REACH), at)
    reaches = text.word(at - 1).text in ("до", "to", "at") or text.means(at - 1, "left") or text.means(at + 2, "left")
    if not reaches and (in_hp or closes):
        if text.within(lead, "lose"):
            return Figure(Role.LOSS, value, at, bare=not in_hp)
        if text.within(lead, "gain") and text.word(at - 1).text not in ("с", "with"):
            return Figure(Role.GAIN, value, at, bare=not in_hp)
    if text.within(lead, "was"):
        return None
    if in_hp:
        bracketed = text.word(at - 1).text == "(" and text.word(at + 2).text == ")"
        by = text.word(at - 1).text in ("на", "for") and not text.within(clause, "me", "left")
        return Figure(Role.AMOUNT if bracketed or by else Role.TOTAL, value, at)
    stands_alone = (closes and not text.word(at - 1).is_likely("NOUN", "gent")) or text.means(at + 1, "left")
    if stands_alone and (text.within(range(at - 3, at + 2), "left") or text.within(range(at - 3, at), "mine")):
        return Figure(Role.TOTAL, value, at, bare=True)
    if closes and text.means(at - 1, "at") and (text.within(clause, "me") or not value):
        return Figure(Role.TOTAL, value, at, bare=True)
    return None
