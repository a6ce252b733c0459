import random
from pathlib import Path

import pytest

import letopis
from tests.fantasy_grounds import FIFTH_EDITION, chatlog, session

SAMPLES = sorted((Path(__file__).parents[3] / "shared" / "samples" / "fantasygrounds").glob("*.html"))
PATHFINDER = "PFRPG ruleset v3.3.9 for Fantasy Grounds"
START = ("Ilsa: [INIT] | d20+2 = 15", "[TURN] Ilsa")


def attack(actor, target, result="HIT", total=17, weapon="Axe"):
    return f"{actor}: [ATTACK (M)] {weapon} | d20+5 = {total}", f"Attack [{total}] -> [at {target}] [{result}]"


def damage(actor, target, amount, tags="", applied=None):
    rolled = f"{actor}: [DAMAGE (M)] Axe [TYPE: slashing (2d8+3={amount})] | 2d8+3 = {amount}"
    return rolled, f"Damage [{amount if applied is None else applied}] -> [to {target}] {tags}"


def blow(actor, target, amount, tags="", applied=None):
    return *attack(actor, target), *damage(actor, target, amount, tags, applied)


ILSA_FALLS = (*START, "[TURN] Orc 1", *blow("Orc 1", "Ilsa", 9, "[DAMAGE EXCEEDS HIT POINTS BY 2] [STATUS: Dying]"))


@pytest.fixture
def audit(tmp_path):
    def audit(*lines, cast="", banner=FIFTH_EDITION):
        (tmp_path / "cast.toml").write_text(cast, encoding="utf-8")
        return letopis.audit(chatlog(*lines, banner=banner).encode(), cast=tmp_path / "cast.toml")

    return audit


def changes(report):
    return [(change.name, change.change, change.hp) for fight in report.fights for change in fight.hp_changes]


def states(report):
    return {one.name: (one.hp, one.life) for one in report.fights[-1].combatants}


def findings(report):
    return [(finding.rule, finding.level, finding.actor) for finding in report.all_findings]


def test_order_and_rounds_are_the_trackers(audit):
    turns = ("[TURN] Orc 1", "[TURN] Tor", "[TURN] Orc 1", "[ROUND 2]", "[TURN] Ilsa", "[TURN] Wolf", "[TURN] Orc 1")
    (fight,) = audit(*START, *attack("Ilsa", "Orc 1"), *turns, "[TURN] Wolf").fights
    assert (fight.rules, fight.rounds, fight.initiative) == ("dnd5e", 2, ("Ilsa", "Wolf", "Orc 1", "Tor"))


@pytest.mark.parametrize("result", ["Damage [4]", "[Damage (M)] Axe [4]", "[Damage #2 (M)] Axe [4]"])
def test_the_amount_is_the_results_in_either_wording(audit, result):
    report = audit(*START, *blow("Ilsa", "Orc 1", 9)[:3], f"{result} -> [to Orc 1 ] [PARTIALLY RESISTED]")
    assert (changes(report), findings(report)) == ([("Orc 1", -4, None)], [])


def test_one_roll_harms_several(audit):
    results = ("Damage [14] -> [to Orc 1] [STATUS: Dying]", "Damage [7] -> [to Orc 2] [HALF] [STATUS: Heavy]")
    report = audit(*START, "Ilsa: [DAMAGE] Shatter [TYPE: thunder (3d8=14)] | 3d8 = 14", *results)
    assert states(report) == {"Ilsa": (None, "up"), "Orc 1": (0, "dead"), "Orc 2": (None, "up")}


def test_hp_are_known_from_a_fall_on(audit):
    report = audit(*ILSA_FALLS, "Tor: [HEAL] Cure Wounds | d8+3 = 8", "[Heal] [8] -> [to Ilsa] [STATUS: Heavy]")
    assert (changes(report), states(report)["Ilsa"]) == ([("Ilsa", -9, 0), ("Ilsa", 8, 8)], (8, "up"))


def test_a_monster_that_is_healed_was_not_dead(audit):
    report = audit(*START, *blow("Ilsa", "Orc 1", 9, "[STATUS: Dying]"), "Heal [3] -> [to Orc 1] [STATUS: Heavy]")
    assert states(report)["Orc 1"] == (3, "up")


