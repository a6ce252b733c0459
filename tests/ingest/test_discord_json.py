import json
from typing import Any

import pytest

from domain.errors import Refusal
from tests.ingest.logs import thread_of

RUTA = {"id": "1", "name": "ruta_s", "nickname": "Рута Сой"}
BOT = {"id": "2", "name": "Жребий", "isBot": True}


def message(number: int, author: dict[str, Any], content: str, **more: Any) -> dict[str, Any]:
    return {"id": str(number), "timestamp": "2024-03-12T18:22:01.5+03:00", "author": author, "content": content} | more


def export(*messages: dict[str, Any]) -> str:
    return json.dumps({"guild": {"id": "7"}, "channel": {"id": "8", "name": "арена"}, "messages": messages})


def test_a_message_keeps_its_markdown_embeds_reply_and_edit() -> None:
    embed = {"title": "Лист", "fields": [{"name": "ХП", "value": "3"}], "footer": {"text": "низ"}}
    edit = "2024-03-12T18:30:00+03:00"
    thread = thread_of(
        export(message(5, RUTA, "*ждёт*", embeds=[embed], reference={"messageId": "4"}, timestampEdited=edit))
    )
    (post,) = thread.posts
    assert (post.author, post.account, post.mode, post.text) == ("Рута Сой", "1", "prose", "*ждёт*\nЛист\nХП\n3\nниз")
    assert (post.replies_to, post.edited, thread.marks_rolls) == (("4",), True, True)


@pytest.mark.parametrize(
    ("content", "more"),
    [
        ("@Рута Сой попытка → **Провал**", {}),
        ("**Рута Сой** лезет на стену: неудачно", {}),
        ("<@1> Fail", {"mentions": [RUTA]}),
        ("❌ Провал", {"reference": {"messageId": "1"}}),
        ("", {"interaction": {"user": RUTA}, "embeds": [{"title": "Неудача"}], "type": "20"}),
    ],
)
def test_a_bots_answer_is_a_verified_roll_for_whoever_asked(content: str, more: dict[str, Any]) -> None:
    (roll,) = thread_of(export(message(1, RUTA, "/try лезу"), message(2, BOT, content, **more))).posts[1].rolls
    assert (roll.expression, roll.success, roll.roller, roll.verified) == ("try", False, "Рута Сой", True)


@pytest.mark.parametrize(
    ("content", "verified"),
    [("Лезу\n@Рута Сой попытка → **Успех**", [False]), ("1d20 = 20", [False]), ("верю в успех", []), ("Удачно!", [])],
)
def test_a_players_imitation_is_not_verified(content: str, verified: list[bool]) -> None:
    assert [roll.verified for roll in thread_of(export(message(1, RUTA, content))).posts[0].rolls] == verified


def test_an_unmarked_dice_bot_can_be_named() -> None:
    (post,) = thread_of(export(message(1, RUTA, "1d20 = 9")), dice_bots=["RUTA_S"]).posts
    assert (post.by_bot, post.rolls[0].total, post.rolls[0].verified) == (True, 9, True)


def test_service_entries_and_overlaps_are_not_posts() -> None:
    first = export(message(1, RUTA, "Joined.", type="GuildMemberJoin"), message(2, RUTA, "раз"))
    second = export(message(2, RUTA, "раз"), message(3, RUTA, "два"))
    assert [post.id for post in thread_of(first, second).posts] == ["2", "3"]


def test_text_is_fit_to_store() -> None:
    assert thread_of(export(message(1, RUTA, "a\0b\ud83d"))).posts[0].text == "ab\ufffd"


@pytest.mark.parametrize("text", [export(message(1, RUTA, "раз"))[:-9], '{"guild": {}, "messages": [{"id": []}]}'])
def test_a_damaged_export_is_refused(text: str) -> None:
    with pytest.raises(Refusal, match="export-damaged"):
        thread_of(text)
