"""Wordings that the lexicon lacks are read by their shape, and a shaky reading accuses nobody."""

import pytest

from tests.openclose import ON_A_MAP, deeds_of, fight_of, fights_of

ROUND_ONE = (*ON_A_MAP, "Филин: Открываю: два выстрела в Рысь.", "Рысь: Закрываю: два выстрела в Филина.")


def levels(*lines):
    return [(finding.rule, finding.level.value) for finding in fight_of(*lines).findings]


@pytest.mark.parametrize(
    "turn",
    [
        "Две шишки в Филина.",
        "Дважды потчую Филина кочерыжкой.",
        "Стреляю в Филина, а вторым действием повторяю.",
        "Швыряю в Филина ведро, потом табуретку.",
        "Рысь дважды атакует Филина.",
        "Запускаю в Филина гайку. Вторым действием стреляю.",
        "Я бы ударила Молотом, но он не готов. Два выстрела.",
        "Д1: выстрел. Д2: выстрел.",
        "а) выстрел б) выстрел",
        "Открываю: базовая дальняя, базовая дальняя.",
        "Открываю: две обычные по Филину.",
        "Оба действия — стрелять.",
        "Два выстрела. КД: Молот 2, Купол 0.",
        "Два выстрела. (Молот: ещё 1 раунд)",
        "I lob two acorns at him.",
        "I shoot him twice and go out fighting.",
    ],
)
def test_two_blows_are_read_whatever_their_words(turn):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == ["attack", "attack"]


def test_a_verb_beside_an_ability_just_switched_on_is_no_third_action():
    turn = "Рысь: Активирую Молот и крушу Филина по рёбрам. Потом отхожу на A2."
    assert deeds_of(*ROUND_ONE, turn) == ["Молот", "move A2"]


def test_a_gms_miscount_after_plain_turns_is_a_violation():
    assert levels(*ROUND_ONE, "Мастер: Раунд 1: Рысь 14, Филин 12.") == [("hp-mismatch", "violation")]


def test_the_same_miscount_after_words_that_were_not_read_is_a_question():
    closing = "Рысь: Дважды стреляю в Филина и напоследок чудачу."
    assert levels(*ROUND_ONE[:-1], closing, "Мастер: Раунд 1: Рысь 14, Филин 12.") == [("hp-mismatch", "question")]


def test_a_slip_that_one_fighter_makes_every_round_is_a_question():
    first = "Филин: Открываю: 1) выстрел 2) выстрел 3) выстрел"
    answer = ("Рысь: Закрываю: два выстрела.", "Рысь: Открываю: два выстрела.")
    assert levels(*ON_A_MAP, first, *answer) == [("extra-action", "violation")]
    again = first.replace("Открываю", "Закрываю")
    assert levels(*ON_A_MAP, first, *answer, again) == [("extra-action", "question")] * 2


def test_a_gms_summary_ends_a_round_whose_last_turn_was_not_understood():
    lines = (*ROUND_ONE[:-1], "Рысь: Рысь колобродит вокруг Филина.", "Мастер: Раунд 1: Рысь 14, Филин 14.")
    fight = fight_of(*lines, "Рысь: Два выстрела.", "Филин: Два выстрела.")
    assert (fight.rounds, list(fight.findings)) == (2, [])


def test_a_post_that_names_the_rules_starts_no_fight():
    assert not fights_of("Сова: Открытие/закрытие, 18 хп, 2 действия, выстрел на 4 клетки.", "Рысь: Иду гулять, 18 хп.")


def test_a_gm_brings_in_a_character_in_the_middle_of_a_sentence():
    lines = (ON_A_MAP[0], "Мастер: У ворот дремлет Сторож, у него 10 хп.", "Рысь: Открываю: два выстрела в Сторожа.")
    fight = fight_of(*lines, "Мастер: Сторож закрывает: два выстрела в Рысь.")
    assert {one.name: one.hp for one in fight.combatants} == {"Рысь": 14, "Сторож": 6}


@pytest.mark.parametrize(
    "turn",
    [
        "Два выстрела. Первый выстрел в ногу, второй выстрел в руку.",
        "Жму на спуск, стреляю. Потом ещё выстрел.",
        "Отступаю на шаг от боли и дважды стреляю.",
        "I step to C2 and fire, hitting him in the arm.",
        "I throw a knife, then throw a second knife.",
    ],
)
def test_colour_round_two_lawful_actions_is_no_violation(turn):
    assert "violation" not in dict(levels(*ROUND_ONE, f"Рысь: {turn}")).values()


def test_an_unknown_verb_with_a_cell_is_a_move():
    assert deeds_of(*ROUND_ONE, "Рысь: Открываю. Просачиваюсь в C2, стреляю.") == ["move C2", "attack"]


def test_an_ability_that_is_only_spoken_of_while_it_cools_accuses_nobody():
    lines = (*ROUND_ONE[:-1], "Рысь: Закрываю: Молот в Филина, выстрел.", "Рысь: Молот пока дремлет. Стреляю.")
    assert ("on-cooldown", "violation") not in levels(*lines)
