"""Wordings that the lexicon lacks are read by their shape, and a shaky reading accuses nobody."""

import pytest
from msgspec.structs import replace

from domain.cast import Cast
from domain.posts import Mode
from parser.reading import read
from projections.replay import replay
from tests.openclose import ON_A_MAP, SHEETS, deeds_of, fight_of, fights_of, thread_of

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
        "Кидаю два валенка.",
        "Первый выстрел в Филина, второй в Филина.",
        "— Я и не таких валила! Бью Филина дважды",
        "My arm is cooling so I punch him twice.",
        "Выстрелю дважды в Филина.",
        "Открываю: буду стрелять дважды.",
        "Opening. I'll shoot him twice.",
        "Два выстрела. Потом ударю его ещё.",
        "I shoot him twice and go out fighting.",
    ],
)
def test_two_blows_are_read_whatever_their_words(turn):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == ["attack", "attack"]


def test_a_verb_beside_an_ability_just_switched_on_is_no_third_action():
    turn = "Рысь: Активирую Молот и крушу Филина по рёбрам. Потом отхожу на A2."
    assert deeds_of(*ROUND_ONE, turn) == ["Молот", "move A2"]


def test_a_gms_miscount_after_plain_turns_is_a_violation():
    assert levels(*ROUND_ONE, "Мастер: Раунд 1: Рысь 14, Филин 16.") == [("hp-mismatch", "violation")]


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
        "Бью Филина снежком, и ещё раз.",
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


@pytest.mark.parametrize(
    ("turn", "deeds"),
    [
        ("— Получай! *шишку в Филина, жёлудь в Филина*", ["attack", "attack"]),
        ("— Стой! Первым действием Купол. Вторым стреляю.", ["Купол", "attack"]),
        ("Рысь запустила шишкой в Филина и отошла на A2.", ["attack", "move A2"]),
        ("Открываю. Молот 5, камень 2.", ["Молот", "attack"]),
        ("Opening. Молот for 5, then the spoon for 2.", ["Молот", "attack"]),
        ("Кладу ружьё на пень и стреляю в Филина. Один раз.", ["attack"]),
        ("Хватаю его и Молотом вбиваю в пол, 5 урона.\nРаунд 2: Молот, шаг на A2.", ["Молот", "move A2"]),
        ("Бегу: на B3 и через мостик на B4.", ["move B3", "move B4"]),
        ("Opening. Молот needs another round, so I shoot twice.", ["attack", "attack"]),
        ("(( Рысь 14, Филин 14 ))", []),
        ("офф: укрытие спорное же", []),
    ],
)
def test_a_turn_is_told_from_the_words_round_it(turn, deeds):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == deeds


def test_talk_that_passed_for_a_turn_gives_way_to_the_turn_itself():
    fight = fight_of(*ROUND_ONE, "Рысь: (он у меня попляшет)", "Рысь: Открываю: два выстрела.", "Филин: Два выстрела.")
    assert ([one.hp for one in fight.combatants], list(fight.findings)) == ([10, 10], [])


def test_a_third_action_that_the_gm_has_spoken_of_is_a_question():
    lines = (
        *ROUND_ONE,
        "Мастер: Рыси причитается третье действие.",
        "Рысь: Открываю: 1) выстрел 2) выстрел 3) выстрел",
    )
    assert levels(*lines) == [("extra-action", "question")]


@pytest.mark.parametrize(
    ("turn", "rule"),
    [
        ("Рысь применяет способность «Вихрь» на Филина.", "unknown-ability"),
        ("She casts Frost Lance at him for 5.", "unknown-ability"),
        ("Открываю. Молот в Филина, снимаю 7 хп.", "wrong-damage"),
        ("Открываю: шаг на A2, шаг на A1. Бой закончен.", "early-exit"),
    ],
)
def test_a_slip_is_caught_in_other_words(turn, rule):
    assert levels(*ROUND_ONE, f"Рысь: {turn}") == [(rule, "violation")]


