"""The many ways in which a D&D table writes the same thing: lawful play is never accused, and slips are still seen."""

import pytest

from domain.cast import Cast
from domain.events import FightBegan
from domain.posts import Post, Thread
from ingest.dice_lines import dice_line
from ingest.rolls import find_rolls
from parser.reading import read
from tests.chat import findings, hp
from tests.parser.test_dnd import HIT, OPENING, fight_of, fights_of

MISS = ("Остап", "Рублю первого. Меч: 1к20+5 = 8")
BITE = ("Мастер", "Кобольд 1 кусает Остапа: 1к20+4 = 18, урон 1к4+2 = 6")
ENGLISH = (
    ("GM", "A cave troll (AC 15, 60 hp) wakes. Order: Ada, Troll. Round 1"),
    ("Ada", "Ada, rogue 5, AC 14, HP 30/30"),
)
STAB = ("Ada", "Rapier at the troll 1d20+6 = 18, damage 1d8+3 = 7")
SMASH = ("GM", "The troll smashes Ada: 1d20+6 = 19, damage 2d6+4 = 12")


def in_english(*said):
    (fight,) = fights_of(*said, opening=ENGLISH)
    return fight


def accused(fight):
    return [rule for rule, level, _ in findings(fight) if level == "violation"]


@pytest.mark.parametrize(
    "turn",
    [
        "Меч: 1к20+5 = 8\nПо лежачему: 1к20+5 = 16, урон 1к8+3 = 7",
        "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7\nМанёвр гладиатора, меч: 1к20+5 = 9",
        "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7. Ловким действием Отход.",
        "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7. Рывок не беру, действие занято.",
        "Действием *хватаю меч и рублю первого* 1к20+5 = 16, урон 1к8+3 = 7",
        "Колю первого кинжалом, бонусным добавляю левой\nправая 1к20+5 = 8\nлевая 1к20+5 = 9",
    ],
)
def test_a_turn_that_may_be_lawful_is_not_accused(turn):
    assert accused(fight_of(("Остап", turn))) == []


@pytest.mark.parametrize(
    "turn",
    [
        "Rapier at the troll 1d20+6 = 14. Ugh, just short of a hit.",
        "Rapier at the troll 1d20+6 = 18, damage 1d8+3 = 7. Cunning Action: Hide, Stealth 1d20+7 = 20",
        "Rapier at the troll 1d20+6 = 18, damage 1d8+3 = 7. Next time I am really hoping to get a crit.",
        "Reaction.\nOpportunity attack: 1d20+6 = 18, damage 1d8+3 = 7",
    ],
)
def test_talk_around_a_roll_is_no_second_deed_or_call(turn):
    assert findings(in_english(("Ada", turn))) == []


@pytest.mark.parametrize("condition", ["отравлен", "ослеплён", "опутан"])
def test_a_hindered_attacker_owes_a_second_die(condition):
    told = ("Мастер", f"Остап {condition}.")
    assert accused(fight_of(told, HIT)) == ["wrong-roll-mode"]
    assert accused(fight_of(told, ("Остап", "Рублю первого с помехой. Меч: 2к20kl1+5 = (12, 15)+5 = 17"))) == []
    assert accused(fight_of(told, ("Остап", "Спасбросок Телосложения: 1к20+3 = 19"), HIT)) == []


def test_a_hindrance_that_is_only_threatened_or_long_past_proves_nothing():
    assert findings(fight_of(("Мастер", "Спасбросок, или Остап отравлен."), HIT)) == []
    later = fight_of(("Мастер", "Остап отравлен."), MISS, BITE, ("Мастер", "Раунд 2."), HIT)
    assert findings(later) == [("wrong-roll-mode", "question", "Остап")]


@pytest.mark.parametrize(("words", "found"), [("Первого не вижу", ["wrong-roll-mode"]), ("Не вижу смысла ждать", [])])
def test_an_unseen_target_calls_for_disadvantage(words, found):
    assert accused(fight_of(("Остап", f"{words}, рублю первого мечом 1к20+5 = 16, урон 1к8+3 = 7"))) == found


