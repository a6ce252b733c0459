"""The same invented messages as a document of each format, with the reader that must take it."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from ingest import fantasy_grounds
from ingest.boards import reader as boards
from ingest.chat import reader as chat_log
from ingest.discord import copied as discord_copy
from ingest.discord import export_csv, export_html, export_json, export_txt
from ingest.forums import discourse_json
from ingest.forums import reader as forums
from ingest.foundry import export as foundry_export
from ingest.foundry import store as foundry_store
from ingest.pasted import board as pasted_board
from ingest.pasted import reader as pasted_text
from ingest.roll20 import archive as roll20_archive
from ingest.roll20 import copied as roll20_copy
from ingest.source import Reader
from ingest.telegram import export_html as telegram_html
from ingest.telegram import export_json as telegram_json
from tests import tabletops
from tests.fantasy_grounds import chatlog
from tests.ingest import test_boards, test_discord_formats, test_discord_json, test_telegram
from tests.ingest.forum_pages import SAID, THEMES

Said = Sequence[tuple[str, str]]  # authors and their words
BOT = "Avrae"


class Format(NamedTuple):
    reader: Reader
    write: Callable[[Said], str]


def _numbered(said: Said) -> Iterator[tuple[int, str, str, str]]:
    """Each message with a number and a clock."""
    for number, (name, text) in enumerate(said, 100):
        yield number, f"{number // 60 % 24:02}:{number % 60:02}", name, text


def _each(said: Said, shape: str, coded: Callable[[str], str] = str) -> str:
    return "".join(
        shape.format(n=n, clock=clock, name=name, text=coded(text)) for n, clock, name, text in _numbered(said)
    )


def _html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _discord_json(said: Said) -> str:
    messages = (
        test_discord_json.message(n, {"id": name, "name": name, "isBot": name == BOT}, text)
        | {"embeds": [{"title": "", "fields": []}], "reference": {"messageId": str(n - 1)}, "timestampEdited": None}
        for n, _, name, text in _numbered(said)
    )
    return test_discord_json.export(*messages)


def _discord_html(said: Said) -> str:
    made = test_discord_formats
    bodies = ((name, {n: made.REPLY + made.content(escape(text))}) for n, _, name, text in _numbered(said))
    return made.page(*(made.group(name, body, bot=name == BOT) for name, body in bodies))


def _discord_txt(said: Said) -> str:
    return test_discord_formats.BANNER + _each(said, "[14.03.2025 {clock}] {name}\n{text}\n\n\n")


def _discord_csv(said: Said) -> str:
    table = io.StringIO()
    rows = ([n, name, f"2025-03-14T{clock}:00+03:00", text, ""] for n, clock, name, text in _numbered(said))
    csv.writer(table).writerows([["AuthorID", "Author", "Date", "Content", "Attachments"], *rows])
    return table.getvalue()


def _telegram_json(said: Said) -> str:
    times = {"date_unixtime": "1741964640", "edited": "2025-03-14T18:09:00", "edited_unixtime": "1741964940"}
    return test_telegram.export(
        *(test_telegram.message(n, text, name, **times) for n, _, name, text in _numbered(said))
    )


def _telegram_html(said: Said) -> str:
    made = test_telegram
    return made.page(
        *(made.entry(n, made.REPLY + made.words(_html(text)), name) for n, _, name, text in _numbered(said))
    )


def _discourse_json(said: Said) -> str:
    posts = [
        {"id": n, "post_number": n, "username": name, "cooked": _html(text), "created_at": f"2025-03-14T{clock}:00Z"}
        for n, clock, name, text in _numbered(said)
    ]
    return json.dumps({"post_stream": {"posts": posts, "stream": [post["id"] for post in posts]}, "id": 42})


def _fantasy_grounds(said: Said) -> str:
    turn = ("[TURN] {0}", "{0}: {1}", "{0}: [ATTACK (M)] Mace | 1d20+4 = 15", "Attack [15] -> [at Rat] [HIT]")
    return chatlog(*(line.format(name, text.replace("\n", "\\r")) for name, text in said for line in turn))


def _foundry_store(said: Said) -> str:
    return tabletops.store(
        *(
            entry
            for n, _, name, text in _numbered(said)
            for entry in (
                tabletops.said(n, name, _html(text)),
                tabletops.roll(n + 0.5, name, "Attack", "1d20+4", 15, 11),
            )
        )
    )


def _foundry_export(said: Said) -> str:
    return _each(said, "[3/4/2024, {clock}:00] {name}\n{text}\n1d20 + 4 = 11 + 4 = 15\n" + "-" * 27 + "\n")


def _roll20_page(said: Said) -> str:
    made = tabletops
    rolls = (made.rolled("d20+3", 15, 12), made.card("atk", made.inline("1d20+4", 15, 11), "Mace (+4)"))
    return "".join(
        made.message(2 * n, _html(text), name) + made.message(2 * n + 1, rolls[n % 2])
        for n, _, name, text in _numbered(said)
    )


def _roll20_msgdata(said: Said) -> str:
    inline = {"expression": "1d20+2", "results": {"total": 9, "rolls": [{"type": "R", "results": [{"v": 7}]}]}}
    return tabletops.msgdata(
        {
            f"-m{n}": {".priority": tabletops.START + n, "type": "general", "who": name, "content": f"{text} $[[0]]"}
            | {"inlinerolls": [inline]}
            for n, _, name, text in _numbered(said)
        }
    )


def _dvach_json(said: Said) -> str:
    posts = [
        {"num": n, "parent": 100, "number": n - 99, "name": name, "timestamp": 1710256921, "comment": _html(text)}
        for n, _, name, text in _numbered(said)
    ]
    return json.dumps({"threads": [{"posts": posts}]}, ensure_ascii=False)


def _chan_json(said: Said) -> str:
    return test_boards.chan(*(f"<b>Rolled 7 (1d20)</b><br>{_html(text)}" for _, text in said))


def _board_page(page: Callable[..., str]) -> Callable[[Said], str]:
    def write(said: Said) -> str:
        head, *tails = page(*range(500, 500 + len(said))).split("Пригибаюсь.")
        return head + "".join(_html(text) + tail for (_, text), tail in zip(said, tails, strict=True))

    return write


def _forum_page(theme_name: str) -> Callable[[Said], str]:
    theme = THEMES[theme_name]

    def write(said: Said) -> str:
        posts = (
            re.sub(r"(?<!\d)9(?=\")", str(n), theme.post).replace("Рута", name).replace(SAID, _html(text))
            for n, _, name, text in _numbered(said)
        )
        return theme._replace(post="".join(posts)).page()

    return write


FORMATS = {
    "discord-json": Format(export_json, _discord_json),
    "discord-html": Format(export_html, _discord_html),
    "discord-txt": Format(export_txt, _discord_txt),
    "discord-csv": Format(export_csv, _discord_csv),
    "discord-copy": Format(discord_copy, lambda said: _each(said, "{name}\n— 14.03.2025 {clock}\n{text}\n")),
    "telegram-json": Format(telegram_json, _telegram_json),
    "telegram-html": Format(telegram_html, _telegram_html),
    "discourse-json": Format(discourse_json, _discourse_json),
    "fantasy-grounds": Format(fantasy_grounds, _fantasy_grounds),
    "foundry-store": Format(foundry_store, _foundry_store),
    "foundry-export": Format(foundry_export, _foundry_export),
    "roll20-page": Format(roll20_archive, _roll20_page),
    "roll20-msgdata": Format(roll20_archive, _roll20_msgdata),
    "roll20-copy": Format(roll20_copy, lambda said: _each(said, "{name}:rolling 1d20+1\n(\n3\n)+1\n=4\n{text}\n")),
    "2ch-json": Format(boards, _dvach_json),
    "4chan-json": Format(boards, _chan_json),
    "2ch-page": Format(boards, _board_page(test_boards.page)),
    "arhivach-page": Format(boards, _board_page(test_boards.arhivach)),
    "pasted-board": Format(pasted_board, lambda said: _each(said, "{name} 12/03/24 Втр {clock}:01 №{n}\n{text}\n")),
    "pasted-text": Format(pasted_text, lambda said: _each(said, "{name}, [14.03.2025 {clock}]\n{text}\n\n")),
    "chat-log": Format(chat_log, lambda said: _each(said, "[{clock}:00] {name}: {text}\n")),
    **{f"forum-{name}": Format(forums, _forum_page(name)) for name in THEMES},
}
