"""A word that the lexicon lacks, or one used in its everyday sense, ends in a question at most."""

import pytest

from tests.chat import DUEL, HIT, MISS, REPLY, accusations, fight_of, findings, hp


@pytest.mark.parametrize(
    "turn",
    [
        ("Ганна: /try с отменной реакцией колю Остапа копьём Провал",),
        ("Ганна: /try колю Остапа, пользуясь его медленной реакцией Провал",),
        ("Ганна: /try колю Остапа в свободное место между пластин Провал",),
        ("Ганна: /me отшатывается", "Ганна: /me хвастается реакцией кошки", REPLY),
        ("Ганна: /me отшатывается", "Ганна: /me reacts with a sneer", REPLY),
        ("Ганна: (( ну и реакция у тебя ))", REPLY),
    ],
)
def test_a_label_word_in_the_story_is_no_label(turn):
    assert findings(fight_of(*DUEL, MISS, *turn, MISS, *turn, MISS)) == []


@pytest.mark.parametrize(
    "remark",
    [
        "вчера в доте с 1 хп ушла",
        "у меня в скайриме 250 хп",
        "у меня в другой игре 1 хп осталось",
        "в пятницу босс снял мне 2 хп одним ударом",
        "my other character has 1 hp",
    ],
)
def test_hp_in_another_game_is_not_this_fights(remark):
    fight = fight_of(*DUEL, HIT, f"Ганна: (( {remark} ))", REPLY, MISS)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 2}, [])


@pytest.mark.parametrize(
    "answer",
    [
        "отбивает себе пальцы о древко",
        "отбила пальцы, выронив копьё",
        "уклоняется от ответа и молча бледнеет",
        "парирует: «Это всё, что ты можешь?»",
        "проходит мимо стола и опирается на стену",
    ],
)
def test_a_verb_of_defence_used_of_something_else_denies_no_hit(answer):
    assert accusations(HIT, f"Ганна: /me {answer}", REPLY) == []


@pytest.mark.parametrize(
    "told",
    [
        (HIT, "Ганна: /me молчит", "Остап: /me ещё глубже вонзает меч ей в плечо (-1 ХП)"),
        ("Остап: /me рубит Ганну по плечу (-1 ХП если попаду)", "Ганна: /me молчит", HIT),
        (HIT, "Мастер: Ганна недосчитывается 1 ХП"),
    ],
)
def test_a_blow_told_twice_counts_once(told):
    fight = fight_of(*DUEL, *told, REPLY, MISS)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 2}, [])


@pytest.mark.parametrize(
    "lines",
    [
        (MISS, "Ганна: /me отшатывается, потом лезет в сумку и долго роется", MISS, REPLY),
        (MISS, "Остап: /me даёт стрекача", REPLY, REPLY, MISS),
        (MISS, "Мастер: (( Остап, у тебя лагнуло, давай-ка по второму кругу ))", MISS, REPLY),
        (HIT, "Ганна: /me жуёт подорожник", "Ганна: (( у меня снова 3 хп ))", MISS, REPLY),
        (HIT, "Ганна: /try выставляю навстречу мечу котелок Провал", REPLY, MISS),
    ],
)
def test_a_deed_in_unknown_words_accuses_nobody(lines):
    assert accusations(*lines) == []


@pytest.mark.parametrize(
    "before",
    [
        ("/me между нами 10 метров, пробегаю 6",),
        ("/me идёт вдоль стены длиной 20 метров",),
        ("/me runs 5 m toward the gate 15 m away",),
        ("/me пробегает 6 метров", "/me рывком (бонусное) ещё 3 метра, всего 9"),
        ("/me ломает её глухую защиту натиском",),
        ("/me встаёт на защиту сестры",),
        ("/me vows to defend his honour",),
        ("/try выдернуть меч из столба Успех",),
    ],
)
def test_scenery_and_colour_spend_nothing_of_a_turn(before):
    assert accusations(*(f"Остап: {line}" for line in before), MISS, REPLY) == []


def test_a_price_written_before_the_roll_is_only_a_stake():
    fight = fight_of(*DUEL, "Остап: /try рублю Ганну по шее (2 урона) Провал", REPLY)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 3}, [])


@pytest.mark.parametrize("said", ["Ганна: (( на 0 хп я сдамся ))", "Мастер: Остап выбивает из Ганны 1 ХП."])
def test_a_figure_that_may_be_no_total_accuses_nobody(said):
    assert accusations(HIT, said, REPLY) == []


@pytest.mark.parametrize(
    "aside", ["отмена, пиццу не привезут", "второй раунд уже, ого", "у меня опять провал в памяти"]
)
def test_small_talk_in_the_words_of_the_game_changes_nothing(aside):
    fight = fight_of(*DUEL, HIT, f"Остап: (( {aside} ))", REPLY, MISS)
    assert (hp(fight), findings(fight), fight.rounds) == ({"Остап": 3, "Ганна": 2}, [], 2)


def test_a_blow_called_readied_is_doubted_where_no_readying_was_read():
    readied = "Ганна: /try подготовленный укол в Остапа Провал"
    assert accusations(MISS, readied, REPLY, MISS) == []
