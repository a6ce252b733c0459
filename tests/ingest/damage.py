"""Odd messages, and what may happen to a document on its way to Letopis."""

import json
import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from tests.ingest.documents import BOT, Said

NAMES = ("Ilma", "Рута", "Old Bram", "Мастер", BOT)
LINES = (
    "Бой начинается! Раунд 1. Инициатива: 1d20+2 = 15",
    "Рута: 12/20 ХП, КД 14. Ilma: 9/15 HP, AC 12",
    "Атакую Ilma мечом: 1d20+4 (11) = 15, урон 1d8+2 = 7",
    "I attack Рута. To hit: 2d20kh1 (3, 14) + 4 = 18, damage 2d6 = [2, 5] = 7",
    "Ilma takes 7 damage and moves 30 feet. Round 2",
    "Ilma attacks with a Flail!\nOG1\n**To Hit**: 1d20 (14) + 4 = `18`\n**Damage**: 1d8 (5) = `5`\nOG1: <9/15 HP>",
    "**Initiative 12 (round 1)**: Ilma (@ilma)\n```md\nIlma <9/15 HP> (AC 12)\n```",
    "/try бьёт Руту кинжалом в бок. Успех",
    "/do Рута теряет 1 ХП. Осталось 2/3",
    "/me замахивается на Ilma",
    "/roll d20 — 9",
    "Открытие: бью Руту в голову. Закрытие: ставлю блок. Иду на B3, ХП 3",
    ">>101 Раунд 2. Закрываю: уворачиваюсь. Открываю: стреляю в Ilma",
    "Rolled 3, 5 + 2 = 10 (2d6 + 2)",
    "[dice=1936-3872-2:6:0:урон] бросает кубик (1-20): 18",
)
NUMBERS = ("0", "00", "-1", "13", "31", "61", "99", "0001", "9999", "1e999", "1.5", "٣", "²", "①", "１２", "")
HUGE_NUMBERS = ("9" * 12, "9" * 19, "9" * 40, "9" * 400, "9" * 5000)
DATES = ("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "2025-03-14T18:04:00", "2025-02-30T25:61:00Z")
VALUES: tuple[object, ...] = (
    *(None, True, -1, 0, 2**63, 10**400, 1e308, float("nan"), float("inf"), "", "\ud800", "\0", "x" * 3000),
    *([], [None], [[]], [1, "a"], {}, {"id": {}}, *NUMBERS, *HUGE_NUMBERS, *DATES),
)
PIECES = (
    "\n",
    "\r",
    "\n\n",
    " ",
    "\t",
    "\x1c",
    "\x85",
    "\u2028",
    "\u200b",
    "İ",
    "ſ",
    "ᲁ",
    "&#0;",
    "&#xd800;",
    *"<>\"'{}[]():,—",
)

_NUMBER = re.compile(r"\d+")
_TAG = re.compile(r"<[^<>]*>")
_QUOTED = re.compile(r'(?<==")[^"]*')
_LINE = re.compile(r".*\n")


def messages(random: Random) -> Said:
    """Their words may be damaged where the document is not."""
    lines = (random.choice(LINES) for _ in range(random.randint(4, 8)))
    return [
        (NAMES[place % len(NAMES)], _odd_number(line, random) if random.random() < 0.3 else line)
        for place, line in enumerate(lines)
    ]


def damaged(text: str, random: Random) -> str:
    for _ in range(random.randint(0, 3)):
        text = random.choice(_DAMAGES)(text, random)
    return text


def _replaced(pattern: re.Pattern[str], text: str, by: str, random: Random) -> str:
    start, end = random.choice([found.span() for found in pattern.finditer(text)] or [(0, 0)])
    return text[:start] + by + text[end:]


def _odd_number(text: str, random: Random) -> str:
    return _replaced(_NUMBER, text, random.choice(NUMBERS + HUGE_NUMBERS), random)


def _cut(text: str, random: Random) -> str:
    return text[: random.randint(0, len(text))]


def _spliced(text: str, random: Random) -> str:
    """Loses a stretch, or has it twice."""
    return _cut(text, random) + text[random.randint(0, len(text)) :]


def _stray_piece(text: str, random: Random) -> str:
    before = _cut(text, random)
    return before + random.choice(PIECES) + text[len(before) :]


def _lost_part(text: str, random: Random) -> str:
    return _replaced(_TAG if "<div" in text else _LINE, text, "", random)


def _odd_value(text: str, random: Random) -> str:
    """Of JSON, whole or a line of it, or else of an attribute."""
    lines = text.split("\n") if text.startswith('{"_id"') else [text]
    place = random.randrange(len(lines))
    try:
        tree = json.loads(lines[place])
        holder, key = random.choice(list(_slots(tree)))
    except (ValueError, IndexError):
        return _replaced(_QUOTED, text, random.choice(NUMBERS + HUGE_NUMBERS + DATES), random)
    holder[key] = random.choice(VALUES)
    lines[place] = json.dumps(tree)
    return "\n".join(lines)


def _slots(tree: Any) -> Iterator[tuple[Any, Any]]:
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from _slots(tree[key])


_DAMAGES: tuple[Callable[[str, Random], str], ...] = (
    *(_cut, _spliced, _stray_piece, _lost_part),
    *(_odd_number, _odd_value) * 3,
)