@pytest.mark.parametrize(("feet", "found"), [(60, []), (100, ["wrong-roll-mode"])])
def test_a_shot_past_normal_range_calls_for_disadvantage(feet, found):
    shot = ("Остап", f"Короткий лук по первому со {feet} футов: 1к20+5 = 16, урон 1к6+3 = 7")
    assert accused(fight_of(shot)) == found


@pytest.mark.parametrize(("amount", "found"), [(4, []), (7, ["wrong-damage"])])
def test_an_unarmed_strike_deals_one_and_strength(amount, found):
    assert accused(fight_of(("Остап", f"Бью первого кулаком: 1к20+5 = 11+5 = 16, попал, {amount} урона"))) == found


@pytest.mark.parametrize("again", ["Да ну, ещё раз. 1к20+5 = 17", "Этот же удар: 1к20+5 = 17"])
def test_a_miss_rolled_anew_is_a_repeated_roll(again):
    assert accused(fight_of(MISS, ("Остап", again))) == ["repeated-roll"]


def test_a_named_feature_spends_the_reaction():
    dodge = ("Ada", "Uncanny Dodge on the club, I take 6. 24/30")
    swipe = ("Ada", "Opportunity attack: 1d20+6 = 9")
    assert accused(in_english(STAB, SMASH, dodge, swipe)) == ["extra-reaction"]


def test_damage_rolled_after_two_attacks_goes_to_the_one_that_hit():
    bites = ("Мастер", "Кобольд 1 дважды кусает Остапа: 1к20+4 = 18 и 1к20+4 = 6. Урон 1к4+2 = 5")
    assert hp(fight_of(HIT, bites))["Остап"] == 7


def test_the_digits_of_a_formula_are_no_damage():
    fight = in_english(STAB, ("GM", "The troll hits Ada next time for 2d20kh1+5 claw"))
    assert (hp(fight)["Ada"], findings(fight)) == (30, [])


def test_a_bare_d20_answers_the_gms_call_for_a_save():
    asked = ("Мастер", "Кобольд 2 плюёт кислотой. Остап, Сл 12.")
    assert findings(fight_of(asked, ("Остап", "1к20+2 = 14"), HIT)) == []


def test_a_die_that_lessens_a_blow_deals_nothing():
    fight = in_english(STAB, SMASH, ("Ada", "Parry, 1d8+3 = 5. I take 7, 23/30"))
    assert (hp(fight), findings(fight)) == ({"Troll": 53, "Ada": 23}, [])


def test_no_successes_is_a_count_of_none():
    fall = ("Мастер", "Кобольд 1 кусает Ганну: 1к20+4 = 18, урон 2к6+2 = 9. Ганна 0/9.")
    save = ("Ганна", "Спасбросок от смерти: 1к20 = 6. Один провал, успехов нет.")
    assert findings(fight_of(HIT, fall, save)) == []


def test_a_second_ac_on_the_sheet_makes_a_call_a_question():
    opening = [(author, text.replace("КД 14,", "КД 14 (17 под чарами),")) for author, text in OPENING]
    (fight,) = fights_of(HIT, ("Мастер", "Кобольд 1 кусает Ганну: 1к20+4 = 15, мимо."), opening=opening)
    assert findings(fight) == [("wrong-hit", "question", "Мастер")]


@pytest.mark.parametrize(
    ("scene", "names"),
    [
        ("Из норы лезет барсук. У него КД 12 и 20 хитов.", {"Барсук"}),
        ("У ворот стоит Привратник (КД 12, 20 хп), а на стене сидит Лучник (КД 11, 9 хп).", {"Привратник", "Лучник"}),
        ("огр кд 11 хп 59, волк кд 13 хп 11", {"Огр", "Волк"}),
        ("Орк А, Орк Б: КД 13, по 15 хп", {"Орк А", "Орк Б"}),
    ],
)
def test_creatures_are_found_however_they_come_on(scene, names):
    opening = (("Мастер", scene), ("Остап", "Остап, воин 1, КД 16, 12/12"))
    (fight,) = fights_of(("Остап", "Бью мечом: 1к20+5 = 16, урон 1к8+3 = 7"), opening=opening)
    assert set(hp(fight)) == {*names, "Остап"}


