import json
from datetime import datetime, timedelta

import pytest

from projections.identities import Identities

DEATH = """\
Агата: /roll d20 — 16
Пётр_Сыч: /roll d20 — 9
Агата: /try рубит Петра саблей по плечу. Успех
Мастер: /do Пётр теряет 3 ХП и падает без сознания.
Мастер: /do Пётр теряет левую руку.
Мастер: (( Помощь не пришла, Пётр временно мёртв. Бой окончен. ))
Мастер: /do Знахарка возвращает Петра к жизни.
"""
BRAWL = """\
петр сыч: /roll d20 — 15
Лукьян: /roll d20 — 6
петр сыч: /try бьёт Лукьяна топором в бок. Успех
Мастер: /do Лукьян теряет 1 ХП.
Лукьян: /try колет противника ножом в бедро. Неудача
"""
HUNT = """\
Мастер: /do Из кустов выскакивает Гоблин.
Агата: /roll d20 — 16
Мастер: /roll d20 за Гоблина — 4
Агата: /try рубит гоблина саблей. Успех
Мастер: /do Гоблин теряет 1 ХП.
Мастер: /try Гоблин колет Агату копьём. Неудача
"""
NOON = datetime(2024, 5, 4, 12)


def stamped(log, hours, shape="%Y-%m-%d %H:%M:%S"):
    start = NOON + timedelta(hours=hours)
    return "".join(f"[{start + timedelta(minutes=n):{shape}}] {line}\n" for n, line in enumerate(log.splitlines()))


@pytest.fixture
def keep(db, command, saved):
    def run(thread, log, *more, campaign="Север"):
        done = command("import", saved(log, f"{thread}.txt"), "--thread", thread, "--campaign", campaign, *more)
        assert done.status == 0, done.err

    return run


@pytest.fixture
def recovering(command):
    def run(thread):
        fights = json.loads(command("audit", thread, "--format", "json").out)["fights"]
        return [one for fight in fights for one in fight["findings"] if one["rule"] == "fights-while-recovering"]

    return run


def history(command, name="Север"):
    return json.loads(command("campaign", name, "--format", "json").out)


def test_a_character_is_added_up_across_threads_in_order_of_time(keep, command):
    keep("a-brawl", stamped(BRAWL, 48))
    keep("death", stamped(DEATH, 0))
    characters = {one["name"]: one for one in history(command, "север")["characters"]}
    assert list(characters) == ["Агата", "Лукьян", "Пётр_Сыч"]
    peter = characters["Пётр_Сыч"]
    counts = ("fights", "damage_dealt", "damage_taken", "knockouts", "temporary_deaths", "deaths", "injuries")
    assert [peter[key] for key in counts] == [2, 1, 3, 1, 1, 0, 1]
    assert [part["thread"] for part in peter["parts"]] == ["death", "a-brawl"]
    assert peter["parts"][0]["injuries"] == [
        {"kind": "limb", "post": "5", "author": "Мастер", "quote": "Пётр теряет левую руку."}
    ]
    for language in ("en", "ru"):
        assert "Пётр теряет левую руку" in command("campaign", "Север", "--lang", language).out


def test_nameless_creatures_are_no_hero(keep, command):
    keep("one", stamped(HUNT, 0))
    keep("two", stamped(HUNT, 50))
    found = history(command)
    assert [one["name"] for one in found["characters"]] == ["Агата"]
    assert [(part["name"], part["thread"]) for part in found["creatures"]] == [("Гоблин", "one"), ("Гоблин", "two")]


def test_campaigns_are_listed_and_an_unknown_one_is_refused(keep, command):
    assert json.loads(command("campaign", "--format", "json").out) == {"schema": 1, "campaigns": []}
    keep("death", DEATH)
    listed = json.loads(command("campaign", "--format", "json").out)["campaigns"]
    assert listed == [{"name": "Север", "threads": 1, "posts": 7, "fights": 1}]
    assert "Юг" in command("campaign", "Юг\0").refusal


@pytest.mark.parametrize("step", [1, -1])
def test_fighting_hours_after_a_death_in_another_thread_is_a_violation(keep, command, recovering, step):
    for thread, log in [("death", stamped(DEATH, 0)), ("brawl", stamped(BRAWL, 5))][::step]:
        keep(thread, log)
    (finding,) = recovering("brawl")
    assert (finding["level"], finding["post"], finding["evidence"][0]["thread"]) == ("violation", "3", "death")
    assert finding["evidence"][0]["quote"] in DEATH
    assert "death" in command("audit", "brawl").out
    assert recovering("death") == []
    assert command("rebuild").status == command("verify").status == 0
    assert recovering("brawl") == [finding]


@pytest.mark.parametrize(
    ("death", "brawl"),
    [
        (stamped(DEATH, 0), stamped(BRAWL, 25)),
        (stamped(DEATH, 5), stamped(BRAWL, 0)),
        (DEATH, BRAWL),
        (stamped(DEATH, 0), BRAWL),
        (stamped(DEATH, 0, "%H:%M:%S"), stamped(BRAWL, 2, "%H:%M:%S")),
        (stamped(DEATH + "Мастер: (( Разрешаю Петру драться, не дожидаясь 24 часов ))", 0), stamped(BRAWL, 5)),
        (stamped(DEATH, 0), stamped("Мастер: /do Прошло три дня.\n" + BRAWL, 5)),
    ],
    ids=["a day later", "before", "no times", "one dated", "clocks", "waived there", "waived here"],
)
def test_nobody_is_accused_without_proof(keep, recovering, death, brawl):
    keep("death", death)
    keep("brawl", brawl)
    assert recovering("brawl") == []


def test_only_the_next_fight_in_the_same_campaign_counts(keep, recovering):
    keep("death", stamped(DEATH, 0))
    keep("abroad", stamped(BRAWL, 1), campaign="Юг")
    keep("first", stamped(BRAWL, 2))
    keep("second", stamped(BRAWL, 4))
    assert [len(recovering(thread)) for thread in ("abroad", "first", "second")] == [0, 1, 0]


def test_an_alias_in_one_cast_holds_for_the_campaign(keep, command, recovering, saved):
    cast = saved('[[character]]\nname = "Пётр_Сыч"\naliases = ["Филин"]\n', "cast.toml")
    keep("death", stamped(DEATH, 0), "--cast", cast)
    keep("brawl", stamped(BRAWL.replace("петр сыч", "Филин"), 5))
    assert [one["actor"] for one in recovering("brawl")] == ["Филин"]
    assert {one["name"]: one["fights"] for one in history(command)["characters"]}["Пётр_Сыч"] == 2


def test_a_finding_from_another_thread_can_be_dismissed(keep, command, recovering):
    keep("death", stamped(DEATH, 0))
    keep("brawl", stamped(BRAWL, 5))
    done = command("ruling", "brawl", "dismiss", recovering("brawl")[0]["id"], "--by", "Мастер", "--reason", "можно")
    assert done.status == 0, done.err
    assert command("audit", "brawl").status == 0


def test_an_alias_that_two_share_joins_neither():
    identities = Identities([("Ada", "captain"), ("Bo", "Captain"), ("Ada", "Red_Ada")])
    assert (identities.names_of("red ada"), identities.names_of("Bo")) == ({"ada", "red ada"}, {"bo"})
