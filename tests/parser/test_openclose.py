import random
from pathlib import Path

import pytest
from msgspec.structs import replace

import letopis
from domain.cast import Ability, Cast, Character, House
from domain.posts import Gap
from ingest.load import from_bytes
from ingest.read import read_thread
from letopis.formats.text import render
from letopis.messages import catalogue
from parser.openclose.reading import read_openclose
from projections.replay import replay
from tests.chat import findings, hp
from tests.openclose import ON_A_MAP, SHEETS, fight_of, fights_of

FIXTURES = Path(__file__).parents[2] / "fixtures" / "openclose"
OPENED = (*ON_A_MAP, "Филин: Открываю: два выстрела в Рысь.")
ONE_ROUND = (*OPENED, "Рысь: Закрываю: два выстрела.")


def cast_of(rys=None, filin=None, **fields):
    characters = (Character(name="Рысь", **rys or {}), Character(name="Филин", **filin or {}))
    return Cast(rules="openclose", character=characters, **fields)


def lives(fight):
    return {one.name: one.life.value for one in fight.combatants}


@pytest.mark.parametrize(
    ("ending", "rule", "actor"),
    [
        (["Филин: Открываю: два выстрела."], "out-of-turn", "Филин"),
        (["Рысь: Открываю: два выстрела и шаг на A2."], "extra-action", "Рысь"),
        (["Рысь: Открываю: выстрел, потом бегу на B4."], "move-too-far", "Рысь"),
        (["Рысь: Открываю: Молот, 7 урона, потом выстрел."], "wrong-damage", "Рысь"),
        (["Рысь: У меня 16/18."], "hp-mismatch", "Рысь"),
        (["Мастер: Рысь 15, Филин 14."], "hp-mismatch", "Мастер"),
        (["Рысь: Открываю: Бинт, выстрел. Теперь у меня 20 хп."], "overheal", "Рысь"),
        (["Рысь: Открываю: удар ножом, шаг на C2."], "out-of-range", "Рысь"),
        (["Рысь: Открываю: шаг на A2, шаг на A3. Выхожу из боя."], "early-exit", "Рысь"),
        (
            ["Рысь: Открываю: Купол, выстрел.", "Филин: Закрываю: два выстрела.", "Филин: Ты получаешь 4 урона."],
            "damage-on-miss",
            "Филин",
        ),
        (
            ["Рысь: Открываю: два выстрела.", "Филин: Закрываю: выстрел, шаг на E2. Пули летят мимо."],
            "defence-too-slow",
            "Филин",
        ),
    ],
)
def test_one_slip_gets_one_violation(ending, rule, actor):
    assert findings(fight_of(*ONE_ROUND, *ending)) == [(rule, "violation", actor)]


def test_blows_count_at_the_post_that_closes_the_round():
    assert fight_of(*OPENED, cast=Cast(rules="openclose")).hp_changes == ()
    assert {change.post for change in fight_of(*ONE_ROUND).hp_changes} == {"5"}


def test_a_round_is_shown_in_the_order_that_it_resolved():
    fight = fight_of(*OPENED, "Рысь: Закрываю: шаг на A2, Купол.")
    assert [(step.rank, step.actor, step.reason, step.outcome) for step in fight.resolution] == [
        (0, "Рысь", "move", "done"),
        (1, "Филин", "first-partial", "hit"),
        (2, "Рысь", "second-defence", "done"),
        (3, "Филин", "second-partial", "blocked"),
    ]


def test_the_text_report_gives_the_order_and_its_reasons():
    report = letopis.audit(
        FIXTURES / "underpass-ambush-reflexes" / "log.json", cast=FIXTURES / "underpass-ambush-reflexes" / "cast.toml"
    )
    assert report.fights[0].resolution[0].reason == "Reflexes"
    assert "lost: its author fell first" in " ".join(render(report, catalogue("en")).plain().split())


@pytest.mark.parametrize(("damage", "overkill", "life"), [(9, None, "down"), (10, None, "dead"), (9, 7, "dead")])
def test_overkill_skips_the_threshold(damage, overkill, life):
    ram = Ability(name="Таран", kind="attack", cost=2, damage=damage)
    cast = cast_of({"ability": (ram,)}, {"start_hp": 2}, house=House(overkill=overkill))
    assert (
        lives(fight_of("Рысь: Открываю: Таран по Филину.", "Филин: Закрываю: два выстрела.", cast=cast))["Филин"]
        == life
    )


@pytest.mark.parametrize(("traits", "found"), [(("Выносливость",), []), (("Рефлексы",), ["acts-while-down"])])
def test_only_endurance_acts_on_the_threshold(traits, found):
    lines = ("Рысь: Открываю: два выстрела в Филина.", "Филин: Закрываю: два выстрела. Открываю: два выстрела.")
    fight = fight_of(*lines, cast=cast_of(filin={"start_hp": 4, "traits": traits}))
    assert [rule for rule, level, _ in findings(fight) if level == "violation"] == found


def test_the_cast_file_gives_actions_speed_distance_and_hp():
    cast = cast_of({"actions": 3, "speed": 2}, distances=(("Рысь", "Филин", 6),), house=House(default_hp=20))
    lines = ("Рысь: Открываю: подбегаю на две клетки, потом два выстрела в Филина.", "Филин: Закрываю: два выстрела.")
    fight = fight_of(*lines, cast=cast)
    assert (hp(fight), findings(fight)) == ({"Рысь": 16, "Филин": 16}, [])


