"""Long D&D threads and posts, and the cast file's keys for 5e."""

import pytest

import letopis
from benchmarks.dnd_threads import thread
from domain.cast import Cast, Character, House
from domain.posts import Post, Thread
from ingest.rolls import find_rolls
from parser.dnd.lines.sifting import worth_reading
from parser.reading import read
from projections.replay import replay
from tests.chat import findings, hp

OPENING = (("Мастер", "Огр: КД 11, 900 хп\nОстап, воин 1: КД 16, 12/12"), ("Мастер", "Раунд 1."))
BLOW = "Рублю огра. Меч: 1к20+5 = 16, урон 1к8+3 = 7 огнём."
TALK = [("Ганна", "Кто сегодня идёт на ярмарку?")] * 600


def posts_of(*said):
    return tuple(
        Post(id=str(number), author=author, text=text, rolls=find_rolls(text))
        for number, (author, text) in enumerate(said, 1)
    )


def fight_of(*said, opening=OPENING, **keys):
    cast = Cast(**keys)
    (fight,) = replay(read(Thread(key="k", reader="forum", posts=posts_of(*opening, *said)), cast), cast).fights
    return fight


@pytest.mark.parametrize("endless", [False, True])
def test_a_generated_thread_is_taken_for_5e_and_accuses_nobody(endless):
    report = letopis.audit(thread(700 if endless else 150, endless=endless, new_names=True).encode())
    assert {fight.rules for fight in report.fights} == {"dnd5e"}
    assert (len(report.fights) == 1, list(report.findings)) == (endless, [])


@pytest.mark.parametrize("between", [" ", "\n"])
def test_every_blow_of_a_very_long_post_counts(between):
    assert hp(fight_of(("Остап", between.join([BLOW] * 100))))["Огр"] == 200


def test_talk_with_a_few_bare_dice_is_not_read():
    assert not worth_reading(posts_of(*TALK, ("Остап", "1к20 = 9"), *TALK), is_dnd=False)


def test_a_fight_deep_in_talk_keeps_the_stat_lines_from_before_it():
    fight = fight_of(*TALK, ("Остап", BLOW), *TALK)
    assert (fight.rules, hp(fight)) == ("dnd5e", {"Огр": 893, "Остап": 12})


@pytest.mark.parametrize(("key", "left"), [("resistances", 897), ("vulnerabilities", 886), ("immunities", 900)])
@pytest.mark.parametrize("kind", ["fire", "огонь"])
def test_the_casts_defences_change_the_damage(key, kind, left):
    assert hp(fight_of(("Остап", BLOW), character=(Character(name="Огр", **{key: (kind,)}),)))["Огр"] == left


def test_the_casts_ac_decides_a_hit():
    opening = (("Мастер", "Огр: 900 хп\nОстап, воин 1: КД 16, 12/12"),)
    left = [
        hp(fight_of(("Остап", BLOW), opening=opening, character=(Character(name="Огр", ac=ac),)))["Огр"]
        for ac in (16, 17)
    ]
    assert left == [893, 900]


@pytest.mark.parametrize(("attacks", "rules"), [(1, ["extra-attack"]), (2, [])])
def test_the_casts_count_of_attacks_outranks_the_level(attacks, rules):
    fight = fight_of(("Остап", f"{BLOW}\n{BLOW}"), character=(Character(name="Остап", attacks=attacks),))
    assert [rule for rule, *_ in findings(fight)] == rules


@pytest.mark.parametrize(("dies", "life"), [(None, "dead"), (False, "down")])
def test_a_house_rule_keeps_a_monster_alive_at_zero(dies, life):
    opening = (("Мастер", "Огр: КД 11, 7 хп\nОстап, воин 1: КД 16, 12/12"),)
    fight = fight_of(("Остап", BLOW), opening=opening, house=House(monsters_die_at_zero=dies))
    assert next(one.life.value for one in fight.combatants if one.name == "Огр") == life
