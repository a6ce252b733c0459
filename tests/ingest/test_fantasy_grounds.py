from datetime import datetime

import pytest

from tests.fantasy_grounds import chatlog, entry, session
from tests.ingest.logs import brief, thread_of

KNOWN = ("[TURN] Ilsa Voss", "'wren' connected")


def post_of(line):
    return thread_of(chatlog(*KNOWN, line)).posts[-1]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ilsa Voss: Hold the door: now!", ("Ilsa Voss", "speech", "Hold the door: now!")),
        ("Ильза: Держи <дверь> & молчи", ("Ильза", "speech", "Держи <дверь> & молчи")),
        ("Ilsa Voss [Elvish]: [Translation] Run", ("Ilsa Voss", "speech", "[Translation] Run")),
        ("Ilsa Voss nods: at last", ("Ilsa Voss", "me", "nods: at last")),
        (" (Ilsa Voss): one moment", ("Ilsa Voss", "ooc", "one moment")),
        ("wren (Ilsa Voss): one moment", ("Ilsa Voss", "ooc", "one moment")),
        ("wren: one moment", ("wren", "ooc", "one moment")),
        ("Odo (Ferryman): Two coins.", ("Odo (Ferryman)", "speech", "Two coins.")),
        ("Effect ['AC: 2'] -> [to Ilsa Voss]", ("", "notice", "Effect ['AC: 2'] -> [to Ilsa Voss]")),
        ("Damage [4] -> [to Rat] [STATUS: Heavy]", ("", "notice", "Damage [4] -> [to Rat] [STATUS: Heavy]")),
        ('"Tack": [INIT] | d20+1 = 4', ('"Tack"', "roll", "[INIT] [d20+1 = 4]", 4)),
        ("Trap: Pit: [DAMAGE] Fall | 2d6 = 7", ("Trap: Pit", "roll", "[DAMAGE] Fall [2d6 = 7]", 7)),
        ("Ilsa Voss:  | d4 = 2", ("Ilsa Voss", "roll", "[d4 = 2]", 2)),
    ],
)
def test_an_entry_is_told_by_its_words(line, expected):
    assert brief(post_of(line)) == expected


@pytest.mark.parametrize(
    ("line", "author"),
    [
        (" -> Ilsa Voss: the chest is trapped", "GM"),
        ("Ilsa Voss -> GM: I pocket it", "Ilsa Voss"),
        ("[w] Ilsa Voss: I pocket it", "Ilsa Voss"),
        ("Ilsa Voss: [TOWER] [SKILL] Stealth | d20+4 = 9", "Ilsa Voss"),
    ],
)
def test_whispers_and_tower_rolls_are_secret(line, author):
    assert (post_of(line).author, post_of(line).secret) == (author, True)
    assert not post_of("Ilsa Voss: left -> right: simple").secret


@pytest.mark.parametrize(
    ("line", "expression", "faces"),
    [
        ("Rat: [ATTACK (M)] Bite [ADV] [DROPPED 6] | g20+2 = 17", "2d20kh1+2", (15, 6)),
        ("Rat: [ATTACK (M)] Bite [DIS] | 1r20+2 = 17", "2d20kl1+2", ()),
        ("Rat: [ATTACK (M)] Bite [ADV] [DIS] | d20+2 = 17", "1d20+2", ()),
        ("Rat: [DAMAGE (M)] Bite [CRITICAL] | d8+g8+p6+1 = 17", "1d8+1d8+1d6+1", ()),
    ],
)
def test_coloured_dice_are_plain_dice(line, expression, faces):
    (roll,) = post_of(line).rolls
    assert (roll.expression, roll.faces, roll.total, roll.verified) == (expression, faces, 17, True)


def test_only_dice_after_the_element_are_real():
    assert [roll.verified for roll in post_of("Ilsa Voss: [ATTACK (M)] Axe [d20+5 = 25]").rolls] == [False]
    assert [roll.verified for roll in post_of("Ilsa Voss: [SAVE] Wisdom | 14 = 14").rolls] == [None]
    assert post_of("Ilsa Voss: last week I had [d20+5 = 25]").rolls == ()


def test_posts_have_their_line_and_the_start_of_their_session():
    classic = "<b>Chat log started at 3.2.2018 / 20:05:09</b><br/>"
    posts = thread_of("\n".join([classic, entry("GM: Hello"), "=======", session(), entry("GM: Again")])).posts
    assert [(post.id, post.time, post.by_gm) for post in posts] == [
        ("2", datetime(2018, 2, 3, 20, 5, 9), True),
        ("5", datetime(2021, 3, 5, 19, 30), True),
    ]


def test_an_excerpt_with_no_session_line_is_recognised():
    assert thread_of(entry("[ROUND 2]").replace("#", "##")).reader == "fantasy-grounds"


@pytest.mark.parametrize("lost", [14, 30])
def test_a_cut_costs_only_its_entry(lost):
    thread = thread_of(chatlog("[TURN] Rat", "Rat: [ATTACK (M)] Bite | d20+2 = 17")[:-lost])
    assert thread.posts[-1].text == "[TURN] Rat"
    assert [(gap.after, gap.reason) for gap in thread.gaps] == [("3", "entry-cut")]
