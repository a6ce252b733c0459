import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice import fault
from ingest.rolls import find_rolls

seeded = settings(derandomize=True, max_examples=150, deadline=None)

Found = tuple[str, int | None, tuple[int, ...]]

SHAPES: list[tuple[str, str, int | None, tuple[int, ...]]] = [
    # Forums
    ("Axe: 1d20 + 6 - 1 ⇒ (12) + 6 - 1 = 17", "1d20+6-1", 17, (12,)),
    ("1d8 ⇒ 5", "1d8", 5, ()),
    ("Axe: 1D20+6 = [12]+6 = 18so it hits", "1d20+6", 18, (12,)),
    ("2D6+3+1D4 = [2, 5]+3+[1] = 11", "2d6+3+1d4", 11, (2, 5, 1)),
    ("6D6=19", "6d6", 19, ()),
    ("Axe- (1d20+6) [18]", "1d20+6", 18, ()),
    ("Axe - (1d20+6)[24]", "1d20+6", 24, ()),
    ("Dice Roll: 1d20+6\nd20 Results: 12 (Total = 18)", "1d20+6", 18, (12,)),
    ("Rolled 1d20+6 : 12 + 6, total 18", "1d20+6", 18, (12,)),
    ("Rolling 2d6:\n(2+5): Total = 7", "2d6", 7, (2, 5)),
    ("[dice=3872-11616-7744-36]", "3d6", 12, (2, 6, 4)),
    ("[dice=25168-1:20:2:удар]", "1d20+2", 15, (13,)),
    ("[dice=2386-5965-2:6]", "2d6", 7, (2, 5)),
    ("Tor threw 20-faced die for: Axe Total: 31", "", 31, ()),
    ("rolling 2d6+1\n(\n3\n+\n4\n)+1\n= 8", "2d6+1", 8, (3, 4)),
    ("rolling d20+d4+2\n(\n13\n)+(\n4\n)+2\n=19", "1d20+1d4+2", 19, (13, 4)),
    # Bots
    ("@Ilsa: d20+6 = (12)+6 = 18", "1d20+6", 18, (12,)),
    ("@Ilsa rolled 18. (12, 6)", "", 18, ()),
    ("2d6 {2 5} = ✨ 7 ✨", "2d6", 7, (2, 5)),
    ("` 17 ` ⟵ [12] 1d20 + 5", "1d20+5", 17, (12,)),
    ("Ilsa Request: `1d20+5` Roll: `[12]` Result: `17`", "1d20+5", 17, (12,)),
    ("**To Hit**: 2d20kh1 (~~4~~, **20**) + 3 = `23`", "2d20kh1+3", 23, (4, 20)),
    ("**Result**: 1d20 (9) + 2 + 1d4 (3)\n**Total**: 14", "1d20+2+1d4", 14, (9, 3)),
    ("Damage: ((2d6 (5, 1) + 3) [cold]) / 2 + 1d4 (2) [fire] = 6", "((2d6+3)[cold])/2+1d4[fire]", 6, (5, 1, 2)),
    ("Damage: (8 [acid]) / 2 + 1d6 (3) = 7", "(8[acid])/2+1d6", 7, (3,)),
    ("Healing: -(1d8 (6) + 1) [heal] = -7", "-(1d8+1)[heal]", -7, (6,)),
    ("1d20mi10 (3 -> 10) + 4 = `14`", "1d20mi10+4", 14, (10,)),
    ("2d6ro<3 (~~1~~, 5, 4) = `9`", "2d6ro<3", 9, (1, 5, 4)),
    ("1d20 (15) + 3", "1d20+3", 18, (15,)),
    # Imageboards and game chat
    ("Rolled 14 (1d20)", "1d20", 14, ()),
    ("Rolled 3, 5 + 2 = 10 (2d6 + 2)", "2d6+2", 10, (3, 5)),
    ("rolled 3, 5 = 8", "", 8, ()),
    ("2d6: (4 + 1) = 5", "2d6", 5, (4, 1)),
    ("⟪1d20: (4) = 4⟫ +5 = 9", "1d20", 4, (4,)),
    ("Tor rolled 14 (1-20)", "1d20", 14, ()),
    ("Tor has rolled 61 out of 100.", "1d100", 61, ()),
    ("Тор получил число 61 из 100.", "1d100", 61, ()),
    ("[КОСТИ] Тор бросает 1-20: 3", "1d20", 3, ()),
    ("[ROLL] Тор: 16 (1-20)", "1d20", 16, ()),
    ("* Тор подбросил кубик (4)", "", 4, ()),
    ("Тор кинул кубики ⚀ ⚃ (5)", "2d6", 5, (1, 4)),
    ("/roll 20 → 17", "1d20", 17, ()),
    ("/roll d20 16", "1d20", 16, ()),
    # By hand
    ("d20: 14", "1d20", 14, ()),
    ("D20 = 14", "1d20", 14, ()),
    ("1к20+5 = 17", "1d20+5", 17, ()),
    ("1d20+5 (12) = 17", "1d20+5", 17, (12,)),
    ("(1d20+5: 12+5=17)", "1d20+5", 17, (12,)),
    ("1d20+5 (12+5) = 17", "1d20+5", 17, (12,)),
    ("1d20+5 = 17 (12+5)", "1d20+5", 17, (12,)),
    ("1d20+5 — 12+5=17", "1d20+5", 17, (12,)),
    ("1d20 — 1 = 13", "1d20-1", 13, ()),
    ("d20 → 14", "1d20", 14, ()),
    ("d20 -> 14", "1d20", 14, ()),
    ("бросок d20 — 14", "1d20", 14, ()),
    ("кидаю д20 - 3", "1d20", 3, ()),
    ("кинул к20, выпало 9", "1d20", 9, ()),
    ("Tor rolls a d20 and gets 13", "1d20", 13, ()),
    ("выпало 14", "", 14, ()),
    ("выпало 14 на д20", "1d20", 14, ()),
    ("бросок на инициативу: 11", "", 11, ()),
    ("2d20kh1+4 [7, 15] = 19", "2d20kh1+4", 19, (7, 15)),
    ("1d20+1d4+2 (12, 3) = 17", "1d20+1d4+2", 17, (12, 3)),
    ("1d20+4 с преимуществом: 7, 15 → 19", "1d20+4", 19, (7, 15)),
    ("2d6: 3, 4", "2d6", 7, (3, 4)),
    ("d20: 14 + 3 = 17", "1d20+3", 17, (14,)),
    ("1d20+5 = 24 + 3 = 27", "1d20+5+3", 27, ()),
    ("2d6+3: 9+3=12", "2d6+3", 12, ()),
    ("1d8 = 5, всего 20", "1d8", 5, ()),
    ("1d20+5 = 17 - 8 урона", "1d20+5", 17, ()),
    ("Волк 2 - 1d20 = 14", "1d20", 14, ()),
    ("Атака: 18 (1d20+5)", "1d20+5", 18, ()),
    ("Атака: 12+5=17", "", 17, ()),
    ("Dex save: 12", "", 12, ()),
    ("инициатива 14", "", 14, ()),
    ("17 to hit", "", 17, ()),
    ("Атака d20: 23", "", 23, ()),
    ("1d20 + Ловкость = 23", "", 23, ()),
    ("1d20 + 3 Dex + 2 prof = 24", "", 24, ()),
    ("сила + 1d20 = 24", "", 24, ()),
    ("1d8+3 х2 = 20", "1d8+3*2", 20, ()),
    ("1d20+5 = 25, выпало 20", "1d20+5", 25, ()),
    ("1d20+5, 1d8+3 = 17, 7", "", 17, ()),
    ("1d20+5 vs AC 15: 17", "1d20+5", 17, ()),
    ("Тор бросает кости и выбрасывает 5", "", 5, ()),
    ("Tor rolled 17 using 1d20+5", "1d20+5", 17, ()),
    ("Инициатива Тора: 14", "", 14, ()),
    ("крит! 1d8+3 = 17", "", 17, ()),
    ("4d10: 3 7 2 9", "4d10", None, (3, 7, 2, 9)),
]