def test_healing_of_the_unhurt_changes_nothing(audit):
    assert changes(audit(*START, *attack("Ilsa", "Orc 1"), "Heal [5] -> [to Ilsa] [NOT WOUNDED]")) == []


def test_temporary_hp_are_lost_first(audit):
    report = audit(
        *START,
        "Temporary hit points [8] -> [to Ilsa]",
        *blow("Orc 1", "Ilsa", 5, "[ABSORBED]", applied=0),
        *blow("Orc 1", "Ilsa", 7, "[PARTIALLY ABSORBED]", applied=4),
        cast='[[character]]\nname = "Ilsa"\nhp = 20',
    )
    assert changes(report) == [("Ilsa", -5, 20), ("Ilsa", -7, 16)]


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        (["Ilsa: [DEATH] [SUCCESS] | d20 = 12"] * 3, (0, "stable")),
        (["Ilsa: [DEATH] [FAILURE] | d20 = 4", "Ilsa: [DEATH] [CRITICAL FAILURE] | d20 = 1"], (0, "dead")),
        (["Ilsa: [DEATH] [FAILURE] [STATUS: Dead] | d20 = 4", "Ilsa: [DEATH] [SUCCESS] | d20 = 12"], (0, "dead")),
        (["Heal [1] -> [to Ilsa]", "Ilsa: [DEATH] [CRITICAL SUCCESS] | d20 = 20"], (1, "up")),
        (["Ilsa: [DEATH] | d20 = 20", "Heal [1] -> [to Ilsa]"], (1, "up")),
        (["Effect ['Stable'] -> [to Ilsa]"], (0, "stable")),
        (["Damage [30] -> [to Ilsa] [INSTANT DEATH] [STATUS: Dead]"], (0, "dead")),
        (["Damage [3] -> [to Ilsa] [STATUS: Heavy]"], (None, "up")),
    ],
)
def test_the_dying_end_as_the_tabletop_says(audit, lines, state):
    report = audit(*ILSA_FALLS, *lines)
    assert (states(report)["Ilsa"], findings(report)) == (state, [])


@pytest.mark.parametrize(
    ("lines", "cast", "rule", "actor"),
    [
        ((*ILSA_FALLS, "[ROUND 2]", "[TURN] Ilsa", *blow("Ilsa", "Orc 1", 5) * 2), "", "acts-while-down", "Ilsa"),
        ((*ILSA_FALLS, *["[TURN] Ilsa", "[TURN] Orc 1"] * 3), "", "missing-death-save", "Ilsa"),
        ((*START, *attack("Ilsa", "Orc 1", "MISS"), *damage("Ilsa", "Orc 1", 5)), "", "damage-on-miss", "Ilsa"),
        ((*START, *attack("Ilsa", "Orc 1") * 2), "attacks = 1", "extra-attack", "Ilsa"),
        (ILSA_FALLS, "hp = 20", "hp-mismatch", "GM"),
        (
            (*START, *attack("Ilsa", "Orc 1"), "Ilsa: [DAMAGE (M)] Axe [CRITICAL] | d8+g8+3 = 12"),
            "",
            "wrong-critical",
            "Ilsa",
        ),
    ],
)
def test_what_the_gm_may_have_changed_unseen_is_one_question(audit, lines, cast, rule, actor):
    assert findings(audit(*lines, cast=f'[[character]]\nname = "Ilsa"\n{cast}')) == [(rule, "question", actor)]


def test_lawful_habits_raise_nothing(audit):
    two_dice = (*attack("Ilsa", "Orc 1"), *attack("Ilsa", "Orc 1", "MISS", 7), *damage("Ilsa", "Orc 1", 5))
    wide_range = (*attack("Ilsa", "Orc 1", "CRITICAL HIT", 24), "Ilsa: [DAMAGE (M)] Axe [CRITICAL] | d8+g8+3 = 12")
    off_turn = ("[TURN] Orc 1", *blow("Ilsa", "Orc 1", 5, "[STATUS: Dying]"), *attack("Ilsa", "Orc 2"))
    assert findings(audit(*START, *two_dice, *wide_range, *off_turn, *attack("Orc 1", "Ilsa"))) == []