@pytest.mark.parametrize("asked", ["1d20+2 инициатива", "3d4+3", "1d20-1"])
def test_the_modifier_of_a_roll_that_is_asked_for_is_not_its_result(asked):
    assert dice_line(asked, announced=True) == ()


def test_damage_belongs_to_the_attack_on_its_own_line():
    turn = "Shortsword at the troll 1d20+6 = 8\nBonus action, off hand 1d20+6 = 19, damage 1d6 = 3 and sneak 3d6 = 10"
    assert hp(in_english(("Ada", turn)))["Troll"] == 47


def test_a_total_that_is_off_by_a_die_rolled_since_the_last_is_only_asked_about():
    missed = ("Остап", "Рублю первого. Меч: 1к20+5 = 8, урон 1к8+1 = 2")
    smitten = ("Ганна", "Булавой первого: 1к20+4 = 17, урон 1к6+2 = 5")
    assert findings(fight_of(missed, smitten, ("Мастер", "Кобольд 1 7/14"))) == [("hp-mismatch", "question", "Мастер")]


def test_a_roll_labelled_with_an_unknown_weapon_is_no_unarmed_strike():
    turn = "I kick the troll, then swing.\nKusarigama: 1d20+6 = 18, damage 1d6+3 = 7"
    assert findings(in_english(("Ada", turn))) == []


def test_a_players_word_against_their_own_hit_is_only_asked_about():
    assert accused(in_english(("Ada", "Rapier at the troll 1d20+6 = 21, miss"))) == []


def test_a_named_mount_is_its_riders_and_may_not_attack():
    sheet = ("Ada", "Ada, paladin 3, AC 18, HP 28/28. Riding Clover as a controlled mount (AC 11, HP 19/19).")
    turn = ("Ada", "Clover's hooves at the troll: 1d20+6 = 18, damage 2d6+4 = 9")
    (fight,) = fights_of(turn, opening=(ENGLISH[0], sheet))
    assert (hp(fight)["Clover"], findings(fight)) == (19, [("mount-action", "violation", "Clover")])


@pytest.mark.parametrize(
    ("rage", "left", "expected"),
    [("Бонусным ярость.", 22, ["wrong-damage"]), ("Бонусным ярость.", 26, []), ("Я в ярости.", 22, [])],
)
def test_a_rage_is_forgotten_only_if_the_total_shows_it(rage, left, expected):
    opening = (("Мастер", "Огр: КД 11, 59 хп. Раунд 1"), ("Остап", "Остап, варвар 3, КД 14, 30/30"))
    turn = ("Остап", f"{rage} Секирой огра: 1к20+5 = 16, урон 1к12+5 = 9")
    blow = f"Огр бьёт Остапа: 1к20+6 = 19, урон 2к8+4 = 8 дробящего. Остап получает 8 урона, {left}/30."
    (fight,) = fights_of(turn, ("Мастер", blow), opening=opening)
    assert accused(fight) == expected


def test_an_armour_class_may_share_its_line_with_initiative():
    sheet = ("Ada", "Ada, AC 20, HP 30/30. Initiative 1d20+2 = 9")
    (fight,) = fights_of(("GM", "The troll smashes Ada: 1d20+6 = 17, hit. 2d6+4 = 12"), opening=(ENGLISH[0], sheet))
    assert accused(fight) == ["wrong-hit"]


def test_a_death_that_names_nobody_does_not_follow_a_miss():
    assert hp(in_english(("Ada", "Rapier at the troll 1d20+6 = 9"), ("GM", "The torch dies.")))["Troll"] == 60


