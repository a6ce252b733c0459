"""`msgdata`: the messages of a saved page as JSON, in base64."""

import base64
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Mode, Post, Roll
from ingest.decode import storable
from ingest.roll20.cards import has_dice, role_in
from ingest.roll20.labels import label_of, speaker
from ingest.roll20.rendered import MODES, Page, as_typed
from ingest.roll20.typed import typed_roll
from ingest.tabletop_rolls import shown, tidy, whole, with_rolls
from ingest.times import machine_time

ASSIGNMENT = lazy(r"""msgdata\s{0,9}=\s{0,9}["']([A-Za-z0-9+/]{8,}+)""")

_ENTRY = lazy(r'"([-\w]{1,40})"\s{0,9}:\s{0,9}(?=\{)')
_FIELD = lazy(r"\{\{([^={}]{1,60})=((?:[^{}]|\{[^{}]{0,80}\}){0,5000}+)\}\}")
_INLINE = lazy(r"\$\[\[(\d{1,4})\]\]")
_LINK = lazy(r"\[([^\[\]]{0,200})\]\([^()]{0,300}\)")
_TRANSLATED = lazy(r"\^\{([\w:-]{1,60}?)(?:-u)?\}")
_DECODER = json.JSONDecoder(strict=False)
_BROKEN = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError, msgspec.ValidationError)


class _Message(Struct):
    type: str
    priority: float = field(name=".priority")
    who: str = ""
    playerid: str = ""
    content: str = ""
    command: str = field(default="", name="origRoll")
    rolltemplate: str | None = None
    inlinerolls: list[Any] = []


def stored(html: str) -> tuple[Page, int]:
    """The messages in time order, and how many were damaged."""
    found = ASSIGNMENT.search(html)
    if not found:
        return Page(), 0
    code = found[1][:-1] if len(found[1]) % 4 == 1 else found[1]
    page, damaged = Page(cut=found.end() >= len(html.rstrip())), 0
    messages = []
    for message_id, entry in _entries(base64.b64decode(code + "==").decode(errors="replace")):
        try:
            messages.append((message_id, msgspec.convert(entry, _Message)))
        except _BROKEN:
            damaged += 1
    for message_id, message in sorted(messages, key=lambda pair: pair[1].priority):
        page.posts.append(_post(message_id, message))
        page.templates.add(message.rolltemplate or "")
    return page, damaged


def _entries(text: str) -> Iterator[tuple[str, Any]]:
    """One by one, so that a page that breaks off loses only its end."""
    position = 0
    with suppress(ValueError, RecursionError):
        while found := _ENTRY.search(text, position):
            entry, position = _DECODER.raw_decode(text, found.end())
            yield found[1], entry


def _post(message_id: str, message: _Message) -> Post:
    author, by_gm = speaker(storable(message.who))
    try:
        mode, text, rolls = _contents(message)
    except _BROKEN:
        mode, text, rolls = Mode.ROLL, storable(message.command or message.content), ()
    return Post(
        id=message_id,
        author=author,
        text=text,
        mode=mode,
        rolls=rolls,
        time=machine_time(f"{message.priority:.0f}"),
        account=storable(message.playerid),
        by_gm=by_gm or message.type == "desc",
        secret=message.type == "whisper" or (message.type.endswith("rollresult") and message.type != "rollresult"),
    )


def _contents(message: _Message) -> tuple[Mode, str, tuple[Roll, ...]]:
    if message.type.endswith("rollresult"):
        result = json.loads(message.content)
        total = shown("", result["total"]).removeprefix(" = ")
        text, roll = typed_roll(storable(message.command), tuple(_faces(result["rolls"])), total, verified=True)
        return Mode.ROLL, text, (roll,)
    content = storable(message.content).strip()
    if message.rolltemplate:
        text, rolls = _card(content, message)
        return Mode.ROLL if rolls else Mode.NOTICE, text, rolls
    mode = MODES.get(message.type, Mode.NOTICE)
    text, rolls = with_rolls(_with_totals(content, message), _inline(content, message))
    mode, rolls = (mode, rolls) if rolls else as_typed(text, mode)
    return mode, text, rolls


def _card(content: str, message: _Message) -> tuple[str, tuple[Roll, ...]]:
    fields = {
        key.strip(): _TRANSLATED.sub(r"\1", _LINK.sub(r"\1", value)).strip() for key, value in _FIELD.findall(content)
    }
    name = fields.get("rname") or fields.get("name", "")
    roller = fields.get("charname") or (fields.get("name", "") if "rname" in fields else "")
    results = []
    for key, value in fields.items():
        for words, roll in _inline(value, message) if _is_shown(key, fields) else ():
            role = role_in(message.rolltemplate or "", is_d20="d20" in roll.expression)
            title = f"{name} {key}" if message.rolltemplate == "default" else fields.get(f"{key}type") or name
            results.append((words, replace(roll, label=label_of(title, role), roller=roller)))
    return with_rolls(_with_totals("\n".join(filter(None, (name, fields.get("description")))), message), results)


def _is_shown(key: str, fields: dict[str, str]) -> bool:
    """The sheet rolls a second d20 and critical damage every time, and shows them only when they count."""
    if key == "r2":
        return "normal" not in fields
    return "crit" not in key or "crit" in fields


def _inline(text: str, message: _Message) -> Iterator[tuple[str, Roll]]:
    since = 0
    for found in _INLINE.finditer(text):
        inline = message.inlinerolls[int(found[1])] if int(found[1]) < len(message.inlinerolls) else {}
        label, since = text[since : found.start()][-40:].strip(" :,."), found.end()
        if has_dice(inline["expression"]):
            formula, result = tidy(inline["expression"]), inline["results"]
            faces = tuple(_faces(result["rolls"]))
            roll = Roll(expression=formula, total=whole(result["total"]), faces=faces, label=label, verified=True)
            yield shown(formula, result["total"]), roll


def _with_totals(text: str, message: _Message) -> str:
    totals = dict(enumerate(inline["results"]["total"] for inline in message.inlinerolls))
    return storable(_INLINE.sub(lambda found: str(totals[int(found[1])]), text))


def _faces(terms: list[Any]) -> Iterator[int]:
    for term in terms:
        if term.get("type") == "R":
            yield from (int(result["v"]) for result in term.get("results", ()))
        elif term.get("type") == "G":
            for group in term["rolls"]:
                yield from _faces(group)
