"""A cast that says one thing changes that thing, and nothing else."""

import pytest

from domain.cast import Cast, Character
from letopis import pipeline
from letopis.cast_file import RULEBOOKS
from letopis.examples import example
from parser.reading import read
from projections.replay import replay
from tests.avrae import BEGIN, added, exported, fights_in, hit, joins, turn
from tests.chat import findings, hp


def fight_in(log, *characters):
    cast = Cast(character=characters)
    return replay(read(pipeline.read([log], parse=False).thread, cast), cast).fights[0]


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("rules", RULEBOOKS)
def test_hp_alone_rules_no_ability_out(rules, language):
    plain = fight_in(log := example(rules, language))
    told = fight_in(log, *(Character(name=one.name, hp=one.max_hp) for one in plain.combatants))
    assert (findings(told), hp(told)) == (findings(plain), hp(plain))


def test_a_passive_rules_no_ability_out_in_openclose():
    plain = fight_in(log := example("openclose", "en"))
    assert findings(fight_in(log, Character(name="Isolde", traits=("Revenant",)))) == findings(plain)


@pytest.mark.parametrize(("author", "start"), [("Тихон", 2), ("Мастер", 5)])
def test_starting_hp_outranks_a_sheet_but_not_a_gm(tmp_path, author, start):
    (log := tmp_path / "log.txt").write_text(
        f"{author}: /do У Тихона 5/5 ХП.\nАгата: /roll d20 — 16\nТихон: /roll d20 — 9\n"
        "Агата: /try рубит Тихона саблей. Успех\nТихон: /try бьёт Агату топором. Неудача\n",
        encoding="utf-8",
    )
    fight = fight_in(log, Character(name="Тихон", start_hp=2))
    assert [(one.start_hp, one.max_hp) for one in fight.combatants if one.name == "Тихон"] == [(start, 5)]


def test_starting_hp_outranks_a_players_stat_line_in_dnd():
    fight = fight_in(example("dnd5e", "en"), Character(name="Osric", start_hp=19))
    assert [(one.start_hp, one.max_hp) for one in fight.combatants if one.name == "Osric"] == [(19, 21)]


@pytest.mark.parametrize(("name", "alias"), [("Ilsa", "Ильза"), ("Ильза", "Ilsa")])
def test_two_of_avraes_names_are_one_fighter(name, alias):
    log = exported(
        [
            *(BEGIN, joins("Ilsa", 18), added("GO1", 7)),
            *(turn(18, 1, "Ilsa", "Ilsa <20/20 HP>"), turn(7, 1, "GO1", "GO1 <Healthy>")),
            hit("GO1", "Ilsa", 6, "<14/20 HP> (-6 HP)"),
            *(turn(18, 2, "Ильза", "Ильза <14/20 HP>"), turn(7, 2, "GO1", "GO1 <Healthy>")),
            hit("GO1", "Ильза", 4, "<10/20 HP> (-4 HP)"),
        ]
    )
    (fight,) = fights_in(log, Cast(character=(Character(name=name, aliases=(alias,)),)))
    assert (hp(fight), findings(fight)) == ({name: 10, "GO1": None}, [])
    assert [(one.name, one.change) for one in fight.hp_changes] == [(name, -6), (name, -4)]