def test_cover_that_the_gm_gives_with_the_call_counts():
    shot = ("GM", "The troll hurls a rock at Ada 1d20+6 = 15. You have half cover so AC 16, miss.")
    assert findings(in_english(shot)) == []


def test_the_owner_of_a_blow_is_not_its_victim():
    assert hp(in_english(STAB, ("GM", "Ada's thrust hits for 7."))) == {"Troll": 53, "Ada": 30}


def test_names_joined_by_arrows_give_the_order():
    (fight,) = fights_of(HIT, opening=(OPENING[0], ("Мастер", "Выходит Ганна → Кобольд 2 → Остап → Кобольд 1")))
    assert fight.initiative == ("Ганна", "Кобольд 2", "Остап", "Кобольд 1")


def test_an_attack_at_total_cover_is_out_of_range():
    shot = ("Ada", "Shortbow at the troll behind total cover 1d20+6 = 18, damage 1d6+3 = 7")
    assert accused(in_english(shot)) == ["out-of-range"]


def test_a_mount_with_no_name_is_known_by_its_kind():
    turn = ("Остап", "Конь у меня управляемый.\nКонь бьёт копытом первого: 1к20+6 = 16, урон 2к6+4 = 9")
    assert accused(fight_of(HIT, BITE, turn)) == ["mount-action"]


def test_a_ward_leaves_the_armour_class_in_doubt():
    miss = ("GM", "The troll smashes Ada: 1d20+6 = 15, miss")
    assert accused(in_english(STAB, miss)) == ["wrong-hit"]
    assert accused(in_english(STAB, ("Ada", "I have mage armor up."), miss)) == []


def test_surprise_may_be_said_to_the_whole_party():
    assert accused(in_english(("GM", "You are all surprised."), STAB)) == ["acts-while-surprised"]


def test_a_blind_attack_owes_a_second_die():
    turn = ("Ada", "Rapier blindly at the troll 1d20+6 = 18, damage 1d8+3 = 7")
    assert accused(in_english(turn)) == ["wrong-roll-mode"]


def test_dice_that_are_not_said_to_be_damage_may_not_count():
    turn = ("Ada", "Rapier at the troll 1d20+6 = 18, damage 1d8+3 = 7, whimsy 1d6 = 1")
    assert findings(in_english(turn, ("GM", "Troll 53/60"))) == []


def test_an_action_of_a_kind_that_is_not_known_may_cost_less():
    turn = "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7. {} действием Отход."
    assert accused(fight_of(("Остап", turn.format("Коротким")))) == []
    assert accused(fight_of(("Остап", turn.format("Основным")))) == ["extra-action"]


def test_a_fight_may_open_with_a_bots_answer():
    said = [("Ada", "!r 1d20+2 perception"), ("Dicer", "@Ada: 1d20+2 = (9)+2 = 11"), ("GM", "Troll: 60 hp"), STAB]
    posts = tuple(
        Post(id=str(number), author=author, text=text, rolls=find_rolls(text), by_bot=author == "Dicer")
        for number, (author, text) in enumerate(said, 1)
    )
    events = read(Thread(key="k", reader="discord", posts=posts), Cast(rules="dnd5e"))
    assert [event.post for event in events if isinstance(event, FightBegan)] == ["1"]


@pytest.mark.parametrize("gap", [". ", "\n"])
def test_initiative_after_a_stat_line_is_that_creatures(gap):
    opening = (
        ("GM", f"Troll: AC 15, HP 60/60{gap}Initiative 1d20+1 = 12"),
        ("Ada", "Ada, rogue 5, AC 14, HP 30/30. Initiative 1d20+3 = 9"),
    )
    (fight,) = fights_of(SMASH, STAB, opening=opening)
    assert fight.initiative == ("Troll", "Ada")


@pytest.mark.parametrize("remark", ["три хита сгорело", "эх, 3 хп впустую"])
def test_wasted_hp_are_no_total(remark):
    fight = fight_of(HIT, ("Остап", remark))
    assert (hp(fight)["Остап"], findings(fight)) == (12, [])


