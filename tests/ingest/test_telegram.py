import json
from typing import Any

import pytest

from domain.errors import Refusal
from tests.ingest.logs import thread_of


def message(number: int, text: Any, author: str = "Ильма", **more: Any) -> dict[str, Any]:
    entry = {"id": number, "type": "message", "date": "2025-03-14T18:04:00", "from": author, "from_id": "user5"}
    return entry | {"text": text} | more


def chat(*messages: dict[str, Any]) -> dict[str, Any]:
    return {"name": "Подвал", "type": "private_group", "id": 3, "messages": messages}


def export(*messages: dict[str, Any]) -> str:
    return json.dumps(chat(*messages), indent=1, ensure_ascii=False)


def entry(number: int, body: str, name: str = "") -> str:
    header = f'<div class="from_name">\n{name}\n</div>' if name else ""
    date = '<div class="pull_right date details" title="14.03.2025 18:04:00 UTC+03:00">18:04</div>'
    return f'<div class="message default" id="message{number}"><div class="body">{date}{header}{body}</div></div>'


def words(text: str) -> str:
    return f'<div class="text">\n{text}\n</div>'


def page(*entries: str, title: str = "Подвал") -> str:
    header = f'<div class="page_header"><div class="text bold">{title}</div></div>'
    return f'<!DOCTYPE html><html>{header}<div class="page_body chat_page">{"".join(entries)}</div></html>'


PIECES = ["Бью\n", {"type": "strikethrough", "text": "мимо"}]
REPLY = '<div class="reply_to details">In reply to <a href="#go_to_message1">this message</a></div>'


@pytest.mark.parametrize(
    "text",
    [
        export(message(1, "", type="service"), message(2, PIECES, reply_to_message_id=1, date_unixtime="1741964640")),
        page('<div class="message service">14 March</div>', entry(2, REPLY + words("Бью<br><s>мимо</s>"), "Ильма")),
    ],
)
def test_a_message_reads_alike_in_both_formats(text: str) -> None:
    (post,) = thread_of(text).posts
    assert (post.id, post.author, post.text, post.replies_to) == ("2", "Ильма", "Бью\n~~мимо~~", ("1",))
    assert str(post.time) == "2025-03-14 18:04:00+03:00"


@pytest.mark.parametrize(("bots", "verified"), [([], [None, None]), (["кубик"], [False, True])])
def test_only_a_named_bot_tells_real_rolls_from_typed_ones(bots: list[str], verified: list[bool | None]) -> None:
    thread = thread_of(export(message(1, "1d20 = 20"), message(2, "1d20 = 4", "Кубик")), dice_bots=bots)
    assert [post.rolls[0].verified for post in thread.posts] == verified


@pytest.mark.parametrize(
    "text",
    [
        export(message(1, "1d20 = 4", via_bot="@a_bot"), message(2, "1d20 = 20", forwarded_from="Кубик")),
        page(
            entry(1, words("1d20 = 4"), 'Ильма <span class="details">via @a_bot</span>'),
            entry(2, f'<div class="forwarded body"><div class="from_name">К</div>{words("1d20 = 20")}</div>', "Ильма"),
        ),
    ],
)
def test_an_inline_bot_rolls_for_its_user_and_a_forwarded_roll_is_none(text: str) -> None:
    inline, forwarded = thread_of(text).posts
    assert [(inline.author, roll.roller, roll.verified) for roll in inline.rolls] == [("Ильма", "Ильма", True)]
    assert (forwarded.author, forwarded.rolls) == ("Ильма", ())


@pytest.mark.parametrize(
    "text",
    [
        export(message(1, "", photo="a.jpg"), message(2, "")),
        page(entry(1, '<div class="media_wrap"></div>', "Ильма"), entry(2, "")),
    ],
)
def test_an_empty_message_may_be_a_lost_die(text: str) -> None:
    assert [(gap.after, gap.reason) for gap in thread_of(text).gaps] == [("2", "telegram-dice-lost")]


@pytest.mark.parametrize(
    "whole",
    [export(message(1, "Бью"), message(2, "1d20 = 18")), page(entry(1, words("Бью"), "И"), entry(2, words("= 18")))],
)
def test_a_cut_export_loses_only_the_message_that_is_cut(whole: str) -> None:
    thread = thread_of(whole[: whole.index("= 18") + 3])
    assert ([post.text for post in thread.posts], [gap.reason for gap in thread.gaps]) == (["Бью"], ["export-cut"])


def test_json_in_a_code_fence_is_read() -> None:
    thread = thread_of(f"```json\n{export(message(7, 'а'))}\n```\n")
    assert ([post.id for post in thread.posts], thread.gaps) == (["7"], ())


def test_an_unknown_entry_costs_only_itself() -> None:
    thread = thread_of(export(message(1, "а"), message(2, "б", type="unsupported"), message(3, "в")))
    assert ([post.id for post in thread.posts], [gap.after for gap in thread.gaps]) == (["1", "3"], ["1"])


def test_files_are_put_in_order_and_must_be_of_one_chat() -> None:
    later, earlier = page(entry(10, words("б"), "И")), page(entry(8, words("а"), "Я"), entry(9, words("и")))
    assert [post.author for post in thread_of(later, earlier).posts] == ["Я", "Я", "И"]
    with pytest.raises(Refusal, match="threads-differ"):
        thread_of(later, page(entry(1, words("а"), "И"), title="Чердак"))


def test_a_whole_account_is_read_only_if_it_has_one_chat() -> None:
    one = chat(message(1, "а"))
    assert thread_of(json.dumps({"chats": {"list": [chat(), one]}})).posts[0].text == "а"
    with pytest.raises(Refusal, match="telegram-account"):
        thread_of(json.dumps({"chats": {"list": [one, one]}}))