def found(text: str) -> list[Found]:
    return [(roll.expression, roll.total, roll.faces) for roll in find_rolls(text)]


@pytest.mark.parametrize(("text", "expression", "total", "faces"), SHAPES)
def test_an_honest_roll_is_read(text: str, expression: str, total: int | None, faces: tuple[int, ...]) -> None:
    assert found(text) == [(expression, total, faces)]
    assert fault(find_rolls(text)[0]) is None


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Атака: 18, урон: 7", [("Атака", 18), ("урон", 7)]),
        ("атака 18, урон 7", [("атака", 18), ("урон", 7)]),
        ("Attack: 18 Damage: 7", [("Attack", 18), ("Damage", 7)]),
        ("1d20+6 18 2d6 7", [("", 18), ("", 7)]),
        ("Топор: 1к20+5 = 17, урон 1к8+3 = 9", [("Топор", 17), ("урон", 9)]),
        ("Axe- (1d20+6) [18] Damage- (1d8+3) [7]", [("Axe", 18), ("Damage", 7)]),
        ("1d20 + 8 ⇒ (17) + 8 = 251d10 + 8 ⇒ (2) + 8 = 10", [("", 25), ("", 10)]),
        ("1d20 + 8 ⇒ (17) + 8 = 25Damage: 1d10 ⇒ 2", [("", 25), ("Damage", 2)]),
        ("1d20 = 5\n1d20 = 6", [("", 5), ("", 6)]),
        ("**To Hit**: 1d20 (4) + 5 = `9`", [("To Hit", 9)]),
        ("Шагаю вперёд. Кидаю на инициативу d20: 4", [("инициативу", 4)]),
        ("1d20 = 14 (инициатива)", [("инициатива", 14)]),
        ("Death save: Rolled 1d20 : 7, total 7", [("Death save", 7)]),
        ("Атака:\n1d20 = 5", [("Атака", 5)]),
    ],
)
def test_rolls_come_in_order_with_their_labels(text: str, rolls: list[tuple[str, int]]) -> None:
    assert [(roll.label, roll.total) for roll in find_rolls(text)] == rolls