def test_typed_lines_have_no_effect_and_typed_dice_are_forged(audit):
    typed = ("Ilsa: Damage [40] -> [to Orc 1] [STATUS: Dead]", "Ilsa: [ATTACK (M)] Axe [d20+5 = 25]")
    report = audit(*START, *attack("Ilsa", "Orc 1", "MISS", 7), *typed)
    assert (changes(report), findings(report)) == ([], [("forged-roll", "violation", "Ilsa")])


def test_what_is_not_understood_is_unread(audit):
    strange = ("Ilsa: [DAMAGE (M)] Axe | d8+3 = 6", "Drain [4] -> [to Orc 1]", "Effect ['Prone'] -> [to Orc 1]")
    (fight,) = audit(*START, *attack("Ilsa", "Orc 1"), *strange).fights
    assert [line.post for line in fight.unread] == ["7", "8"]


FIGHT = (*START, *blow("Ilsa", "Orc 1", 5), "[ROUND 2]", "[TURN] Ilsa", *attack("Ilsa", "Orc 1"))
LULL = ("Ilsa: Onward.",) * 50


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ((*FIGHT, *FIGHT), 2),
        ((*FIGHT, *FIGHT[1:]), 2),
        ((*FIGHT, "[50 XP] -> Ilsa", *attack("Ilsa", "Rat")), 2),
        ((*FIGHT, *LULL, *attack("Ilsa", "Rat")), 2),
        ((*FIGHT, *LULL, session("2021-03-12"), "Tor: [INIT] | d20 = 4", "[ROUND 3]", *attack("Tor", "Orc 1")), 1),
        ((*START, "[ROUND 2]", "[TURN] Ilsa", *LULL, "Ilsa: [ATTACK (M)] Axe | d20+5 = 9"), 0),
    ],
)
def test_fights_are_cut_by_rounds_rests_and_lulls(audit, lines, count):
    assert len(audit(*lines).fights) == count


@pytest.mark.parametrize(
    ("banner", "line", "rules"),
    [
        (PATHFINDER, "Ilsa: [SKILL] Stealth [PROF] | d20 = 4", None),
        ("3.5E ruleset v3.3.9 for Fantasy Grounds", "GM: Go.", None),
        ("Dungeons and Dragons (5E) ruleset (2023-02-21) for Fantasy Grounds", "GM: Go.", "dnd5e"),
        ("'wren' connected", "Ilsa: [SKILL] Stealth [PROF] | d20 = 4", "dnd5e"),
        ("'wren' connected", "GM: Go.", None),
    ],
)
def test_only_a_log_that_shows_it_is_5e(audit, banner, line, rules):
    assert [fight.rules for fight in audit(line, *FIGHT, banner=banner).fights] == [rules]


def test_another_game_gets_a_ledger_and_no_findings(audit):
    report = audit(*START, *blow("Orc 1", "Ilsa", 9, "[STATUS: Dying]"), "[TURN] Orc 1", *FIGHT[1:], banner=PATHFINDER)
    assert (changes(report)[0], findings(report)) == (("Ilsa", -9, None), [])
    assert report.fights[0].not_checked


def test_a_report_says_what_the_log_did_not_allow(audit):
    unchecked = {entry.rule for entry in audit(*FIGHT).fights[0].not_checked}
    assert {"out-of-turn", "extra-action", "wrong-hit", "move-too-far", "hp-mismatch"} <= unchecked


@pytest.mark.parametrize("banner", [FIFTH_EDITION, PATHFINDER])
def test_no_jumble_of_real_lines_is_a_violation(audit, banner):
    pool = [*ILSA_FALLS, *FIGHT, *attack("Ilsa", "Orc 1", "MISS", 25), "Ilsa: [DEATH] | d20 = 1"]
    pool += [
        "Heal [30] -> [to Ilsa]",
        "Temporary hit points [4] -> [to Ilsa]",
        "Damage [9] -> [to Orc 1] [STATUS: Dead]",
    ]
    lines = random.Random(4).choices(pool, k=1500)
    report = audit(*lines, banner=banner, cast='[[character]]\nname = "Ilsa"\nhp = 12\nac = 20\nattacks = 1')
    assert report.fights
    assert not report.violations


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_real_logs_hold_fights_and_no_violation(path):
    report = letopis.audit(path)
    assert {fight.rules for fight in report.fights} == {"dnd5e"}
    assert not report.violations