@pytest.mark.parametrize(
    "turn", ["Выстрел, потом Купол. Купол съедает обе пули.", "Шаг на B3, уклоняясь от обеих пуль. Выстрел."]
)
def test_a_claim_to_have_stopped_both_blows_is_one_slip(turn):
    assert levels(*ROUND_ONE[:-1], f"Рысь: {turn}") == [("defence-too-slow", "violation")]


@pytest.mark.parametrize(
    ("turn", "deeds"),
    [
        ("Два шага: A2, A1. Поигрываю молотом, но пока не бью.", ["move A2", "move A1"]),
        ("Рысь выстрелила. Потирая задетое камнем колено, она отошла на A2.", ["attack", "move A2"]),
        ("She steps into C2 and fires.\nOOC: round 2, move + ranged attack.", ["move C2", "attack"]),
        ("I shoot him, and shoot again over the top of the shield.", ["attack", "attack"]),
        ("— Держись! раунд 2: два выстрела", ["attack", "attack"]),
    ],
)
def test_story_round_a_turn_adds_nothing_to_it(turn, deeds):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == deeds


def test_a_gm_who_agrees_to_a_takeback_voids_nothing_more():
    lines = ("Рысь: Открываю: два выстрела.", "Рысь: Отменяю ход.", "Мастер: Рысь, пост не считается.")
    assert [one.hp for one in fight_of(*ROUND_ONE, *lines).combatants] == [14, 14]


def test_a_gms_figure_two_blows_above_the_count_is_a_question():
    assert levels(*ROUND_ONE, "Мастер: Раунд 1: Рысь 14, Филин 18.") == [("hp-mismatch", "question")]


def test_totals_that_are_off_by_as_much_each_way_are_questions():
    lines = (*ROUND_ONE, "Мастер: Раунд 1: Рысь 16, Филин 12.", "Рысь: Ошибка, у меня не столько, а 14.")
    assert "violation" not in dict(levels(*lines)).values()


def test_a_shot_from_a_distance_that_the_post_contradicts_is_a_question():
    start = (*SHEETS, "Мастер: Рысь и Филин, между вами 5 клеток.")
    assert levels(*start, "Рысь: Открываю: два выстрела в Филина.") == [("out-of-range", "violation")]
    assert levels(*start, "Рысь: Открываю. Дистанция 4, два выстрела в Филина.") == [("out-of-range", "question")]


def test_a_stray_verb_at_a_party_is_no_fight():
    assert not fights_of(*ON_A_MAP[:1], "Сова: Бью ложкой по чашке. Мне 18 лет!", "Рысь: Стреляю у Совы конфету.")


def test_a_fight_in_a_plain_chat_log_is_read():
    thread = thread_of(*ROUND_ONE)
    spoken = replace(thread, posts=tuple(replace(post, mode=Mode.SPEECH) for post in thread.posts))
    (fight,) = replay(read(spoken, Cast()), Cast()).fights
    assert (fight.rules, [one.hp for one in fight.combatants]) == ("openclose", [14, 14])


@pytest.mark.parametrize(
    ("turn", "deeds"),
    [
        ("OOC: Take cover, both actions, moving to A2.", ["cover A2"]),
        ("I'll move to C2 and shoot him.", ["move C2", "attack"]),
        ("Стреляю в Филина и карабкаюсь на клетку назад.", ["attack", "move"]),
        ("I shoot him once, then waddle back one cell.", ["attack", "move"]),
        ("Еду за ним на C2 и стреляю.", ["move C2", "attack"]),
        ("Рысь запустила в негодяя чашкой и отступила на A2.", ["attack", "move A2"]),
        ("Я тебя ударю дважды.", []),
        ("Открываю. Ох, убью.", []),
        ("В следующем раунде выстрелю дважды.", []),
        ("- Он сам споткнулся. Два раза. *зеваю*", []),
    ],
)
def test_a_deed_is_read_by_its_shape_and_a_threat_is_none(turn, deeds):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == deeds


@pytest.mark.parametrize("total", ["Мастер: Итог: Рысь 12, Филин 14.", "Филин: Рысь 16/18, Филин 14/18."])
def test_a_total_below_the_count_or_against_its_writers_interest_is_a_question(total):
    assert levels(*ROUND_ONE, total) == [("hp-mismatch", "question")]


