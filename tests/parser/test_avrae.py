"""Fights run by Avrae. Each log is read twice: as an export, with Markdown, and as a paste, without."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cast import Cast, Character
from ingest.read import read_thread
from parser.avrae.reading import read_avrae
from tests.avrae import (
    BEGIN,
    END,
    added,
    death_save,
    embed,
    exported,
    fights_in,
    hit,
    joins,
    miss,
    pasted,
    says,
    turn,
)
from tests.chat import findings

OPENING = (BEGIN, joins("Ilsa", 18), joins("Old Tam", 12), added("GO1", 7))


def ilsa(number, hp="20/20 HP", *effects):
    return turn(18, number, "Ilsa", f"Ilsa <{hp}> (AC 14)", *effects)


def tam(number, hp="16/16 HP"):
    return turn(12, number, "Old Tam", f"Old Tam <{hp}> (AC 12)")


def goblin(number, word="Healthy"):
    return turn(7, number, "GO1", f"GO1 <{word}>")


FELLED = (ilsa(1), goblin(1), hit("GO1", "Ilsa", 23, "<0/20 HP> (-20 HP, 3 overflow)"))


@pytest.fixture(params=[exported, pasted])
def shape(request):
    return request.param


@pytest.fixture
def fight_of(shape):
    def play(*messages, opening=OPENING, cast=None):
        (fight,) = fights_in(shape([*opening, *messages]), cast)
        return fight

    return play


def state(fight, name):
    return next((one.hp, one.life.value) for one in fight.combatants if one.name == name)


def changes(fight):
    return [(one.name, one.change) for one in fight.hp_changes]


def test_a_plain_fight_gives_order_rounds_and_hp(fight_of):
    fight = fight_of(
        *(ilsa(1), hit("Ilsa", "GO1", 5, "<Injured>"), tam(1), miss("Old Tam", "GO1")),
        *(goblin(1, "Injured"), hit("GO1", "Ilsa", 6, "<14/20 HP> (-6 HP)")),
        *(ilsa(2, "14/20 HP"), hit("Ilsa", "GO1", 7, "<Dead> (-7)"), END),
    )
    assert (fight.rules, fight.rounds, fight.initiative) == ("dnd5e", 2, ("Ilsa", "Old Tam", "GO1"))
    assert changes(fight) == [("GO1", -5), ("Ilsa", -6), ("GO1", -7)]
    assert (state(fight, "Ilsa"), state(fight, "GO1")) == ((14, "up"), (None, "dead"))
    assert (fight.findings, fight.unread) == ((), ())
    assert {"out-of-turn", "extra-attack", "wrong-hit"} <= {one.rule for one in fight.not_checked}


def test_round_zero_and_a_rewound_turn_add_no_round(fight_of):
    fight = fight_of(goblin(0), miss("GO1", "Ilsa"), ilsa(1), tam(1), ilsa(1), tam(1), goblin(1), ilsa(2), goblin(1))
    assert (fight.rounds, fight.findings) == (2, ())


def test_turns_break_a_tie(fight_of):
    opening = (BEGIN, joins("Ilsa", 12), joins("Old Tam", 12))
    fight = fight_of(tam(1), turn(12, 1, "Ilsa", "Ilsa <20/20 HP>"), opening=opening)
    assert fight.initiative == ("Old Tam", "Ilsa")


def test_a_group_shares_a_turn_and_a_map_is_nobody(fight_of):
    fight = fight_of(
        "Map was added to combat with initiative 30.",
        "WO1 was added to combat with initiative 9 as part of group Pack.",
        "WO2 was added to combat with initiative 9 as part of group Pack.",
        turn(30, 1, "Map", "Map <None>"),
        turn(9, 1, "Pack", "WO1 <Healthy>", "* Prone", "WO2 <Healthy>"),
    )
    assert fight.initiative == ("Ilsa", "Old Tam", "WO1", "WO2", "GO1")


def test_a_removed_monsters_name_is_given_to_another(fight_of):
    fight = fight_of(
        *(ilsa(1), hit("Ilsa", "GO1", 9, "<Dead>"), "GO1 automatically removed from combat.", added("GO1", 3)),
        *(tam(1), hit("Old Tam", "GO1", 3, "<Injured>")),
    )
    assert (state(fight, "GO1"), state(fight, "GO1 (2)")) == ((None, "dead"), (None, "up"))


def test_a_renamed_combatant_stays_one(fight_of):
    fight = fight_of(ilsa(1), "✅ GO1's name set to Snag.", hit("Ilsa", "Snag", 4, "<Injured>"))
    assert changes(fight) == [("GO1", -4)]


@pytest.mark.parametrize("figure", ["<20/20 HP, 5 temp> (+5 temp)", "<20/20 HP> (+5 temp)"])
def test_temporary_hp_go_first(fight_of, figure):
    ward = embed("Ilsa casts False Life!", ("Ilsa", "**THP**: 1d4 (1) + 4 = `5`"), footer=f"Ilsa: {figure}")
    fight = fight_of(ilsa(1), ward, goblin(1), hit("GO1", "Ilsa", 8, "<17/20 HP> (-5 temp, -3 HP)"))
    assert (changes(fight), state(fight, "Ilsa"), fight.findings) == ([("Ilsa", -8)], (17, "up"), ())


def test_shared_damage_is_dealt_only_as_each_target_takes_it(fight_of):
    blast = embed(
        "GO1 belches a cloud of embers",
        ("Meta", "**Damage**: 2d6 (5, **6**) [fire] = `11`\n**DC**: 12"),
        ("Ilsa", "**DEX Save**: 2d20kh1 (~~4~~, 17) + 2 = `19`; Success!\n**Damage**: (11 [fire]) / 2 = `5`"),
        ("Old Tam", "**DEX Save**: 1d20 (2) + 0 = `2`; Failure!\n**Damage**: 11 [fire] = `11`"),
        footer="Ilsa: <15/20 HP> (-5 HP)\nOld Tam: <5/16 HP> (-11 HP)",
    )
    fight = fight_of(ilsa(1), tam(1), goblin(1), blast)
    assert (changes(fight), fight.findings) == ([("Ilsa", -5), ("Old Tam", -11)], ())
    assert {one.source for one in fight.hp_changes} == {"GO1"}


def test_a_series_of_attacks_counts_its_total_once(fight_of):
    blow = "**To Hit**: 1d20... = `HIT`\n**Damage**: 4 [slashing] = `4`"
    series = embed(
        "GO1 attacks with a Claw!",
        ("Ilsa", f"**__Attack 1__**\n{blow}\n\n**__Attack 2__**\n{blow}\n\n**__Total Damage__**: 8"),
        footer="Ilsa: <16/20 HP> (-4 HP)\nIlsa: <12/20 HP> (-4 HP)",
    )
    fight = fight_of(ilsa(1), goblin(1), series)
    assert (changes(fight), fight.findings, fight.unread) == ([("Ilsa", -4), ("Ilsa", -4)], (), ())


def test_an_attack_at_no_target_hurts_nobody(fight_of):
    swing = embed(
        "GO1 attacks with a Club!",
        ("Meta", "**To Hit**: 1d20 (15) + 4 = `19`\n**Damage**: 1d4 (2) [bludgeoning] = `2`"),
        footer="<No Target>: Dealt 2 damage!",
    )
    assert changes(fight_of(ilsa(1), goblin(1), swing)) == []


def test_a_miss_may_deal_damage(fight_of):
    lines = "**To Hit**: 1d20 (3) + 4 = `7`\n**Miss!**\n**Damage**: (2d4 (3, 3) [acid]) / 2 = `3`"
    fight = fight_of(ilsa(1), embed("Ilsa casts Acid Arrow!", ("GO1", lines), footer="GO1: <Injured> (-3)"))
    assert (changes(fight), fight.findings) == ([("GO1", -3)], ())


def test_9999_damage_drops_to_zero_and_does_not_kill(fight_of):
    wail = embed("GO1 wails!", ("Ilsa", "**Damage**: 9999 [drop to 0] = `9999`"), footer="Ilsa: <0/20 HP>")
    fight = fight_of(ilsa(1), goblin(1), wail)
    assert (changes(fight), state(fight, "Ilsa")) == ([("Ilsa", -20)], (0, "down"))


def test_overflow_of_the_whole_maximum_kills(fight_of):
    fight = fight_of(ilsa(1), goblin(1), hit("GO1", "Ilsa", 41, "<0/20 HP> (-20 HP, 21 overflow)"))
    assert state(fight, "Ilsa") == (0, "dead")


def test_a_monster_is_healed_from_below_zero(fight_of):
    mend = embed("GO1 is healed!", ("GO1", "**Healing**: -(8) = `-8`"), footer="GO1: <3/7 HP> (+8)")
    fight = fight_of(turn(7, 1, "GO1", "GO1 <7/7 HP>"), hit("Ilsa", "GO1", 12, "<-5/7 HP> (-12 HP)"), mend)
    assert (state(fight, "GO1"), fight.findings) == ((3, "up"), ())


def test_a_hidden_monster_gets_up_when_the_bot_says_so(fight_of):
    fight = fight_of(ilsa(1), hit("Ilsa", "GO1", 9, "<Dead>"), "GO1: <Critical> (+1)", goblin(1), miss("GO1", "Ilsa"))
    assert (changes(fight), state(fight, "GO1"), fight.findings) == ([("GO1", -9), ("GO1", 1)], (None, "up"), ())


def test_an_effect_raises_the_maximum(fight_of):
    lines = "**Effect**: Aid [8.0 hours] (Max HP Bonus: 5)\n**Healing**: -5 [heal] = `-5`"
    fight = fight_of(ilsa(1), embed("Old Tam casts Aid!", ("Ilsa", lines), footer="Ilsa: <25/25 HP> (+5 HP)"))
    assert (changes(fight), state(fight, "Ilsa"), fight.findings) == ([("Ilsa", 5)], (25, "up"), ())


def test_aliases_and_gm_commands_change_hp(fight_of):
    fight = fight_of(
        *(ilsa(1), "Ilsa: <11/20 HP> (-9)"),
        embed("Ilsa gulps a tonic!", ("Healing", "2d4 (1, 3) + 2 = `6`"), footer="Ilsa: <17/20>"),
        embed("Ilsa twists the blade!", ("Reroll", "1d6 (4) = `4`"), footer="GO1: <Injured> -(3)"),
        "✅ Ilsa's HP set to 12 (was 17).",
    )
    assert (changes(fight), fight.findings) == ([("Ilsa", -9), ("Ilsa", 6), ("GO1", -3), ("Ilsa", -5)], ())


def test_a_figure_that_the_lines_do_not_give_is_a_question_and_is_continued_from(fight_of):
    fight = fight_of(ilsa(1), goblin(1), hit("GO1", "Ilsa", 6, "<7/20 HP> (-6 HP)"), hit("GO1", "Ilsa", 3, "<4/20 HP>"))
    assert (findings(fight), state(fight, "Ilsa")) == ([("hp-mismatch", "question", "Avrae")], (4, "up"))


def test_healing_above_the_maximum_is_asked_about_once(fight_of):
    fight = fight_of(ilsa(1), "Ilsa: <24/20 HP> (+4)", goblin(1), hit("GO1", "Ilsa", 3, "<21/20 HP> (-3 HP)"))
    assert (findings(fight), state(fight, "Ilsa")) == ([("overheal", "question", "Avrae")], (21, "up"))


def test_a_status_block_that_a_button_has_edited_is_not_believed_early(fight_of):
    burn = embed("Ilsa uses Burning!", ("Ilsa", "**Damage**: 1d6 (4) [fire] = `4`"), footer="Ilsa: <16/20 HP> (-4 HP)")
    fight = fight_of(ilsa(1), goblin(1), ilsa(2, "16/20 HP"), burn)
    assert (changes(fight), fight.findings) == ([("Ilsa", -4)], ())


def test_the_pinned_summary_holds_the_end_and_is_not_the_start(fight_of):
    summary = "```md\nCurrent initiative: 7 (round 1)\n=====\n  18: Ilsa <14/20 HP> (AC 14)\n# 7: GO1 <Healthy>```"
    fight = fight_of(summary, ilsa(1), goblin(1), hit("GO1", "Ilsa", 6, "<14/20 HP>"))
    assert (fight.combatants[0].start_hp, changes(fight), fight.findings) == (20, [("Ilsa", -6)], ())


@pytest.mark.parametrize(
    ("saves", "end"),
    [
        ([(12, "F 〇〇〇 | ◉〇〇 S", ""), (20, "F 〇〇〇 | 〇〇〇 S", "Ilsa is UP with 1 HP!")], (1, "up")),
        ([(1, "F 〇◉◉ | 〇〇〇 S", ""), (9, "F ◉◉◉ | 〇〇〇 S", "Ilsa is DEAD!")], (0, "dead")),
        ([(10, "F 〇〇〇 | ◉◉〇 S", ""), (15, "F 〇〇〇 | ◉◉◉ S", "Ilsa is STABLE!")], (0, "stable")),
    ],
)
def test_death_saves_settle_life(fight_of, saves, end):
    rounds = [(ilsa(at, "0/20 HP"), death_save("Ilsa", *save), goblin(at)) for at, save in enumerate(saves, 2)]
    fight = fight_of(*FELLED, *(message for one in rounds for message in one))
    assert (state(fight, "Ilsa"), fight.findings) == (end, ())


def test_a_tally_that_leaves_out_a_blow_at_zero_is_a_question(fight_of):
    blow = hit("GO1", "Ilsa", 3, "<0/20 HP> (3 overflow)")
    fight = fight_of(*FELLED, blow, ilsa(2, "0/20 HP"), death_save("Ilsa", 12, "F 〇〇〇 | ◉〇〇 S"))
    assert findings(fight) == [("wrong-death-save", "question", "Avrae")]


def test_a_skipped_death_save_is_a_question_and_a_late_one_is_not(fight_of):
    skipped = fight_of(*FELLED, ilsa(2, "0/20 HP"), tam(2), goblin(2))
    late = fight_of(*FELLED, ilsa(2, "0/20 HP"), tam(2), death_save("Ilsa", 12, "F 〇〇〇 | ◉〇〇 S"), goblin(2))
    assert (findings(skipped), findings(late)) == ([("missing-death-save", "question", "Ilsa")], [])


def test_an_attack_at_zero_is_a_question_and_a_late_shield_is_not(fight_of):
    assert findings(fight_of(*FELLED, miss("Ilsa", "GO1"))) == [("acts-while-down", "question", "Ilsa")]
    assert findings(fight_of(*FELLED, embed("Ilsa casts Shield!", ("Ilsa", "**Effect**: Shield")))) == []


def test_attacks_are_counted_only_against_a_cast_file(fight_of):
    twice = (miss("Ilsa", "GO1"), miss("Ilsa", "GO1"))
    cast = Cast(character=(Character(name="Ilsa", attacks=1),))
    surge = embed("Ilsa uses Action Surge!", ("Action Surge", "〇 (-1)"))
    assert findings(fight_of(ilsa(1), *twice)) == []
    assert findings(fight_of(ilsa(1), *twice, cast=cast)) == [("extra-attack", "question", "Ilsa")]
    assert findings(fight_of(ilsa(1), surge, *twice, cast=cast)) == []
    assert findings(fight_of(ilsa(1, "20/20 HP", "* Hasted [9 rounds] (AC Bonus: 2)"), *twice, cast=cast)) == []


def test_a_second_bonus_action_or_reaction_is_a_question(fight_of):
    bonus = [embed(f"Ilsa uses {name}!", ("Effect", "As a bonus action, you do it.")) for name in ("Feint", "Rally")]
    swing = miss("Ilsa", "GO1")
    assert findings(fight_of(ilsa(1), *bonus)) == [("extra-bonus-action", "question", "Ilsa")]
    assert findings(fight_of(ilsa(1), swing, tam(1), swing, goblin(1), swing)) == []
    assert findings(fight_of(ilsa(1), swing, tam(1), goblin(1), swing, swing)) == [
        ("extra-reaction", "question", "Ilsa")
    ]


def test_a_result_in_unknown_words_is_unread_and_its_figure_is_taken(fight_of):
    odd = embed(
        "GO1 attacks with a Sling!", ("Ilsa", "**Harm**: 1d4 (3) [bludgeoning] = `3`"), footer="Ilsa: <17/20 HP>"
    )
    fight = fight_of(ilsa(1), goblin(1), odd)
    assert (len(fight.unread), state(fight, "Ilsa"), fight.findings) == (1, (17, "up"), ())


def test_a_reworded_title_after_a_miss_has_its_own_actor(fight_of):
    blow = {**hit("Old Tam", "GO1", 4, "<Injured>"), "title": "Old Tam бьёт посохом"}
    fight = fight_of(ilsa(1), miss("Ilsa", "GO1"), blow)
    assert [(one.source, one.change) for one in fight.hp_changes] == [("Old Tam", -4)]


def test_a_death_save_of_nobody_known_is_unread(fight_of):
    save = {**death_save("Ilsa", 12, "F 〇〇〇 | ◉〇〇 S"), "title": "Between life and death"}
    assert len(fight_of(*FELLED, save).unread) == 1


def test_a_player_who_types_the_bots_words_changes_nothing(fight_of):
    fight = fight_of(ilsa(1), says("Rook", "Ilsa attacks with a Spear!\nGO1: <Dead>\nCombat ended."), tam(1))
    assert (state(fight, "GO1"), fight.findings) == ((None, "up"), ())


def test_a_typed_roll_is_a_question():
    typed = says("Rook", "**To Hit**: 1d20 (19) + 4 = `25`")
    (fight,) = fights_in(exported([*OPENING, ilsa(1), typed, tam(1)]))
    assert findings(fight) == [("forged-roll", "question", "Rook")]


def test_a_log_may_open_mid_fight(fight_of):
    fight = fight_of(goblin(4, "Bloodied"), hit("GO1", "Ilsa", 6, "<9/20 HP>"), ilsa(5, "9/20 HP"), opening=())
    assert (fight.rounds, state(fight, "Ilsa"), fight.findings) == (5, (9, "up"), ())


def test_fights_are_apart_and_what_lies_between_is_in_neither(shape):
    mend = embed("Ilsa casts Cure Wounds!", ("Ilsa", "**Healing**: -(6) = `-6`"), footer="Ilsa: <20/20 HP> (+6 HP)")
    one = (*OPENING, ilsa(1), goblin(1), hit("GO1", "Ilsa", 6, "<14/20 HP>"), END)
    assert [changes(fight) for fight in fights_in(shape([*one, mend, *one]))] == [[("Ilsa", -6)]] * 2


def test_plain_rolls_are_left_to_other_readers(shape):
    source = shape([says("Rook", "I swing at the goblin"), "@Rook 🎲\n**Result**: 1d20 (11) + 4\n**Total**: 15"])
    assert read_avrae(read_thread([source]), Cast()) == []


_PIECES = (
    *(*OPENING, *FELLED, END, tam(0), tam(3), ilsa(2, "0/20 HP"), miss("Ilsa", "GO1"), "GO1 removed from combat."),
    *(hit("A Wolf", "Old Tam", 40, "<0/16 HP>"), hit("Ilsa", "GO1", 9, "<Dead>"), "✅ GO1's name set to Ilsa."),
    *(death_save("Ilsa", 1, "F ◉◉◉ | 〇〇〇 S", "Ilsa is DEAD!"), death_save("Ilsa", 20, "F 〇〇〇 | 〇〇〇 S")),
    *("Ilsa: <30/20 HP> (+10)", "Ilsa: <3/40 HP, 2 temp>", "**Damage**: 4 = `4`", "GO1: <-3 HP>", says("Rook", "y")),
)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(_PIECES), max_size=25), st.sampled_from([exported, pasted]))
def test_no_run_of_the_bots_messages_is_a_violation(messages, shape):
    fights = fights_in(shape([*OPENING, ilsa(1), *messages]))
    assert fights
    assert [one for fight in fights for one in fight.findings if one.level == "violation"] == []