def test_with_no_places_the_report_says_that_range_was_not_judged():
    fight = fight_of(*SHEETS, "Филин: Открываю: два выстрела в Рысь.", "Рысь: Закрываю: два удара.")
    assert ("out-of-range", "no-map") in [(one.rule, one.reason) for one in fight.not_checked]


def test_a_roll_settles_cover_and_a_second_one_is_a_slip():
    rule = "Мастер: Укрытие решает d20, на 11 и выше держит."
    fight = fight_of(rule, *OPENED, "Рысь: Закрываю: укрытие. 1d20: (3) = 3", "Рысь: Переброшу. 1d20: (17) = 17")
    assert (hp(fight)["Рысь"], findings(fight)) == (14, [("repeated-roll", "violation", "Рысь")])


@pytest.mark.parametrize(
    "ending",
    [
        ["Рысь: Открываю: два выстрела и шаг на A2.", "Рысь: Ой, шаг отменяю."],
        ["Рысь: Открываю: два выстрела и шаг на A2.", "Мастер: Третье действие не считается."],
        ["Мастер: Разрешаю Рыси третье действие.", "Рысь: Открываю: два выстрела и шаг на A2."],
        ["Филин: Открываю: два выстрела.", "Филин: Не мой ход, отмена.", "Рысь: Открываю: два выстрела."],
        ["Мастер: Рысь пропускает ход.", "Филин: Закрываю: два выстрела."],
        ["Рысь: Первым стреляю.", "Рысь: Вторым отхожу на A2.", "Филин: Закрываю: два выстрела."],
    ],
)
def test_what_is_taken_back_voided_allowed_or_split_is_no_slip(ending):
    assert findings(fight_of(*ONE_ROUND, *ending)) == []


def test_an_unread_turn_is_listed_and_accuses_nobody():
    fight = fight_of(*OPENED, "Рысь: Закрываю. Танцую джигу и показываю язык.", "Мастер: Рысь 14, Филин 13.")
    assert ([one.post for one in fight.unread], hp(fight)["Филин"], findings(fight)) == (["5"], 13, [])


def test_nobody_is_accused_across_a_gap():
    fight = fight_of(*ONE_ROUND, "Филин: Открываю: два выстрела. У меня 6/18.", gaps=(Gap(after="5", reason="lost"),))
    assert "violation" not in [level for _, level, _ in findings(fight)]


def test_a_log_that_starts_in_mid_fight_takes_its_first_figures_on_trust():
    fight = fight_of("Филин: Открываю пятый раунд: два выстрела в Рысь. 6/18", "Рысь: Закрываю: два выстрела. 3/18")
    assert (hp(fight), fight.rounds, findings(fight)) == ({"Филин": 2, "Рысь": 3}, 5, [])


def test_anonymous_posters_are_joined_by_reply_links():
    fight = fight_of(
        "Аноним: Я за Грача, 18 хп.",
        "Аноним>1: Сова тут.",
        "Аноним>2: Открываю: два выстрела.",
        "Аноним>3: Закрываю: выстрел, второе пропускаю.",
        "Аноним>4: А сове не больно?",
    )
    assert hp(fight) == {"Грач": 16, "Сова": 14}


def test_a_gm_plays_a_character_of_their_own():
    fight = fight_of(
        SHEETS[0],
        "Мастер: Охранник, 10 хп. Способностей нет.",
        "Рысь: Открываю: Молот в охранника, выстрел.",
        "Мастер: Охранник закрывает: два выстрела в Рысь.",
    )
    assert (hp(fight), findings(fight)) == ({"Рысь": 14, "Охранник": 3}, [])


def test_a_rematch_is_a_fight_of_its_own():
    again = ("Мастер: Бой окончен.", "Рысь: Реванш. Раунд 1, открываю: два выстрела.", "Филин: Закрываю: два выстрела.")
    assert [fight.rounds for fight in fights_of(*ONE_ROUND, *again)] == [1, 1]


def test_a_fight_with_dice_to_hit_is_not_claimed():
    blows = [f"{name}: Бью мечом. 1d20: (9) = 9\nХП 18/30" for name in ("Рысь", "Филин") * 3]
    assert fights_of(*blows) == ()


@pytest.mark.parametrize("case", sorted(FIXTURES.iterdir()), ids=lambda case: case.name)
def test_a_thread_with_posts_lost_and_swapped_is_still_read(case):
    log = next(case.glob("log.*"))
    thread, chance = read_thread([from_bytes(log.read_bytes(), log.name)]), random.Random(case.name)
    for _ in range(4):
        posts = [post for post in thread.posts if chance.random() > 0.15]
        at = chance.randrange(len(posts) - 1)
        posts[at : at + 2] = posts[at + 1], posts[at]
        events = read_openclose(replace(thread, posts=tuple(posts)), Cast())
        texts = {post.id: post.text for post in posts}
        assert all(event.quote in texts[event.post] for event in events)
        assert len(replay(events, Cast()).fights) == len({event.fight for event in events})
