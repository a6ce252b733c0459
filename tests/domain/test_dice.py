import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice import MAX_DICE, MAX_LENGTH, Expression, Fault, Keep, fault, natural, parse
from domain.posts import Roll

seeded = settings(derandomize=True, max_examples=150, deadline=None)


def read(text: str) -> Expression:
    expression = parse(text)
    assert expression is not None
    return expression


def roll(expression: str, total: int | None, *faces: int) -> Roll:
    return Roll(expression=expression, total=total, faces=faces)


@pytest.mark.parametrize(
    ("text", "normal", "modifier", "least", "greatest"),
    [
        ("d20", "1d20", 0, 1, 20),
        ("1D20 + 5", "1d20+5", 5, 6, 25),
        ("2К6 − 1", "2d6-1", -1, 1, 11),
        ("д8–2", "1d8-2", -2, -1, 6),
        ("d%", "1d100", 0, 1, 100),
        ("4dF+2", "4dF+2", 2, -2, 6),
        ("2d20kh + 4", "2d20kh1+4", 4, 5, 24),
        ("1d20dis", "2d20kl1", 0, 1, 20),
        ("4d6dl1", "4d6dl1", 0, 3, 18),
        ("2d6ro<3", "2d6ro<3", 0, 2, 12),
        ("3d6!", "3d6!", 0, 3, None),
        ("1d6e6", "1d6e6", 0, 1, None),
        ("2d20kh1mi10", "2d20kh1mi10", 0, 10, 20),
        ("1d8ma4", "1d8ma4", 0, 1, 4),
        ("5d10>7", "5d10>7", 0, 0, 50),
        ("1d20 + 7 + -5 - 1d4", "1d20+7-5-1d4", 2, -1, 21),
        ("1d8 + 3 [cold  iron]", "1d8+3[cold iron]", 3, 4, 11),
        ("(1d20+6)", "1d20+6", 6, 7, 26),
        ("(2d6+3) / 2", "(2d6+3)/2", 3, 2, 8),
        ("2 × (1d4 + 1)", "2*(1d4+1)", 1, 4, 10),
        ("-(1d4 + 2)", "-(1d4+2)", -2, -6, -3),
    ],
)
def test_a_formula_is_normalised_and_bounded(
    text: str, normal: str, modifier: int, least: int, greatest: int | None
) -> None:
    found = read(text)
    assert (found.text, found.modifier, found.least, found.greatest) == (normal, modifier, least, greatest)


def test_terms_carry_keep_sign_and_annotation() -> None:
    terms = read("4d6dl1 + 2 [fire] - 1d4 [bane]").terms
    assert [(term.count, term.sides, term.keep, term.sign, term.annotation) for term in terms] == [
        (4, 6, Keep(3, True), 1, "fire"),
        (1, 4, None, -1, "bane"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("", "try", "12", "d", "0d6", "1d0", "1d6+", "(1d6", "1d6)", "1d6/0", "1d6 1d6", "1d6 fire"),
        f"{MAX_DICE + 1}d6",
        "1d6" + "+1" * MAX_LENGTH,
        "(" * 50 + "1d6" + ")" * 50,
    ],
)
def test_other_text_is_no_formula(text: str) -> None:
    assert parse(text) is None


@pytest.mark.parametrize(
    ("rolled", "expected"),
    [
        (roll("1d20", 21, 21), Fault("face", {"face": 21, "sides": 20})),
        (roll("2d6+1", 11, 7, 3), Fault("face", {"face": 7, "sides": 6})),
        (roll("1d20+1d4", 24, 15, 9), Fault("face", {"face": 9, "sides": 4})),
        (roll("2d6", 11, 4, 5), Fault("sum", {"total": 11, "expected": 9})),
        (roll("1d20+5", 19, 12), Fault("sum", {"total": 19, "expected": 17})),
        (roll("2d20kl1+4", 19, 7, 15), Fault("sum", {"total": 19, "expected": 11})),
        (roll("1d20+5", 26), Fault("range", {"total": 26, "least": 6, "greatest": 25})),
        (roll("3d6!", 2), Fault("range", {"total": 2, "least": 3, "greatest": "∞"})),
    ],
)
def test_an_impossible_roll_has_a_fault(rolled: Roll, expected: Fault) -> None:
    assert fault(rolled) == expected


