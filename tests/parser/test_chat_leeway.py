"""What may have been a turn, a readying, a release or leave to roll again is never held against anyone."""

import pytest

from domain.cast import Cast, Character
from tests.chat import DUEL, HIT, MISS, REPLY, accusations, fight_of, fights_of, findings, hp

GRAPPLE = "Остап: /try беру Ганну в захват Успех"
RUN = "Ганна: /me отбегает на 5 метров"


@pytest.mark.parametrize(
    "readying",
    [
        "/me стережёт проход: сунется Ганна — получит",
        "/me приберегает сюрприз для Ганны (основное)",
        "(( стою, ударю как подойдёт ))",
    ],
)
def test_a_readying_in_unknown_words_may_account_for_a_second_blow(readying):
    assert accusations(f"Остап: {readying}", REPLY, MISS, "Остап: /try колю Ганну кинжалом в бок Успех", REPLY) == []


@pytest.mark.parametrize(
    "release",
    [
        "Остап: /me брезгливо отстраняется",
        "Остап: /do Пальцы немеют.",
        "Остап: (( всё, не держу ))",
        "Мастер: Ганна свободна",
        "Остап: Ладно, иди.",
    ],
)
def test_a_hold_may_be_released_in_unknown_words(release):
    assert accusations(GRAPPLE, REPLY, release, RUN) == []


@pytest.mark.parametrize("between", [(), ("Остап: /me крепко держит её в захвате",)])
def test_leaving_a_hold_that_nobody_released_is_a_violation(between):
    assert accusations(GRAPPLE, REPLY, *between, RUN) == ["moves-while-grappled"]


@pytest.mark.parametrize(
    "turn",
    [
        (MISS, "Мастер: кубик упал со стола", HIT),
        (MISS, "GM: that one was cocked", HIT),
        (MISS, "Ганна: (( не считается, го некст трай ))", HIT),
        ("Мастер: Остапу положен приз за отыгрыш", MISS, HIT),
    ],
)
def test_a_second_roll_may_be_invited_in_unknown_words(turn):
    assert accusations(HIT, REPLY, *turn, REPLY) == []


def test_a_gms_telling_of_a_miss_invites_no_second_roll():
    assert accusations(MISS, "Мастер: Меч проходит мимо.", HIT, REPLY) == ["repeated-roll"]


def test_a_turn_that_passes_without_a_word_gives_legendary_actions_back():
    cast = Cast(character=(Character(name="Ганна", legendary_actions=1),))
    lash = "Ганна: /try легендарным действием бью Остапа хвостом Провал"
    third = "Тарас: /try бью Ганну топором Провал"
    fight = fight_of(*DUEL, "Тарас: /roll d20 = 2", MISS, lash, third, lash, MISS, cast=cast)
    assert findings(fight) == []


def test_a_do_that_tells_its_authors_deed_is_that_deed():
    assert accusations(MISS, "Ганна: /do Уходит в глухую защиту.", HIT) == ["missing-disadvantage-roll"]


def test_what_everyone_starts_with_is_no_total():
    fight = fight_of(HIT, "Мастер: (( кидаем инициативу, у всех по 3 хп ))", *DUEL, MISS, REPLY)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 2}, [])


def test_what_each_potion_gives_is_nobodys_hp():
    fight = fight_of(*DUEL, "Ганна: (( в сумке три зелья, по 1 ХП каждое ))", HIT, REPLY)
    assert (hp(fight), findings(fight)) == ({"Остап": 3, "Ганна": 2}, [])


def test_a_gms_return_to_the_true_count_is_no_second_slip():
    assert accusations(HIT, "Мастер: у Ганны 3 хп", REPLY, HIT, "Мастер: у Ганны 1 хп") == ["hp-mismatch"]


