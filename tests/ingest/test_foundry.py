import json
from datetime import datetime

from tests.ingest.logs import brief, thread_of
from tests.tabletops import export, roll, said, store


def test_lines_are_put_in_time_order_with_replacements_and_deletions() -> None:
    log = store(said(2, "Ирма", "второе"), said(1, "Брам", "<p>первое</p>"), said(3, "Брам", "лишнее"))
    log += store(said(2, "Ирма", "исправлено"), {"$$deleted": True, "_id": "m3"})
    assert [post.text for post in thread_of(log).posts] == ["первое", "исправлено"]


def test_the_oldest_shape_of_roll_is_read() -> None:
    stored = json.dumps(
        {"formula": "2d20kh + 1", "dice": [{"faces": 20, "rolls": [{"roll": 4}, {"roll": 11}]}], "total": 12}
    )
    (post,) = thread_of(store(said(1, "Ирма", "12", type=5, flavor="Прыжок", roll=stored))).posts
    assert post.text == "Прыжок\n2d20kh1+1 = 12"
    assert [(one.faces, one.verified) for one in post.rolls] == [((4, 11), True)]


def test_whispers_and_blind_rolls_are_secret() -> None:
    log = store(
        said(1, "Ирма", "тише", whisper=["gm"]), roll(2, "Ирма", "", "1d20", 3, 3, blind=True), said(3, "Ирма", "эй")
    )
    assert [post.secret for post in thread_of(log).posts] == [True, True, False]


def test_tokens_that_share_a_name_are_told_apart() -> None:
    log = store(*(roll(minute, "Крыса", "", "1d20", 3, 3, token=token) for minute, token in enumerate("aba")))
    assert [post.rolls[0].roller for post in thread_of(log).posts] == ["Крыса #1", "Крыса #2", "Крыса #1"]


def test_a_damaged_line_or_an_unknown_type_costs_nothing_else() -> None:
    log = store(said(1, "Ирма", "раз"), said(2, "Ирма", "два", type="usage"), said(3, "Ирма", "три"))[:-20]
    thread = thread_of(log)
    assert list(map(brief, thread.posts)) == [("Ирма", "speech", "раз"), ("Ирма", "notice", "два")]
    assert [(gap.after, gap.reason, gap.values["line"]) for gap in thread.gaps] == [("m2", "line-damaged", 3)]


def test_the_text_export_gives_labelled_rolls_that_nothing_vouches_for() -> None:
    posts = thread_of(export(("Ирма", "Бью!"), ("Ирма", "17\nPike - Attack Roll\n1d20 + 5 = 12 + 5 = 17"))).posts
    assert (posts[1].id, posts[1].time) == ("4", datetime(2024, 3, 4, 20, 1))
    assert [(r.expression, r.faces, r.label, r.verified) for r in posts[1].rolls] == [
        ("1d20+5", (12,), "Pike - Attack Roll", None)
    ]


def test_overlapping_text_exports_give_each_message_once() -> None:
    blocks = [("Ирма", "раз"), ("Брам", "два"), ("Ирма", "три")]
    assert [post.text for post in thread_of(export(*blocks[:2]), export(*blocks)).posts] == ["раз", "два", "три"]


def test_any_kind_of_line_end_gives_the_same_posts() -> None:
    for log in (store(said(1, "Ирма", "раз"), said(2, "Брам", "два")), export(("Ирма", "раз"), ("Брам", "два"))):
        for newline in ("\r", "\r\n"):
            assert [post.text for post in thread_of(log.replace("\n", newline)).posts] == ["раз", "два"]
