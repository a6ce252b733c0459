"""The messages of a chat archive as the browser drew them."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Mode, Post, Roll
from ingest.markup import own_text, parse_html
from ingest.roll20.cards import FURNITURE, inline_rolls, template_of
from ingest.roll20.labels import speaker
from ingest.roll20.typed import SPREAD, spread_roll, typed_roll
from ingest.selecting import select, select_one
from ingest.tabletop_rolls import NUMBER, typed_by_hand
from ingest.times import written_time

if TYPE_CHECKING:
    from bs4 import Tag

MODES = {"general": Mode.SPEECH, "whisper": Mode.SPEECH, "emote": Mode.ME, "desc": Mode.DO}

_WHISPER = lazy(r"\((From|To) (.*)\)")
_TOTAL = lazy(NUMBER)


class Page(Struct):
    posts: list[Post] = []
    templates: set[str] = set()
    cut: bool = False


def rendered(html: str) -> Page:
    messages = select(parse_html(html), "div.message[data-messageid]")
    page = Page(cut=bool(messages) and _breaks_off(html))
    headed = Post(id="", author="", text="")  # the last post with a name over it
    for message in messages[:-1] if page.cut else messages:
        template = template_of(message)
        post = _post(message, template, headed)
        headed = post if select_one(message, ".by") else headed
        page.posts.append(post)
        page.templates.add(template)
    return page


def as_typed(text: str, mode: Mode) -> tuple[Mode, tuple[Roll, ...]]:
    """For a message with no real roll in it. One that copies the look of a roll is shown as a roll."""
    if mode is Mode.NOTICE:
        return mode, ()
    if found := SPREAD.fullmatch(text):
        return Mode.ROLL, (replace(spread_roll(found, verified=False)[1], span=(0, len(text))),)
    return mode, typed_by_hand(text)


def _breaks_off(html: str) -> bool:
    last = html[html.rfind("data-messageid") :]
    return last.count("<div") >= last.count("</div>")


def _post(message: "Tag", template: str, headed: Post) -> Post:
    kinds = set(message.get_attribute_list("class"))
    by, stamp = select_one(message, ".by"), select_one(message, ".tstamp")
    author, by_gm = speaker(own_text(by).text) if by else (headed.author, headed.by_gm)
    if whisper := _WHISPER.fullmatch(author):
        author, by_gm = speaker(whisper[2]) if whisper[1] == "From" else ("", False)
    if not by and kinds & {"emote", "desc", "system", "error"}:
        author, by_gm = "", "desc" in kinds
    mode, text, rolls = _contents(message, kinds, template)
    return Post(
        id=str(message["data-messageid"]),
        author=author,
        text=text,
        mode=mode,
        rolls=rolls,
        time=written_time(stamp.get_text()) if stamp else headed.time,
        account=str(message.get("data-playerid") or ""),
        by_gm=by_gm,
        secret=bool(whisper or kinds & {"private", "whisper", "gmrollresult"}),
    )


def _contents(message: "Tag", kinds: set[str], template: str) -> tuple[Mode, str, tuple[Roll, ...]]:
    formula, total = select_one(message, ".formula"), select_one(message, ".rolled")
    if formula and total and (number := _TOTAL.match(total.get_text().strip())):
        command = own_text(formula).text.removeprefix("rolling").strip()
        faces = (face.get_text().strip() for face in select(message, ".didroll"))
        text, roll = typed_roll(
            command, tuple(int(face) for face in faces if re.fullmatch(r"-?\d{1,9}", face)), number[0], True
        )
        return Mode.ROLL, text, (roll,)
    if any(kind.endswith("rollresult") for kind in kinds):
        return Mode.ROLL, own_text(message, leave_out=FURNITURE).text, ()
    text, rolls = inline_rolls(message, template)
    mode = Mode.NOTICE if template else next((mode for kind, mode in MODES.items() if kind in kinds), Mode.NOTICE)
    if rolls:
        return Mode.ROLL if mode is Mode.NOTICE else mode, text, rolls
    mode, rolls = as_typed(text, mode)
    return mode, text, rolls