@pytest.mark.parametrize(
    ("text", "roller"),
    [
        ("@Ilsa: d20+6 = (12)+6 = 18", "Ilsa"),
        ("@Old Tor rolled 18.", "Old Tor"),
        ("<@1234>  :game_die:\n**Result**: 1d20 (9)\n**Total**: 9", "1234"),
        ("@Тор 1d20 → **16**", "Тор"),
        ("Крыса 2 кидает d20: 15", "Крыса 2"),
        ("[ROLL] Тор: 16 (1-20)", "Тор"),
        ("I rolled 14", ""),
        ("Потом бросил d20: 14", ""),
        ("Axe: 1d20 = 3", ""),
    ],
)
def test_the_roller_is_whom_the_bot_names(text: str, roller: str) -> None:
    assert [roll.roller for roll in find_rolls(text)] == [roller]


def test_the_span_holds_for_the_text_as_given() -> None:
    text = "**Axe**: 1d20 (**20**) + 1 = 21, a hit"
    (roll,) = find_rolls(text)
    assert roll.span is not None
    assert (text[slice(*roll.span)], roll.verified) == ("1d20 (**20**) + 1 = 21", None)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("2d6: (3 + 3) = 9", "sum"),
        ("1d20+5: 12+5=19", "sum"),
        ("Rolled 1d20 : 4, total 14", "sum"),
        ("1d8 + 3 ⇒ (9) + 3 = 12", "face"),
        ("1к20+5 = 27", "range"),
        ("/roll 20 → 23", "range"),
    ],
)
def test_an_impossible_roll_is_kept_as_written(text: str, kind: str) -> None:
    (roll,) = find_rolls(text)
    wrong = fault(roll)
    assert wrong is not None
    assert wrong.kind == kind


