import json
from datetime import UTC, datetime

import pytest

from domain.errors import Refusal
from tests.ingest.logs import brief, thread_of
from tests.tabletops import START, card, inline, message, msgdata, rolled

STORED_ROLL = {
    ".priority": START,
    "type": "gmrollresult",
    "who": "Тая (GM)",
    "origRoll": "1d20+2",
    "content": json.dumps({"total": 9, "rolls": [{"type": "R", "results": [{"v": 7}]}, {"type": "M"}]}),
}
COPIED = """Ирма:
17.14
INITIATIVE (2.14)
Old Bram:rolling 2d6+1 fall
(
3
+
5
)+1
=9
ouch
Ирма:
8  19
30 feet
Thorn Whip (+5)
4
Piercing
Second Wind
Class: Fighter
(From Old Bram):cover me
"""


def test_a_continued_message_keeps_its_speaker_and_time() -> None:
    thread = thread_of(message(1, "Кто там?", "Тая (GM)") + message(2, rolled("d20+3 слух", 15, 12), kind="rollresult"))
    post = thread.posts[1]
    assert (post.author, post.by_gm, post.time) == ("Тая", True, datetime(2024, 3, 3, 20, 5))
    assert [(r.expression, r.total, r.faces, r.label, r.verified) for r in post.rolls] == [
        ("1d20+3", 15, (12,), "слух", True)
    ]


def test_a_card_gives_its_dice_and_not_its_plain_numbers() -> None:
    grey = f'<span class="sheet-grey">{inline("1d20+5", 8, 3)}</span>'
    thread = thread_of(
        message(1, card("atk", inline("1d20+5", 19, 14) + grey + inline("13[SAVE]", 13), "Pike (+5)"), "Ирма")
    )
    assert thread.system == "dnd5e"
    assert [(roll.label, roll.faces) for roll in thread.posts[0].rolls] == [
        ("Pike (attack)", (14,)),
        ("Pike (attack) (dropped)", (3,)),
    ]


def test_whispers_are_secret_and_an_emote_names_its_author() -> None:
    page = (
        message(1, "тише", "(From Ирма)", "whisper")
        + message(2, "Ирма кивает", kind="emote")
        + message(3, "?", kind="novel")
    )
    posts = thread_of(page).posts
    assert [(post.author, post.mode.value, post.secret) for post in posts[:2]] == [
        ("Ирма", "speech", True),
        ("Ирма", "me", False),
    ]
    assert posts[2].mode.value == "notice"


def test_a_page_that_breaks_off_loses_only_its_last_message() -> None:
    thread = thread_of(message(1, "да", "Ирма") + message(2, rolled("1d20", 15, 15), kind="rollresult")[:-14])
    assert [post.id for post in thread.posts] == ["-m1"]
    assert [(gap.after, gap.reason) for gap in thread.gaps] == [("-m1", "chat-cut")]


def test_a_page_with_no_whole_message_is_refused() -> None:
    with pytest.raises(Refusal):
        thread_of(message(1, "да", "Ирма")[:-8])


def test_msgdata_is_read_once_and_in_time_order() -> None:
    talk = {".priority": START + 5, "type": "general", "who": "Ирма", "content": "ну?"}
    thread = thread_of(message(2, "ну?", "Ирма") + msgdata({"-m2": talk, "-m1": STORED_ROLL, "-m3": {"who": 4}}))
    assert list(map(brief, thread.posts)) == [("Тая", "roll", "rolling 1d20+2 (7) = 9", 9), ("Ирма", "speech", "ну?")]
    assert (thread.posts[0].secret, thread.posts[0].time) == (True, datetime.fromtimestamp(START / 1000, UTC))
    assert [gap.reason for gap in thread.gaps] == ["messages-damaged"]


def test_a_card_in_msgdata_leaves_out_the_die_that_was_not_shown() -> None:
    rolls = [
        {"expression": "1d20+4", "results": {"total": n + 4, "rolls": [{"type": "R", "results": [{"v": n}]}]}}
        for n in (6, 18)
    ]
    content = "{{rname=[Pike](~link)}} {{r1=$[[0]]}} {{normal=1}} {{r2=$[[1]]}} {{charname=Ирма}}"
    entry = {
        ".priority": START,
        "type": "general",
        "who": "Оля",
        "content": content,
        "rolltemplate": "atk",
        "inlinerolls": rolls,
    }
    (roll,) = thread_of(msgdata({"-m1": entry})).posts[0].rolls
    assert (roll.total, roll.label, roll.roller) == (10, "Pike (attack)", "Ирма")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
def test_copied_text_is_cut_into_speakers_and_cards(newline: str) -> None:
    posts = thread_of(COPIED.replace("\n", newline)).posts
    assert [(post.author, [(roll.label, roll.total) for roll in post.rolls]) for post in posts if post.rolls] == [
        ("Ирма", [("INITIATIVE", 17)]),
        ("Old Bram", [("fall", 9)]),
        ("Ирма", [("Thorn Whip (attack)", 8), ("Thorn Whip (attack)", 19)]),
        ("Ирма", [("Piercing (damage)", 4)]),
    ]
    assert {post.author for post in posts} == {"Ирма", "Old Bram"}
    assert [post.text for post in posts if post.secret] == ["cover me"]
    assert {roll.verified for post in posts for roll in post.rolls} == {None}


def test_one_roll_quoted_in_a_chat_log_does_not_make_it_roll20() -> None:
    assert thread_of("Рута: привет\nМирон: вот\nРута:rolling 1d20\n(\n4\n)\n=4\nМирон: мало").reader == "chat-log"
