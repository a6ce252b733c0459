"""Whatever a file holds, an audit gives a report or a named error."""

from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import letopis
from domain import dice
from domain.plain_dice import handfuls
from domain.posts import Post, Roll
from ingest.discord.channel import exported_times
from ingest.read import READERS
from ingest.rolls import find_rolls
from tests.ingest.damage import HUGE_NUMBERS, LINES, NAMES, NUMBERS, PIECES, damaged, messages
from tests.ingest.documents import FORMATS
from tests.ingest.logs import thread_of
from tests.ingest.test_discord_formats import BANNER

EXAMPLES = 12
RULES = ("auto", "auto", "dnd5e", "openclose", "try")
DICE_PIECES = (
    *NUMBERS,
    *HUGE_NUMBERS,
    *PIECES,
    *"dкдF%+-*/!=",
    "1d20",
    "2d6",
    "kh",
    "dl",
    "mi",
    "ro<",
    "adv",
    "[fire]",
)

formulas = st.lists(st.sampled_from(DICE_PIECES), max_size=10).map("".join)


def audited(*documents: bytes, rules: str = "auto", encoding: str | None = "utf-8") -> None:
    with suppress(letopis.LetopisError):
        msgspec.json.encode(letopis.audit(documents, rules=rules, encoding=encoding))


def audit_damaged(name: str, random: Random) -> None:
    """One document, or now and then two parts of a thread."""
    texts = [damaged(FORMATS[name].write(messages(random)), random) for _ in range(random.choice((1, 1, 1, 2)))]
    audited(*(text.encode(errors="replace") for text in texts), rules=random.choice(RULES))


def test_every_reader_is_fed() -> None:
    assert {one.reader for one in FORMATS.values()} == set(READERS)


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_document_reaches_its_reader_and_raises_only_named_errors(name: str) -> None:
    @settings(max_examples=EXAMPLES)
    @given(st.integers(min_value=0))
    def feed(seed: int) -> None:

        audit_damaged(name, Random(f"{name} {seed}"))

    reader = FORMATS[name].reader
    with patch.object(reader, "read", wraps=reader.read) as read:
        feed()
    assert read.call_count >= EXAMPLES // 3


@pytest.mark.parametrize("name", FORMATS)
def test_any_words_in_a_sound_document_reach_its_reader_and_raise_only_named_errors(name: str) -> None:
    @settings(max_examples=5)
    @given(st.text(), formulas)
    def feed(words: str, formula: str) -> None:
        said = [*zip(NAMES, LINES, strict=False), ("Ilma", words), (words, f"Атака: 1d20{formula} = 7")]
        audited(FORMATS[name].write(said).encode())

    reader = FORMATS[name].reader
    with patch.object(reader, "read", wraps=reader.read) as read:
        feed()
    assert read.called


@settings(max_examples=60)
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_raise_only_named_errors(data: bytes) -> None:
    audited(data, encoding=None)


@settings(max_examples=300)
@given(formulas | st.text(), st.none() | st.integers(), st.lists(st.integers(), max_size=4))
def test_any_formula_is_read_within_the_limits_or_not_at_all(formula: str, total: int | None, faces: list[int]) -> None:
    for text in (formula, f"2d20{formula}"):
        expression = dice.parse(text)
        assert expression is None or 0 < expression.dice <= dice.MAX_DICE
        for roll in (Roll(expression=text, total=total, faces=tuple(faces)), *find_rolls(f"{text} = {total}")):
            assert dice.natural(roll) in (None, *range(1, 21))
            assert dice.fault(roll) is None or dice.parse(roll.expression)
            assert all(handful.dice > 0 for handful in handfuls(roll))


def test_a_year_too_large_for_any_calendar_is_no_time() -> None:
    (post,) = thread_of(f"{BANNER}[14.03.999999999999 18:04] Ilma\nI swing.\n").posts
    assert (post.text, post.time) == ("I swing.", None)
    assert exported_times([f"14.03.{'9' * 5000} 18:04"]) == [None]


def test_an_edit_with_a_zone_is_not_compared_with_a_time_without_one() -> None:
    edited = Post(id="1", author="", text="", edited_at=datetime(2025, 3, 14, tzinfo=UTC))
    assert edited.edited_after(Post(id="2", author="", text="", time=datetime(2025, 3, 13))) is None


def test_damage_stated_for_somebody_who_has_not_fought_yet_brings_them_in() -> None:
    said = [
        ("Ilma", "Атакую Ilma мечом: 1d20+4 (11) = 15, урон 1d8+2 = 7"),
        ("Рута", "**Initiative 12 (round 1)**: Ilma (@ilma)\n```md\nIlma <9/15 HP> (AC 12)\n```"),
        ("Old Bram", "Бой начинается! Раунд 1. Инициатива: 1d20+2 = 15"),
        ("Мастер", "Ilma takes 7 damage and moves 12 feet. Round 2"),
        ("Avrae", "I attack Рута. To hit: 2d9999kh1 (3, 14) + 4 = 18, damage 2d6 = [2, 5] = 7"),
        ("Ilma", "/do Рута теряет 1 ХП. Осталось 2/3"),
    ]
    report = letopis.audit(FORMATS["2ch-json"].write(said).encode(), encoding="utf-8")
    assert "Рута" in {combatant.name for combatant in report.fights[0].combatants}
