import pytest

from domain.cast import Cast
from parser.chat.scribe import TOPICS
from parser.figures import Role, figures
from parser.roster import Roster
from parser.text import Text
from parser.vocabulary import vocabulary


def text(raw):
    return Text(raw, vocabulary(*TOPICS))


@pytest.mark.parametrize("raw", ["рублю", "колю его", "бьет", "aтакую", "отакую", "he is stabbing", "Полоснула"])
def test_any_form_or_slight_misspelling_of_a_verb_is_a_blow(raw):
    assert "strike" in text(raw)


@pytest.mark.parametrize(
    "raw", ["не режу", "не стал рубить", "ударил бы", "если ударишь", "чуть не проткнул", "doesn't stab", "would cut"]
)
def test_what_is_denied_or_supposed_is_not_said(raw):
    assert "strike" not in text(raw)
    assert "strike" in text(raw).denied


def test_a_denial_ends_with_its_clause():
    assert "strike" in text("не жду, рублю")


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("(-1 ХП)", [(Role.LOSS, 1)]),
        ("минус два хп", [(Role.LOSS, 2)]),
        ("теряет 1 хп, осталось 2", [(Role.LOSS, 1), (Role.TOTAL, 2)]),
        ("takes 2 damage", [(Role.LOSS, 2)]),
        ("(+2 HP)", [(Role.GAIN, 2)]),
        ("Остап — 2 ХП", [(Role.TOTAL, 2)]),
        ("ХП: 4/6", [(Role.TOTAL, 4)]),
        ("было 3 хп, стало 2", [(Role.TOTAL, 2)]),
        ("бегу 6 блоков", []),
        ("если попадёшь будет 1 хп", []),
    ],
)
def test_figures_of_hp_are_told_from_other_numbers(raw, expected):
    assert [(figure.role, figure.value) for figure in figures(text(raw))] == expected


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("бью Остапа", "Остап"),
        ("режу ганну", "Ганна"),
        ("колю Пашу", "Pavel_Sokol"),
        ("стреляю в Сокола", "Pavel_Sokol"),
        ("рублю второго орка", "Орк 2"),
        ("рублю первого", "Орк 1"),
        ("бью Орка 2", "Орк 2"),
        ("пинаю Остапку", "Остап"),
        ("бью второй рукой", None),
    ],
)
def test_a_name_is_known_in_its_cases_alphabets_and_short_forms(raw, name):
    roster = Roster(Cast())
    people = [roster.speaker(one) for one in ("Остап", "Ганна", "Pavel_Sokol", "Орк 1", "Орк 2")]
    named = [person.name for mention in roster.mentions(text(raw), people) for person in mention.people]
    assert named == ([name] if name else [])