@pytest.mark.parametrize(
    "text",
    [
        *("", "меч 1d8+3", "кинжал 1к4 - 1", "!r 1d20+5 axe", "[dice=Axe]1d20+6", "Dice Roll:", "!r 1d8 2 выстрела"),
        *("12.03.2024", "18:22", "HP 12/18", "удача 45%", "в 2к19 - 5 раз", "https://example.invalid/4d6=12"),
        *("D4", "К7", "иду на D4: 2 урона", "Тор Д6 — 5", "шаг на d4 - 2", "D4 (12)"),
        *("Hit: 7 (1d8 + 3) slashing", "HP 45 (6d10+12)", "Sword 1d8+3 (7)", "Dagger 1d4 20/60", "лук 1d8: 30 футов"),
        *("d20: 1-10 промах", "d20: 15+ попадание", "2d6: 7 и больше", "2d6 fire DC: 12", "урон: 6", "Атака: +5"),
        *("выбросил 2 ножа", "rolled 10 feet", "если выпало 20", "выпало 3 монеты", "+5 to hit", "Атака 2: мимо"),
        *("**Initiative 15 (round 2)**: Tor", "Current initiative: 11", "Spell save: 13", "Passive Perception: 14"),
    ],
)
def test_what_only_resembles_a_roll_is_left(text: str) -> None:
    assert find_rolls(text) == ()


@pytest.mark.parametrize(
    "piece",
    ["1", "1d6+", "(", "d20 ", "1d6 (1, ", "rolled ", "1d6=1+", "[a", " ", "атака: ", "1d6 - ", "(1d6", "d20:1 "],
)
def test_a_long_repetitive_text_is_read_quickly(piece: str) -> None:
    began = time.process_time()
    find_rolls("1d6 " + piece * (20_000 // len(piece)))
    assert time.process_time() - began < 3


@seeded
@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=4),
    st.integers(-5, 9).filter(bool),
    st.sampled_from(
        [
            "{n}d6{m:+} ⇒ ({listed}) {m:+} = {total}",
            "{n}к6 ({listed}) {m:+} = `{total}`",
            "{n}D6{m:+} = [{listed}]{m:+} = {total}",
            "({n}д6{m:+}: {added}{m:+}={total})",
            "Rolled {listed}{m:+} = {total} ({n}d6{m:+})",
        ]
    ),
)
def test_every_shape_gives_back_the_dice_thrown(faces: list[int], modifier: int, shape: str) -> None:
    total, shown = sum(faces) + modifier, list(map(str, faces))
    text = shape.format(n=len(faces), m=modifier, listed=", ".join(shown), added="+".join(shown), total=total)
    assert found(text) == [(f"{len(faces)}d6{modifier:+}", total, tuple(faces))]


PIECES = ["1d20", "к6", "12", "0", "3", *"+-—=:()[],/\n ", "**", "→", "rolled ", "Атака: ", "total ", "@a", "[fire]"]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_spans_are_ordered_and_inside_any_text(text: str) -> None:
    edges = [edge for roll in find_rolls(text) for edge in roll.span or ()]
    assert all(left <= right for left, right in pairwise([0, *edges, len(text)]))


@pytest.mark.parametrize(
    ("text", "total", "faces"),
    [("Клык: 2D20 = [3, 15], 15+2 = 17", None, (3, 15)), ("2d6+4\nd6 Results: 5, 4 (Total = 13)", 13, (5, 4))],
)
def test_a_face_that_is_written_again_or_equals_the_modifier_is_still_a_face(text, total, faces):
    assert [(roll.total, roll.faces) for roll in find_rolls(text)] == [(total, faces)]
