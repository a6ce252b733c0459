"""Lawful play accuses nobody in whatever words it is told, and its unlawful twin is still caught."""

import pytest

from tests.chat import DUEL, HIT, MISS, REPLY, accusations, fight_of, fights_of, findings, hp

RUN = "Остап: /me бежит к Ганне 5 блоков"


@pytest.mark.parametrize(
    "answer",
    [
        "/me пытается уклониться, но клинок достаёт до плеча",
        "/me хотела отбить, да куда там",
        "/me почти уворачивается",
        "/me парирует, но лезвие соскальзывает на предплечье",
        "/me подставляет щит, но меч проходит мимо щита",
        "/me блокирует с опозданием",
        "/me срывается на крик",
        "/me чуть не теряет сознание",
        "/try удержаться на ногах Успех",
        "/try не выронить копьё Успех",
        "(( из 3 хп осталось 2 ))",
        "(( потеряла 1 из 3 хп ))",
        "(( начинала с 3 хп ))",
        "(( с меня 1 хп ))",
        "/me уклониться не смогла",
        "/me принимает клинок плечом",
        "/me fails to dodge",
    ],
)
def test_a_target_who_accepts_the_hit_is_not_accused(answer):
    lines = (HIT, f"Ганна: {answer}", REPLY, MISS)
    assert accusations(*lines) == []
    assert hp(fight_of(*DUEL, *lines)) == {"Остап": 3, "Ганна": 2}


@pytest.mark.parametrize("answer", ["легко уворачивается", "пригибается, и лезвие проходит над головой"])
def test_a_hit_told_as_a_miss_is_caught(answer):
    assert accusations(HIT, f"Ганна: /me {answer}", REPLY) == ["ignored-hit"]


@pytest.mark.parametrize("dodge", ["подставляю древко под удар", "успеваю убрать плечо"])
def test_a_roll_against_a_blow_is_a_dodge_and_no_attack(dodge):
    assert accusations(HIT, f"Ганна: /try {dodge} Успех", REPLY) == ["dodge-roll"]


@pytest.mark.parametrize(
    "colour",
    [
        "/me встаёт в защитную стойку, ожидая ответа",
        "/me готовит следующий удар",
        "/me вспоминает, как бежал 20 метров от стражи",
        "/me пробегает 4 блока (осталось 2)",
        "/try вытащить застрявший меч Успех",
        "(( эх, а мог снять 1 хп ))",
        "(( попал бы - минус 1 хп ))",
        "(( на улице -5 ))",
        "(( надо ещё 2 урона ))",
        "(( ещё два удара и у тебя 0 хп ))",
    ],
)
def test_colour_after_a_miss_is_no_slip_and_costs_nothing(colour):
    lines = (MISS, f"Остап: {colour}", REPLY)
    assert accusations(*lines) == []
    assert hp(fight_of(*DUEL, *lines)) == {"Остап": 3, "Ганна": 3}


def test_a_defence_declared_after_a_blow_is_an_extra_action():
    assert accusations(MISS, "Остап: /me уходит в защиту", REPLY) == ["extra-action"]


@pytest.mark.parametrize("said", ["Остап попадает, Ганне остаётся 2 ХП.", "Остап попал, у неё 2 ХП."])
def test_a_total_after_a_hit_is_the_targets_though_the_attacker_heads_the_sentence(said):
    fight = fight_of(*DUEL, HIT, f"Мастер: {said}", REPLY)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 2}, [])


@pytest.mark.parametrize(
    "between",
    ["Мастер: (( бот заглючил, кинь заново ))", "Ганна: (( я афк, бей ещё ))", "Мастер: Ганна отошла, её ход сгорает."],
)
def test_a_second_attempt_that_the_table_calls_for_is_lawful(between):
    assert accusations(MISS, between, HIT, REPLY) == []


def test_a_line_sent_twice_counts_once():
    assert accusations(MISS, MISS, "Остап: (( сорри, задвоилось ))", REPLY) == []
    assert accusations(MISS, MISS, REPLY) == ["repeated-roll"]


def test_a_run_looked_back_on_is_not_run_again():
    assert accusations(RUN, "Остап: /try пробежав 5 блоков, рублю её мечом Успех", REPLY) == []
    assert accusations(RUN, "Остап: /me бежит ещё 5 блоков", HIT, REPLY) == ["move-too-far"]


def test_one_who_is_held_may_strain_to_leave():
    held = ("Остап: /try беру Ганну в захват Успех", "Ганна: /me хрипит")
    assert accusations(*held, "Ганна: /me пытается отойти на 2 блока", REPLY) == []
    assert accusations(*held, "Ганна: /me отходит на 2 блока", REPLY) == ["moves-while-grappled"]


def test_a_bayonet_is_a_melee_weapon():
    leaves = (MISS, "Ганна: /me отбегает на 5 блоков")
    assert accusations(*leaves, "Остап: /try спровоцированная атака штыком винтовки Провал") == []
    assert accusations(*leaves, "Остап: /try спровоцированная атака из винтовки Провал") == ["unprovoked-attack"]


def test_a_distance_in_blocks_is_no_block():
    assert accusations(HIT, "Ганна: /try ковыляю 5 блоков и шмякаю его Провал", MISS) == []


def test_a_priced_blow_in_unknown_words_needs_a_roll():
    assert accusations(MISS, REPLY, "Остап: /me чикает её по руке (-1 ХП)", REPLY) == ["damage-without-roll"]


@pytest.mark.parametrize(
    "seen", ["смотрит, как Остап пробегает 5 метров", "watches Остап run 5 m", "is ready to strike when his turn comes"]
)
def test_an_onlooker_takes_no_turn(seen):
    third = "Тарас: /try бью Остапа топором Провал"
    assert accusations("Тарас: /roll d20 = 2", MISS, f"Тарас: /me {seen}", REPLY, third) == []


def test_a_blow_at_a_defender_is_not_the_second_roll_of_the_blow_before():
    blow = "Остап: /try рублю Ганну с помехой Успех, Успех"
    assert accusations(MISS, "Ганна: /me уходит в защиту", blow, REPLY) == []


@pytest.mark.parametrize(
    "parting", [("Ганна: /try рвусь на свободу Успех",), (REPLY, "Остап: /me разжимает объятия", MISS)]
)
def test_a_hold_ends_in_whatever_words(parting):
    assert accusations("Остап: /try беру Ганну в захват Успех", *parting, "Ганна: /me отбегает на 4 метра") == []


@pytest.mark.parametrize(
    ("blow", "left"),
    [("глядя ей в глаза, режу по руке", 2), ("упираюсь ногой в борт и рублю Ганну", 2), ("бью Ганну в нос", 3)],
)
def test_a_blows_price_comes_from_its_own_words(blow, left):
    assert hp(fight_of(*DUEL, f"Остап: /try {blow} Успех", REPLY))["Ганна"] == left


@pytest.mark.parametrize(
    "blow",
    [
        "рублю Ганну с колена",
        "с колена тычу в Ганну ножом",
        "backhands her with the drain auger",
        "sticks her with a bradawl",
    ],
)
def test_a_blow_is_harmless_only_where_its_means_is_known_to_be(blow):
    fight = fight_of(*DUEL, f"Остап: /try {blow} Успех", "Ганна: (( у меня 2 хп ))", REPLY)
    assert (hp(fight)["Ганна"], findings(fight)) == (2, [])


def test_dice_for_a_chore_and_a_fist_on_a_thing_are_no_fight():
    assert not fights_of(*DUEL, "Остап: /try бьёт кулаком по заевшему приёмнику Успех")