HONEST = {
    "no formula": roll("", 99),
    "no total": roll("1d20", None),
    "the bracket repeats the total": roll("1d20+5", 23, 23),
    "the bracket is a subtotal": roll("2d6+3", 12, 9),
    "the die before its modifier": roll("1d20+5", 3),
    "k1 as the highest": roll("2d20k1", 15, 7, 15),
    "k1 as the lowest": roll("2d20k1", 7, 7, 15),
    "one die of a plain 2d20": roll("2d20+4", 19, 7, 15),
    "a rerolled die is still shown": roll("2d4ro<3", 4, 2, 3, 2, 1),
    "dice doubled for a critical hit": roll("1d8+3", 18, 7, 8),
    "a face raised to its minimum": roll("1d20mi10+2", 12, 3),
    "a half rounded down": roll("(1d6+2)/2", 3, 5),
    "a half rounded up": roll("(1d6+2)/2", 4, 5),
    "damage stops at zero": roll("1d4-3", 0, 1),
    "a d10 shows 0 for ten": roll("1d10+1", 11, 0),
    "mixed dice in another order": roll("1d4+1d20", 17, 15, 2),
    "an explosion summed into one face": roll("1d6!!+1", 15, 14),
    "successes are counted": roll("3d10>7", 1, 9, 2, 4),
    "fate dice": roll("4dF", -1, -1, 0, 1, -1),
}


@pytest.mark.parametrize("rolled", HONEST.values(), ids=HONEST)
def test_a_roll_with_any_fair_reading_has_no_fault(rolled: Roll) -> None:
    assert fault(rolled) is None


@pytest.mark.parametrize(
    ("rolled", "face"),
    [
        (roll("1d20+5", 17, 12), 12),
        (roll("1d20+5", 25), 20),
        (roll("1d20+5", 17, 17), 12),
        (roll("1d20+5", 40), None),
        (roll("1d20+1d4+2", 15), None),
        (roll("1d4+1d20", 15, 3, 12), 12),
        (roll("2d20kh1+4", 19, 7, 15), 15),
        (roll("2d20kl1+4", 11), 7),
        (roll("2d20dh1", 7, 7, 15), 7),
        (roll("2d20k1+1", 8, 7, 15), 7),
        (roll("1d20+4", 19, 7, 15), 15),
        (roll("2d20", 22, 7, 15), None),
        (roll("2d20", 14), None),
        (roll("2d6", 7, 3, 4), None),
        (roll("", 18), None),
    ],
)
def test_the_d20_that_counts_is_shown_or_deduced(rolled: Roll, face: int | None) -> None:
    assert natural(rolled) == face


@seeded
@given(st.data(), st.lists(st.tuples(st.integers(1, 4), st.sampled_from([4, 6, 10, 20])), min_size=1, max_size=3))
def test_fairly_thrown_dice_are_never_faulted(data: st.DataObject, dice: list[tuple[int, int]]) -> None:
    modifier = data.draw(st.integers(-9, 9))
    text = "+".join(f"{count}d{sides}" for count, sides in dice) + f"{modifier:+}"
    faces = [data.draw(st.integers(1, sides)) for count, sides in dice for _ in range(count)]
    total = sum(faces) + modifier
    assert read(text).total_of(faces) == total
    assert fault(roll(text, total, *faces)) is None
    assert fault(roll(text, total)) is None


PIECES = ["1d20", "2к6", "dF", "kh1", "dl", "!", "mi3", "ro<2", "+", "−", "*", "/", "(", ")", "2", "0", "[fire]", " "]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.lists(st.integers(-2, 30), max_size=4))
def test_any_text_is_refused_or_reads_the_same_once_normalised(text: str, faces: list[int]) -> None:
    rolled = roll(text, 7, *faces)
    fault(rolled), natural(rolled)
    if first := parse(text):
        again = read(first.text)
        assert (again.text, again.least, again.greatest) == (first.text, first.least, first.greatest)