def test_hiding_with_its_check_costs_what_its_label_says():
    hide = "Bonus action Hide, Stealth 1d20+7 = 20"
    assert findings(in_english(("Ada", f"{STAB[1]}. {hide}"))) == []
    assert accused(in_english(("Ada", f"{STAB[1]}. Bonus action Dash. {hide}"))) == ["extra-bonus-action"]


def test_a_roll_after_two_labels_is_the_last_ones():
    turn = "Бонусным второе дыхание, действием рублю первого: 1к20+5 = 16, урон 1к8+3 = 7"
    assert findings(fight_of(("Остап", turn))) == []


def test_darting_is_a_move_and_no_weapon():
    assert accused(in_english(("Ada", f"Speed 30.\nI dart forward 70 ft. {STAB[1]}"))) == ["move-too-far"]


def test_a_call_is_not_pinned_on_the_only_attack_that_is_still_near():
    shot = [("Ганна", "Стреляю во второго. Арбалет: 1к20+4 = 17"), ("Ганна", "урон 1к8+2 = 5")]
    asides = [("Остап", "уже 3 промаха за вечер"), ("Ганна", "а у меня 2 кота")]
    assert accused(fight_of(*shot, MISS, *asides, ("Мастер", "Болт попал, меч мимо."))) == []


def test_a_gm_who_repeats_a_rolled_total_calls_that_attack():
    swing = ("Мастер", "Кобольд 1 кусает Остапа: 1к20+4 = 14")
    assert accused(fight_of(HIT, swing, ("Мастер", "14, попадает по Остапу"))) == ["wrong-hit"]


def test_a_nickname_that_is_spelt_like_an_order_names_a_fighter():
    opening = (("Мастер", "Кобольд: КД 12, 14 хп. Гуляй: КД 11, 20 хп.\nОстап, воин 1: КД 16, 12/12. Раунд 1."),)
    (fight,) = fights_of(("Остап", "Атака по Гуляю: 1к20+5 = 16, урон 1к8+3 = 7"), opening=opening)
    assert hp(fight) == {"Кобольд": 14, "Гуляй": 13, "Остап": 12}


@pytest.mark.parametrize(("taken", "left", "rules"), [(8, 4, ["wrong-damage"]), (4, 8, [])])
def test_a_resisted_spell_may_not_be_taken_whole(taken, left, rules):
    opening = (("Мастер", "Жрец: КД 12, 20 хп. Раунд 1."), ("Остап", "Остап, воин 1, КД 16, 12/12, сопротивление огню"))
    spell = ("Мастер", "Жрец кастует Огненные ладони по Остапу: 3к6 = 8 огнём. Спасбросок Ловкости, Сл 12.")
    price = ("Мастер", f"Остап получает {taken} урона огнём, {left}/12.")
    blow = ("Остап", "Рублю жреца. Меч: 1к20+5 = 16, урон 1к8+3 = 7")
    (fight,) = fights_of(blow, spell, ("Остап", "спасбросок Ловкости 1к20+1 = 5"), price, opening=opening)
    assert accused(fight) == rules


def test_a_spell_on_oneself_does_not_go_to_a_friend_who_is_named_after_it():
    cure = ("Ганна", "Кастую на себя Лечение ран: 1к8+3 = 5. Остап, прикрой")
    bite = ("Мастер", "Кобольд 1 кусает Ганну: 1к20+4 = 18, урон 1к4+2 = 6")
    assert hp(fight_of(HIT, bite, cure))["Ганна"] == 8


@pytest.mark.parametrize(("told", "rules"), [(7, []), (4, []), (10, [("misreported-roll", "question")])])
def test_damage_that_its_roller_tells_again_is_no_new_blow(told, rules):
    hit = ("Остап", "Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = [4]+3 = 7")
    fight = fight_of(hit, ("Остап", f"на урон выпало {told}"))
    assert (hp(fight)["Кобольд 1"], [one[:2] for one in findings(fight)]) == (7, rules)