def test_a_total_below_the_count_that_a_player_corrects_is_a_violation():
    lines = ("Мастер: Итог: Рысь 12, Филин 14.", "Рысь: Мастер, ты обсчитался, должно быть 14.")
    assert levels(*ROUND_ONE, *lines) == [("hp-mismatch", "violation")]


def test_a_thing_that_the_story_describes_is_no_unlisted_ability():
    turn = "Рысь: Открываю. Канарейка, которая умела петь, притихла. Стреляю в Филина."
    assert levels(*ROUND_ONE, turn) == []


def test_an_ability_that_is_described_while_it_cools_is_not_used():
    lines = ("Рысь: Открываю: Молот в Филина, потом выстрел.", "Филин: Закрываю: два выстрела.")
    turn = "Рысь: Молот горячий, ну и пусть. Стреляю в Филина, потом ещё раз."
    assert deeds_of(*ROUND_ONE, *lines, "Филин: Открываю: два выстрела.", turn) == ["attack", "attack"]


@pytest.mark.parametrize(
    ("turn", "deeds"),
    [
        ("Стреляю в Филина навскидку, наношу 2 урона.", ["attack"]),
        ("Стреляю в Филина. Наношу 2 урона.", ["attack"]),
        ("Стреляю в Филина с колена. Один выстрел.", ["attack"]),
        ("Стреляю в Филина с колена. Два выстрела.", ["attack", "attack"]),
        ("Стреляю в Филина. Ещё один выстрел.", ["attack", "attack"]),
        ("Рысь стреляет в Филина, один раз: ремень режет плечо.", ["attack"]),
        ("Туча заслонила луну. Рысь стреляет в Филина.", ["attack"]),
        ("Поднимаю Молот и бью им Филина.", ["Молот"]),
    ],
)
def test_words_about_a_blow_add_no_other_deed(turn, deeds):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == deeds


@pytest.mark.parametrize(
    ("remark", "found"),
    [("Филин мёртв.", [("wrong-life-state", "violation")]), ("Сталкиваю его с обрыва. Филин мёртв.", [])],
)
def test_a_death_claimed_after_the_gms_last_word_is_judged_unless_a_deed_may_precede_it(remark, found):
    sheets = (SHEETS[0], "Филин: Филин, 4 хп. Способностей нет.")
    ending = "Мастер: Филин 0, Рысь 14. Бой окончен."
    turns = ("Рысь: Открываю: два выстрела в Филина.", "Филин: Закрываю: два выстрела в Рысь.")
    assert levels(*sheets, *turns, ending, f"Рысь: {remark}") == found


@pytest.mark.parametrize(
    "turn",
    [
        "Раунд 2. — Поздно каяться, Кузьмич, поздно! Стреляю в Филина два раза.",
        "I'd love to use Молот but it can wait. I fire two shots at him.",
        "Открываю второй раунд двумя выстрелами в Филина.",
    ],
)
def test_speech_wishes_and_a_rounds_number_leave_two_blows_as_they_are(turn):
    assert deeds_of(*ROUND_ONE, f"Рысь: {turn}") == ["attack", "attack"]


def test_words_after_an_unused_action_are_no_second_blow():
    turn = "Рысь: OOC: Round 2. One shot at Филин. Not using my other action, she's sulking."
    assert deeds_of(*ROUND_ONE, turn) == ["attack"]


def test_a_time_of_day_is_no_total():
    assert levels(*ROUND_ONE, "Рысь: мне на поезд в семь") == []


def test_a_book_opened_at_some_page_opens_no_round():
    assert not fights_of(SHEETS[0], "Сова: Бью ложкой по стакану.", "Рысь: Открываю на объявлениях и читаю.")


def test_a_gm_who_ends_the_fight_closes_its_unanswered_round():
    lines = (*ROUND_ONE, "Рысь: Открываю: два выстрела в Филина.", "Мастер: Рысь 14/18, Филин 10/18. Бой окончен.")
    assert {one.name: one.hp for one in fight_of(*lines).combatants} == {"Рысь": 14, "Филин": 10}
