"""Each limit of docs/limits.md, at it and past it. Those in megabytes are lowered to one."""

import gzip
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from domain.cast import Cast
from domain.dice import parse
from domain.errors import Refusal
from ingest import limits
from ingest.fetch.cookies import load_cookies
from ingest.load import from_bytes
from ingest.read import read_thread
from letopis.cast_file import cast_from, load_cast
from letopis.messages import LANGUAGES, catalogue
from letopis.sources import capture
from letopis.store import transfer
from letopis.store.database import FORMAT
from tests.ingest.documents import FORMATS

MEGABYTE = 1 << 20
SAID = [("Остап", "Бью HERE."), ("Рута", "Отступаю.")] * 2


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for name in ("LOG_MEGABYTES", "COOKIES_MEGABYTES", "EXPORT_LINE_MEGABYTES"):
        monkeypatch.setattr(limits, name, 1)


@contextmanager
def refused(key: str, *words: str) -> Iterator[None]:
    with pytest.raises(Refusal, match=key) as refusal:
        yield
    for language in LANGUAGES:
        message = catalogue(language)(f"errors.{key}", **refusal.value.values)
        assert all(word in message for word in (refusal.value.values["name"], *words))


def thread_of(text: str):
    return read_thread([from_bytes(text.encode(), "log")])


@pytest.mark.parametrize("way", ["file", "bytes", "stdin", "folder", "files", "archive", "archives"])
def test_the_size_of_a_log(way, tmp_path, monkeypatch):
    def size_read(size: int) -> int:
        data = b"a" * size
        halves = [data[:100], data[100:]]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        parts = halves if way in ("folder", "files", "archives") else [data]
        paths = [tmp_path / f"{number}.log" for number in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(gzip.compress(part) if "archive" in way else part)
        sources = {"bytes": [data], "stdin": ["-"], "folder": [tmp_path], "archives": [tmp_path]}.get(way, paths)
        return sum(len(document.data) for document in capture(sources, Cast(), None).documents)

    assert size_read(MEGABYTE) == MEGABYTE
    with refused("archive-too-large" if way == "archive" else "file-too-large"):
        size_read(MEGABYTE + 1)


def test_the_size_of_a_cast(saved):
    cast = 'gm = ["Ann"]\n#'.ljust(MEGABYTE)
    assert list(load_cast(saved(cast)).gm) == ["Ann"]
    with refused("cast-too-large"):
        load_cast(saved(cast + " "))
    with refused("cast-too-large"):
        cast_from(cast.encode() + b" ", "cast")


def test_the_size_of_a_cookie_file(saved):
    cookies = "example.org FALSE / FALSE 0 sid abc\n".ljust(MEGABYTE)
    assert len(load_cookies(saved(cookies))) == 1
    with refused("cookies-too-large"):
        load_cookies(saved(cookies + " "))


def test_the_size_of_a_line_of_an_export(saved):
    export = f'{{"letopis": "export", "format": {FORMAT}}}\n' + " " * MEGABYTE
    transfer.check(saved(export))
    with refused("export-line-too-long"):
        transfer.check(saved(export + " "))


def test_the_length_of_a_line():
    log = "Ann: hi\nBob: hi\n{}\nAnn: bye\n"
    line = "Bob: ".ljust(1_000_000, "a")
    assert len(thread_of(log.format(line)).posts) == 4
    with refused("line-too-long", " 3 "):
        thread_of(log.format(line + "a"))


@pytest.mark.parametrize("kind", ["2ch-json", "telegram-json", "forum-xenforo-2", "discord-txt"])
def test_the_length_of_a_post_in_a_page_or_an_export(kind, monkeypatch):
    text = FORMATS[kind].write([("Остап", "а" * 200)] * 3)
    monkeypatch.setattr(limits, "LONGEST_TEXT", len(thread_of(text).posts[0].text))
    assert len(thread_of(text).posts) == 3
    with refused("post-too-long"):
        thread_of(text.replace("а" * 200, "а" * 201))


@pytest.mark.parametrize("kind", ["discord-json", "telegram-json", "discourse-json"])
def test_the_nesting_of_json(kind):
    def nested(depth: int) -> str:
        head, tail = FORMATS[kind].write(SAID).split(":", 1)
        return f"{head}: {'[' * depth}{']' * depth}, {head.strip().removeprefix('{')}:{tail}"

    assert len(thread_of(nested(99)).posts) == len(SAID)
    with refused("nested-too-deep"):
        thread_of(nested(200_000))


@pytest.mark.parametrize(
    ("deep", "deeper"),
    [
        ("a = " + "[" * 99 + "]" * 99, "a = " + "[" * 5000 + "]" * 5000),
        ("a" + ".a" * 99 + "=1", "a" + ".a" * 100 + "=1"),
    ],
    ids=["brackets", "keys"],
)
def test_the_nesting_of_a_cast(deep, deeper):
    with refused("cast-unknown-key"):
        cast_from(deep.encode(), "cast")
    with refused("nested-too-deep"):
        cast_from(deeper.encode(), "cast")


@pytest.mark.parametrize(
    ("kind", "opening", "closing"),
    [
        ("forum-xenforo-2", "<div>", "</div>"),
        ("forum-xenforo-2", "<blockquote>", "</blockquote>"),
        ("2ch-page", "<span>", "</span>"),
        ("pasted-text", "[quote]", "[/quote]"),
    ],
)
def test_tags_and_quotes_nest_deep_and_lose_no_post(kind, opening, closing):
    plain = FORMATS[kind].write(SAID)
    text = plain.replace("HERE", f"{opening * 1200}цепом{closing * 1200}", 1)
    assert thread_of(text).posts[1:] == thread_of(plain).posts[1:]


def test_tags_past_the_limit_of_depth_are_refused():
    def page(levels):
        return FORMATS["forum-xenforo-2"].write(SAID).replace("HERE", "<b>" * levels + "цепом", 1)

    assert "цепом" in thread_of(page(limits.DEEPEST_TAGS - 50)).posts[0].text
    with pytest.raises(Refusal, match="tags-too-deep"):
        thread_of(page(limits.DEEPEST_TAGS))


@pytest.mark.parametrize(
    ("at", "past"),
    [
        ("1000d6", "1001d6"),
        ("500d6+500d8", "500d6+501d8"),
        ("(" * 12 + "d6" + ")" * 12, "(" * 13 + "d6" + ")" * 13),
        ("d6" + "+1" * 149, "d6" + "+1" * 149 + "0"),
    ],
    ids=["dice", "dice-in-all", "brackets", "length"],
)
def test_the_limits_of_a_formula(at, past):
    assert parse(at)
    assert parse(past) is None


@pytest.mark.parametrize("joke", ["/roll 99999d99999", "/roll 1001d6 = 3000"])
def test_a_roll_of_too_many_dice_gives_no_result_and_spoils_nothing_else(joke):
    posts = thread_of(f"Остап: /roll 1000d6 = 3000\nРута: {joke}\nОстап: /roll 1d20 = 7\n").posts
    assert [[roll.total for roll in post.rolls] for post in posts] == [[3000], [], [7]]