def test_a_speed_stated_beside_an_approval_still_binds():
    fight = fight_of("Мастер: (( дуэль одобрена, скорость 6 м ))", *DUEL, "Остап: /me пробегает 12 метров", MISS, REPLY)
    assert findings(fight) == [("move-too-far", "violation", "Остап")]


@pytest.mark.parametrize(
    ("hit", "miss"),
    [("Hit", "Miss"), ("- hit", "- miss"), ("(попал)", "(промах)"), ("| Да", "| Нет"), ("\nBot: Hit!", "\nBot: Miss!")],
)
def test_hit_and_miss_are_outcomes(hit, miss):
    fight = fight_of(*DUEL, f"Остап: /try рублю Ганну мечом {hit}", f"Ганна: /try колю Остапа копьём {miss}")
    assert hp(fight) == {"Остап": 3, "Ганна": 2}


def test_a_cry_at_the_end_of_a_try_is_no_outcome():
    assert hp(fight_of(*DUEL, "Остап: /try рублю Ганну мечом и кричу Да!", REPLY))["Ганна"] == 3


@pytest.mark.parametrize(
    ("name", "struck"), [("R2-D2", "R2-D2"), ("Т-34", "Т-34"), ("Жан-Люк", "Жан-Люка"), ("Д'Арк", "Д'Арка")]
)
def test_a_name_with_digits_or_marks_is_read_whole(name, struck):
    blow = f"Остап: /try рублю {struck} мечом по плечу Успех"
    (voiced,) = fights_of(f"Мастер: {name}, 5 хп", *DUEL, f"Мастер: /roll d20 за {name} = 3", blow, REPLY)
    assert hp(voiced) == {"Остап": 3, "Ганна": 3, name: 4}
    assert hp(fight_of(*DUEL, f"{name}: /roll d20 = 3", blow, REPLY))[name] == 2


def test_a_long_run_labelled_as_the_main_action_is_a_dash():
    assert accusations(MISS, "Ганна: /me пробегает 12 метров (основное действие)", MISS) == []


def test_a_total_that_its_author_corrects_is_dropped():
    assert accusations(HIT, "Ганна: (( у меня 3 хп ))", "Ганна: (( ой, опечатка, у меня 2 хп ))", REPLY) == []


def test_tied_fighters_may_go_in_either_order():
    fight = fight_of("Остап: /roll d20 = 9", "Ганна: /roll d20 = 9", REPLY, MISS, REPLY, MISS)
    assert [rule for rule, _, _ in findings(fight)] == ["unresolved-tie"]


def test_a_bare_word_of_waiting_after_ones_deed_excuses_nobody():
    thrust = "Ганна: /try режу Остапа кинжалом по руке Провал"
    assert accusations(MISS, "Ганна: (( минутку, звонят ))", "Остап: (( жду ))", REPLY, thrust) == ["extra-action"]


def test_a_chore_and_a_wager_on_dice_are_no_fight():
    chore = "Остап: /try отмываю котелок мылом для рук Успех"
    assert not fights_of("Ганна: /me накрывает на стол", chore, *DUEL)


@pytest.mark.parametrize(("call", "left"), [(["Мастер: (( раунд 3 ))"], 3), ([], 2)])
def test_aid_counts_in_a_round_that_the_gm_opens_after_the_last_fall(call, left):
    wound = "Ганна: /try колю Остапа копьём в ногу Успех"
    fall = ("Остап: /try рублю Ганну мечом по шее Успех", "Остап: /do Ганна падает, -2 хп")
    aid = "Остап: /try перевязываю себе ногу Успех"
    fight = fight_of(*DUEL, HIT, wound, *fall, *call, aid, "Мастер: (( бой окончен ))")
    assert hp(fight) == {"Остап": left, "Ганна": 0}


def test_go_ahead_after_ones_own_aside_grants_nothing():
    found = accusations(GRAPPLE, REPLY, RUN, "Ганна: (( brb ))", "Ганна: (( here, go ahead ))")
    assert found == ["moves-while-grappled"]
