"""D&D 5e in prose and rolls, seen through the fight that it replays to."""

import pytest

from domain.cast import Cast
from domain.posts import Post, Thread
from ingest.rolls import find_rolls
from parser.reading import read
from projections.replay import replay
from tests.chat import findings, hp

OPENING = (
    ("Мастер", "Кобольд 1, Кобольд 2: КД 12, по 14 хп\nОстап, воин 1: КД 16, 12/12\nГанна, жрица 1: КД 14, 9/9"),
    ("Мастер", "Инициатива: Остап 17, Кобольд 1 — 12, Ганна 8, Кобольд 2 — 3. Раунд 1."),
)
HIT = ("Остап", "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7")


def fights_of(*said, opening=OPENING):
    posts = tuple(
        Post(id=str(number), author=author, text=text, rolls=find_rolls(text))
        for number, (author, text) in enumerate((*opening, *said), 1)
    )
    return replay(read(Thread(key="k", reader="forum", posts=posts), Cast()), Cast()).fights


def fight_of(*said):
    (fight,) = fights_of(*said)
    return fight


def test_stat_lines_give_the_fighters_and_their_order():
    fight = fight_of(HIT)
    assert (fight.rules, fight.initiative) == ("dnd5e", ("Остап", "Кобольд 1", "Ганна", "Кобольд 2"))
    assert hp(fight) == {"Кобольд 1": 7, "Кобольд 2": 14, "Остап": 12, "Ганна": 9}


def test_damage_rolled_with_a_miss_declares_nothing():
    fight = fight_of(("Остап", "Рублю первого. Меч: 1к20+5 = 8, урон 1к8+3 = 11"))
    assert (hp(fight)["Кобольд 1"], findings(fight)) == (14, [])


def test_a_blow_that_the_gm_retells_counts_once():
    fight = fight_of(HIT, ("Мастер", "Попал, Кобольд 1 получает 7 урона."))
    assert (hp(fight)["Кобольд 1"], findings(fight)) == (7, [])


def test_a_miscount_is_a_violation_unless_one_blow_more_or_less_would_explain_it():
    assert findings(fight_of(HIT, ("Мастер", "Кобольд 1 9/14"))) == [("hp-mismatch", "violation", "Мастер")]
    assert findings(fight_of(HIT, ("Мастер", "Кобольд 1 14/14"))) == [("hp-mismatch", "question", "Мастер")]


@pytest.mark.parametrize(("save", "left"), [(15, 9), (4, 4)])
def test_a_save_in_a_later_post_decides_a_spells_damage(save, left):
    spell = ("Ганна", "Огненные ладони на второго, Сл 13. Урон: 3к6 = 10")
    fight = fight_of(HIT, spell, ("Мастер", f"Кобольд 2, спасбросок Ловкости: 1к20+2 = {save}"))
    assert hp(fight)["Кобольд 2"] == left


def test_a_second_attack_is_proved_only_by_a_class_and_level():
    twice = ("Остап", f"{HIT[1]}\nВторая атака: 1к20+5 = 9")
    assert findings(fight_of(twice)) == [("extra-attack", "violation", "Остап")]
    classless = [(author, text.replace(", воин 1", "")) for author, text in OPENING]
    assert findings(fights_of(twice, opening=classless)[0]) == [("extra-attack", "question", "Остап")]


def test_posting_ahead_is_lawful():
    assert findings(fight_of(("Ганна", "Бью второго. Булава: 1к20+3 = 14, урон 1к6+1 = 4"), HIT)) == []


def test_a_slip_made_turn_after_turn_is_only_asked_about():
    twice = ("Остап", "Рублю первого. Меч: 1к20+5 = 7\nВторая атака: 1к20+5 = 8")
    rounds = [post for number in (2, 3, 4) for post in (twice, ("Мастер", f"Раунд {number}."))]
    assert {level for _, level, _ in findings(fight_of(*rounds))} == {"question"}


def test_pathfinder_is_not_judged_as_fifth_edition():
    talk = ("Остап", "Full attack on the flat-footed one, CMB +4.")
    assert [fight.rules for fight in fights_of(HIT, talk, HIT)] in ([], [None])
