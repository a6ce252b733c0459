"""Fights under systems of their own, and rolls that only look real."""

from domain.posts import Post, Roll, Thread
from parser.imitations import with_only_imitations_unverified
from tests.chat import DUEL, fight_of, fights_of, findings, hp

PERCENTILE = (
    "Ведущий: У Остапа 30 хп, у Ганны 24 хп. Бьём по d100.",
    "Остап: рублю Ганну саблей по плечу, 1d100 = 31",
    "Ведущий: Ганна теряет 9 хп.",
    "Ганна: колю Остапа в бедро, 1d100 = 12",
    "Ведущий: Остап 19/30.",
)


def test_a_fight_under_another_system_keeps_its_stated_hp_and_fits_no_rulebook():
    fight = fight_of(*PERCENTILE, "Остап: бью Ганну снова, 1d100 = 88", "Остап: и ещё раз бью Ганну, 1d100 = 90")
    assert (fight.rules, hp(fight), findings(fight)) == (None, {"Остап": 19, "Ганна": 15}, [])


def test_its_rolls_are_still_checked():
    fight = fight_of(*PERCENTILE, "Остап: бью Ганну снова, 2d6 (5, 9) = 14")
    assert findings(fight) == [("roll-arithmetic", "violation", "Остап")]


def test_a_table_where_everyone_rolls_to_dodge_is_not_judged_by_the_try_rulebook():
    exchange = (
        "Остап: /try рублю Ганну мечом по руке Успех",
        "Ганна: /try уворачиваюсь Провал",
        "Ганна: /try колю Остапа копьём в ногу Успех",
        "Остап: /try парирую Успех",
    )
    fight = fight_of(*DUEL, *exchange, *exchange)
    assert (fight.rules, findings(fight)) == (None, [])


def test_a_game_of_dice_for_coins_is_no_fight():
    assert not fights_of("Остап: кидаю, 2d6 = 9", "Ганна: бью стаканом по столу, 2d6 = 4", "Ведущий: Ганна теряет 2.")


def provenance(*rolls):
    posts = tuple(Post(id=str(at), author="Остап", text="", rolls=(roll,)) for at, roll in enumerate(rolls))
    thread = with_only_imitations_unverified(Thread(key="k", reader="r", posts=posts, marks_rolls=True))
    return thread.posts[-1].rolls[0].verified


def test_a_typed_roll_is_an_imitation_only_if_it_is_new_and_real_ones_of_its_kind_are_marked():
    real = Roll(expression="1d20", total=13, faces=(13,), verified=True)
    assert provenance(real, Roll(expression="1d20", total=18, verified=False)) is False
    assert provenance(real, Roll(expression="1d20+4", total=17, faces=(13,), verified=False)) is None
    assert provenance(real, Roll(expression="try", success=True, verified=False)) is None


def test_a_gm_may_count_with_a_name_and_a_number_alone():
    fight = fight_of(
        *PERCENTILE, "Ведущий: Тролль 9.", "Остап: бью тролля по лапе, 1d100 = 8", "Ведущий: Тролль 4, Ганна 12."
    )
    assert hp(fight) == {"Остап": 19, "Ганна": 12, "Тролль": 4}


def test_a_bare_figure_above_the_maximum_is_some_other_score():
    fight = fight_of(*PERCENTILE, "Ганна: /me тратит удачу, 70 -> 65", "Остап: бью Ганну снова, 1d100 = 88")
    assert hp(fight)["Ганна"] == 15


def test_a_shooting_match_is_no_fight_unless_someone_is_hurt():
    shots = [f"{name}: /try стреляю из лука Успех" for name in ("Остап", "Ганна")] * 2
    opening = (*DUEL, "Остап: (( конкурс лучников, мишень у сарая ))")
    assert not fights_of(*opening, *shots)
    assert fights_of(*opening, *shots, "Остап: do стрела входит мне в плечо (-1 ХП)")


def test_boasts_beside_skill_checks_are_no_fight():
    assert not fights_of(
        "Остап: я его ударил на 9 хп, честное слово. Убеждение 1d20 = 15",
        "Ганна: а я рубанула на 12 хп. Обман 1d20 = 4",
    )
