"""Merging copies into a record, without a store."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.posts import Post, Thread
from domain.record import LinesShifted, Record
from ingest import merging
from ingest.merging.diff import common_runs


def log(texts, reader="chat-log"):
    posts = tuple(Post(id=str(number), author="Агата", text=text) for number, text in enumerate(texts, 1))
    return Thread(key="k", reader=reader, posts=posts)


def take(record, copy):
    changes = merging.changes(record, copy, len(record.held) + 1, fetched=False)
    for change in changes:
        record.apply(change)
    return changes


def recorded(*copies):
    record = Record()
    for copy in copies:
        take(record, copy)
    return record


LINES = [f"line{number}" for number in range(40)]


@given(st.lists(st.integers(0, 3)), st.lists(st.integers(0, 3)))
def test_common_runs_are_equal_and_in_order(old, new):
    i = j = 0
    for run in common_runs(old, new):
        assert run.old >= i and run.new >= j
        i, j = run.old + run.length, run.new + run.length
        assert old[run.old : i] == new[run.new : j]


@given(st.lists(st.tuples(st.integers(1, 30), st.sampled_from(["add", "drop", "edit"])), max_size=5))
def test_a_changed_log_stands_as_its_newest_copy_and_adds_nothing_twice(steps):
    lines, record = list(LINES), recorded(log(LINES))
    for step, (place, kind) in enumerate(steps):
        new = {"add": [f"new{step}", lines[place]], "drop": [], "edit": [f"{lines[place]} more{step}"]}[kind]
        lines[place : place + 1] = new
        take(record, log(lines))
        assert record.thread() == log(lines)
        assert take(record, log(lines)) == []
    assert len({kept.key for kept in record.ever}) == len(record.ever)


def test_a_line_added_above_keeps_every_key_and_is_stored_as_one_shift():
    record = recorded(log(LINES))
    changes = take(record, log(["title", *LINES]))
    assert [kept.key for kept in record.kept] == ["1@2", *(str(number) for number in range(1, 41))]
    assert changes[2:] == [LinesShifted(place=1, count=40, by=1)]


def test_a_log_that_lost_its_start_goes_on_from_where_it_overlaps():
    assert recorded(log(LINES[:30]), log(LINES[20:])).thread() == log(LINES)
    assert recorded(log(LINES[20:]), log(LINES[:30])).thread() == log(LINES)


def test_another_reader_restates_and_proves_no_deletion():
    record = recorded(log(["one", "two", "three"], "discord-json"))
    other = log(["*one*", "two", "three"], "discord-html")
    take(record, replace(other, posts=other.posts[::2]))
    assert ([kept.post.text for kept in record.kept], record.with_history()) == (["*one*", "two", "three"], [])


def test_a_paste_that_breaks_off_in_a_post_shows_no_edit():
    cut, whole = log(["one", "two thr"], "pasted-board"), log(["one", "two three", "four"], "pasted-board")
    for record in (recorded(cut, whole), recorded(whole, cut)):
        assert (record.thread(), record.with_history()) == (whole, [])


def test_date_ranges_that_do_not_meet_leave_a_gap_until_a_copy_bridges_them():
    whole = log(LINES, "discord-json")
    record = recorded(replace(whole, posts=whole.posts[20:]), replace(whole, posts=whole.posts[:10]))
    assert [(gap.after, gap.reason) for gap in record.header.gaps] == [("10", "copies-apart")]
    take(record, replace(whole, posts=whole.posts[9:21]))
    assert record.thread() == whole
