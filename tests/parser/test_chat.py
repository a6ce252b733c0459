"""How a chat log is read, seen through the fight that it replays to."""

import pytest

import letopis
from domain.cast import Cast, Character, House
from tests.chat import DUEL, fight_of, fights_of, findings, hp

HIT = "Остап: /try рублю Ганну мечом по плечу Успех"
MISS = "Остап: /try рублю Ганну мечом по плечу Провал"
SECOND_BLOW = "Остап: /try колю её кинжалом в ногу Провал"
REPLY = "Ганна: /try колю Остапа копьём в ногу Провал"


@pytest.mark.parametrize(
    ("blow", "left"),
    [
        ("бью Ганну кулаком", 3),
        ("бью Ганну рукоятью меча в плечо", 3),
        ("рублю Ганну топором", 2),
        ("пускаю в Ганну молнию", 2),
        ("шмякаю Ганну загогулиной", 2),
        ("вонзаю нож Ганне в горло", 1),
        ("заношу меч над головой и рублю Ганну по руке", 2),
    ],
)
def test_a_hit_with_no_figure_costs_its_danger_level(blow, left):
    assert hp(fight_of(*DUEL, f"Остап: /try {blow} Успех", REPLY))["Ганна"] == left


def test_damage_told_by_both_players_counts_once():
    fight = fight_of(*DUEL, HIT, "Остап: /do кровь на рукаве (-1 ХП)", "Ганна: /me шипит (-1 ХП)")
    assert hp(fight)["Ганна"] == 2


def test_an_unnamed_target_is_the_one_who_answers_the_blow():
    fight = fight_of(
        *DUEL, "Тарас: /roll d20 = 2", "Остап: /try рублю его мечом Успех", "Тарас: /me охает, рукав в крови"
    )
    assert hp(fight) == {"Остап": 3, "Ганна": 3, "Тарас": 2}


def test_a_guessed_target_accuses_nobody_of_a_miscount():
    lines = (
        "Тарас: /roll d20 = 2",
        "Остап: /try рублю мечом по плечу Успех",
        "Ганна: (( у меня 3 хп ))",
        "Тарас: (( у меня 2 хп ))",
    )
    assert findings(fight_of(*DUEL, *lines)) == []


@pytest.mark.parametrize(
    "undoing",
    ["Остап: (( ой, отмена, уже бил ))", "ГМ: (( второй удар не считается ))", "ГМ: (( разрешаю второй удар ))"],
)
def test_a_take_back_a_void_or_a_grant_leaves_no_finding(undoing):
    assert findings(fight_of(*DUEL, HIT, SECOND_BLOW, REPLY)) == [("extra-action", "violation", "Остап")]
    assert findings(fight_of(*DUEL, HIT, SECOND_BLOW, undoing, REPLY)) == []


def test_a_voided_hit_deals_nothing():
    fight = fight_of(*DUEL, MISS, REPLY, HIT, "Остап: /do порез (-1 ХП)", "ГМ: (( этот удар не считается ))")
    assert hp(fight)["Ганна"] == 3


def test_a_gm_who_only_totals_up_has_not_waived():
    fight = fight_of(*DUEL, HIT, "Остап: /try колю её кинжалом в ногу Успех", "ГМ: У Ганны 1 ХП.")
    assert findings(fight) == [("extra-action", "violation", "Остап")]


def test_a_gms_miscount_is_reported_and_continued_from():
    fight = fight_of(*DUEL, HIT, "ГМ: У Ганны 1 ХП.", REPLY, "Ганна: (( у меня 1 хп ))")
    assert findings(fight) == [("hp-mismatch", "violation", "ГМ")]
    assert hp(fight)["Ганна"] == 1


@pytest.mark.parametrize(
    "between", ["Ганна: (( пропускаю ход ))", "Ганна: /me молча разглядывает облака", "ГМ: (( раунд 2 ))"]
)
def test_two_blows_are_lawful_with_a_turn_between(between):
    assert findings(fight_of(*DUEL, MISS, "Ганна: /me пригибается", between, SECOND_BLOW)) == []


def test_a_try_with_no_outcome_is_unread_and_nobody_is_accused_across_it():
    fight = fight_of(*DUEL, HIT, "Ганна: /try колю Остапа копьём", "Остап: (( у меня 2 хп ))", SECOND_BLOW)
    assert [one.post for one in fight.unread] == ["4"]
    assert findings(fight) == [("hp-mismatch", "question", "Остап")]


def test_a_roll_that_could_not_be_read_makes_no_initiative_a_question():
    fight = fight_of(*DUEL, "Тарас: а у меня там вроде 4 было", MISS, REPLY, "Тарас: /try рублю Остапа мечом Провал")
    assert findings(fight) == [("no-initiative", "question", "Тарас")]


def test_a_gm_plays_creatures_that_never_post():
    fight = fight_of(
        "ГМ: Из кустов выходит кабан. У кабана 2 ХП.",
        "Остап: /roll d20 = 15",
        "ГМ: /roll d20 за кабана = 3",
        "Остап: /try колю зверя копьём Успех",
        "ГМ: /try Кабан бьёт Остапа клыками Успех",
        "Остап: /try колю его ещё раз Успех",
        "ГМ: Кабан мёртв.",
    )
    assert [(one.name, one.hp, one.life) for one in fight.combatants] == [("Остап", 2, "up"), ("Кабан", 0, "dead")]
    assert findings(fight) == []


def test_chores_and_games_of_dice_are_no_fight():
    assert not fights_of(*DUEL, "Остап: /try рублю топором сухую берёзу Успех", "Ганна: /try режу хлеб Провал")


def test_healing_after_the_last_blow_belongs_to_no_fight():
    fight = fight_of(
        *DUEL,
        "Остап: /try вонзаю меч Ганне в сердце Успех",
        "Остап: /do она падает (-3 ХП)",
        "Остап: /try оказываю Ганне первую помощь Успех",
    )
    assert (hp(fight)["Ганна"], findings(fight)) == (0, [])


def test_new_rolls_of_initiative_begin_a_new_fight():
    assert [hp(fight)["Ганна"] for fight in fights_of(*DUEL, HIT, REPLY, *DUEL, MISS, REPLY)] == [2, 3]


def test_the_cast_file_gives_hp_house_rules_and_disabled_rules():
    cast = Cast(house=House(default_hp=5), character=(Character(name="Ганна", hp=8),), disabled_rules=("extra-action",))
    fight = fight_of(*DUEL, HIT, SECOND_BLOW, cast=cast)
    assert (hp(fight), findings(fight)) == ({"Остап": 5, "Ганна": 7}, [])


def test_a_long_lull_on_a_busy_server_parts_two_scuffles():
    scuffle = "Агата: /try рубит Тихона саблей. Успех\nТихон: /try бьёт Агату топором. Неудача\n"
    talk = "Зевака: хорошая нынче погода\n"
    short, long = (letopis.audit((scuffle + talk * lines + scuffle).encode()).fights for lines in (250, 900))
    assert (len(short), len(long)) == (1, 2)


def test_the_rest_of_a_very_long_line_is_listed_as_unread():
    blows = "Агата: /try рубит Тихона саблей. Успех\nТихон: /try бьёт Агату топором. Неудача\n"
    story = "Мастер: /do " + "Ветер воет. " * 400 + "Агата теряет 1 ХП.\n"
    (fight,) = letopis.audit((blows + story + blows).encode()).fights
    assert [quote.post for quote in fight.unread] == ["3"]
    assert [one.hp for one in fight.combatants] == [3, 1]
