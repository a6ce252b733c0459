import json

import pytest

from parser.lemmas import Lemmatiser

LOG = """\
[2024-05-04 12:00:00] Агата: /me точит мечи из доброй стали
[2024-05-04 12:01:00] Тихон: /me шёл за Агатой с ржавым мечом
[2024-05-04 12:02:00] Мастер: /do Ёжик прячется от Зарглота.
[2024-05-04 12:03:00] Old_Tom: /me fought the wolves and fled
[2024-05-04 12:04:00] Тихон: (( где Рыжая? скидка 100% ))
"""


@pytest.fixture
def found(db, command, saved):
    cast = saved('[[character]]\nname = "Агата"\naliases = ["Рыжая"]\n', "cast.toml")
    assert (
        command("import", saved(LOG, "лог.txt"), "--thread", "log", "--campaign", "Север", "--cast", cast).status == 0
    )

    def run(*words, field="post"):
        done = command("search", *words, "--format", "json")
        assert done.status == 0, done.err
        return [hit[field] for hit in json.loads(done.out)["hits"]]

    return run


def test_posts_must_hold_all_the_words_in_any_form(found):
    assert found("МЕЧ") == ["1", "2"]
    assert found("меч", "идти") == found("ржавые мечи") == ["2"]
    assert found("сталь") == ["1"]
    assert found("ежики", "зарглотом") == ["3"]
    assert found("wolf", "fighting", "flees") == ["4"]
    assert found("меч", "ёжик") == []


@pytest.mark.parametrize(
    ("sought", "written", "same"),
    [
        ("Кай", "Каем", True),
        ("Тайрой", "Тайры", True),
        ("Корин", "Корина", True),
        ("кастанул", "кастанула", True),
        ("за\u0301мок", "замками", True),
        ("люди", "человеком", True),
        ("stab", "stabbing", True),
        ("parries", "parried", True),
        ("die", "dying", True),
        ("use", "used", True),
        ("Tom", "Tom’s", True),
        ("star", "stared", False),
        ("car", "cares", False),
    ],
)
def test_forms_of_one_word_meet(sought, written, same):
    assert bool(Lemmatiser().sought(sought) & Lemmatiser().lemmas(written)) is same


def test_a_character_is_found_as_author_and_by_any_name(found):
    assert found("--character", "агата") == found("--character", "Рыжая") == ["1", "2", "5"]
    assert found("--character", "old tom") == found("Tom") == ["4"]
    assert found("--character", "Тихон", "меч") == ["2"]
    assert found("Агата") == ["1", "2"]
    assert found("Рыжая") == ["1", "5"]


def test_query_text_is_never_syntax(found):
    for odd in ("%", "_", "ме%", "м_ч", "'; DROP TABLE letopis_words; --", '"', "\0", "\udcff", "я" * 10_000):
        assert found(odd) == found("--character", odd) == []
    assert found("100%") == ["5"]
    assert found('"мечи"\0') == ["1", "2"]


def test_a_very_long_word_is_stored_and_found(found, command, saved):
    word = "".join(chr(0x430 + number * number % 29) for number in range(10_000))
    assert command("import", saved(f"Агата: /me поёт {word}\nТихон: /me молчит\n", "long.txt")).status == 0
    assert (found(word), found(word + "ж")) == (["1"], [])


def test_a_search_can_be_narrowed(found, command, saved):
    command("import", saved("Лукьян: /me куёт меч\nЛукьян: /me спит\n", "other.txt"), "--thread", "other")
    assert found("меч", field="thread") == ["log", "log", "other"]
    assert found("меч", "--campaign", "север", field="thread") == ["log", "log"]
    assert found("меч", "--thread", "other", field="thread") == ["other"]
    assert found("меч", "--limit", "1") == ["1"]
    assert "2 more" in command("search", "меч", "--limit", "1", "--lang", "en").out
    for wrong in (["--thread", "no\0"], ["--campaign", "Юг"], ["--limit", "0"]):
        assert command("search", "меч", *wrong).refusal
    assert command("search").refusal


def test_the_index_survives_a_rebuild(found, command):
    before = command("search", "меч").out
    assert "2024-05-04 12:01" in before and "ржавым мечом" in before
    assert command("rebuild").status == command("verify").status == 0
    assert command("search", "меч").out == before


def test_an_excerpt_surrounds_the_word(found, command, saved):
    command("import", saved(f"Лукьян: /me {'тянет ' * 60}алебарду {'долго ' * 60}\nЛукьян: /me спит\n", "other.txt"))
    (excerpt,) = found("алебарда", field="excerpt")
    assert excerpt.startswith("…тянет") and "алебарду" in excerpt and excerpt.endswith("долго…")


def test_what_a_post_said_before_an_edit_is_found(found, command, saved):
    assert command("import", saved(LOG.replace("ржавым", "новым"), "лог.txt"), "--thread", "log").status == 0
    assert found("ржавый", field="state") == ["earlier"]
    assert found("идти", field="state") == ["current"]


def test_no_store_yet_is_no_hit(db, command):
    done = command("search", "меч", "--lang", "en")
    assert (done.status, "no threads" in done.out) == (0, True)


def test_a_vanished_post_is_found(found, command, saved):
    rest = "".join(line for line in LOG.splitlines(keepends=True) if "Ёжик" not in line)
    assert command("import", saved(rest, "лог.txt"), "--thread", "log").status == 0
    assert found("ёжик", field="state") == ["vanished"]
    assert found("wolf", field="author") == ["Old_Tom"]
