"""Saved pages of 2ch, in its layouts since 2014, and of arhivach."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.errors import Refusal
from domain.patterns import lazy
from domain.posts import Thread
from ingest.boards.entries import Entry, Place, board_thread, on_dvach
from ingest.boards.posters import poster
from ingest.boards.shown import shown
from ingest.boards.times import shown_time
from ingest.markup import opens_with_tag, parse_html
from ingest.selecting import select, select_one
from ingest.source import Source

if TYPE_CHECKING:
    from bs4 import Tag


class _Layout(Struct, frozen=True, kw_only=True):
    """CSS selectors. All but `post` are looked for inside a post."""

    reader: str
    post: str
    number: str
    message: str
    name: str
    trip: str
    opener: str
    subject: str
    time: str
    place: str


_DVACH = _Layout(
    reader="2ch-page",
    post=".post[data-num], .oppost[data-num]",
    number=".postbtn-reply-href, .reflink",
    message=".post__message, .post-message",
    name=".post__anon, .post__email, .ananimas, .post-email",
    trip=".postertrip, .post__trip, .post__mod, .post__adm, .mod, .adm",
    opener=".post__ophui, .ophui",
    subject=".post__title, .post-title",
    time=".post__time, .posttime",
    place=".post__number",
)
_ARHIVACH = _Layout(
    reader="arhivach-page",
    post="div:has(> .post_head)",
    number=".post_id",
    message=".post_comment_body",
    name=".poster_name",
    trip=".poster_trip",
    opener=".post_head .label:-soup-contains('OP')",
    subject=".post_subject",
    time=".post_time",
    place=".post_num",
)
_CLASS = r"""<\w+ [^<>]{0,200}?class=["']?[\w -]{0,80}?\b"""
_DVACH_SIGNS = (lazy(_CLASS + r"post(?:__|-)message\b"), lazy(_CLASS + r"(?:post__time|posttime)\b"))
_ARHIVACH_SIGN = lazy(_CLASS + r"post_comment_body\b")
_ORIGIN = lazy(r"https?://(?:www\.)?([\w.-]{1,60})/(\w{1,20})/(?:arch/[\d/-]{0,12})?(?:res|thread)/(\d{1,12})")
_OWN_LINK = lazy(r"/(\w{1,20})/(?:arch/[\d/-]{0,12})?res/(\d{1,12})\.html")
_PAGE_END = lazy(r"</(?:body|html)>", re.IGNORECASE)
_CUT = "letopis-cut"


def recognises(source: Source) -> bool:
    return _layout(source.text) is not None


def read(source: Source) -> Thread:
    layout = _layout(source.text) or _DVACH
    cut = not _PAGE_END.search(source.text)
    # The parser closes whatever is open, so a marker at the break shows which post it fell in.
    page = parse_html(f"{source.text[: source.text.rfind('>') + 1]}<{_CUT}>" if cut else source.text)
    if len(select(page, ".post_type_oppost, .oppost")) > 1 and len(select(page, ".thread[id]")) > 1:
        raise Refusal("board-index", name=source.name)
    posts = [post for post in select(page, layout.post) if not (cut and post.find(_CUT))]
    entries = [entry for post in posts if (entry := _entry(post, layout))]
    if not entries:
        raise Refusal("thread-without-posts", name=source.name)
    first = min(entry.number for entry in entries)
    place = _on_dvach(page, first, source.url) if layout is _DVACH else _archived(page, first)
    return board_thread(layout.reader, place, entries, cut=source.name if cut else "")


def _layout(text: str) -> _Layout | None:
    if not opens_with_tag(text):
        return None
    if "post_head" in text and _ARHIVACH_SIGN.search(text):
        return _ARHIVACH
    return _DVACH if "data-num" in text and all(sign.search(text) for sign in _DVACH_SIGNS) else None


def _entry(post: "Tag", layout: _Layout) -> Entry | None:
    def part(selector: str) -> str:
        return shown(select_one(post, selector))

    message = select_one(post, layout.message)
    number = _digits(str(post.get("data-num") or post.get("postid") or part(layout.number)))
    if message is None or number is None:
        return None
    place = _digits(part(layout.place))
    opener = place == 1 or "oppost" in str(post.get("class")) or bool(part(layout.opener))
    return Entry(
        number=number,
        poster=poster(part(layout.name), trip=part(layout.trip), poster_id=part("[id^=id_tag_]"), opener=opener),
        text=shown(message),
        subject=part(layout.subject),
        time=shown_time(part(layout.time)),
        place=place,
    )


def _digits(text: str) -> int | None:
    return int(found[0]) if (found := re.search(r"\d{1,12}", text)) else None


def _on_dvach(page: "Tag", first: int, url: str) -> Place:
    thread = select_one(page, ".thread[id]")
    number = (_digits(str(thread["id"])) if thread else None) or first
    links = [url, *(str(link["href"]) for link in select(page, "link[rel=canonical][href], a[href*='res/']"))]
    boards = (found[1] for link in links if (found := _OWN_LINK.search(link)) and int(found[2]) == number)
    form = select_one(page, "input[name=board][value]")
    return on_dvach(next(boards, re.sub(r"\W", "", str(form["value"])) if form else ""), number)


def _archived(page: "Tag", first: int) -> Place:
    """arhivach shows the thread's first address above it, and its posts are linked there, not at the source."""
    origin = _ORIGIN.search(shown(select_one(page, "#thread_header, .thread_header")))
    own = select_one(page, "link[rel=canonical][href^=http]")
    link = f"{own['href']}#" if own else ""
    if origin is None:
        return Place("arhivach", "", first, link)
    return Place("2ch" if re.match(r"2-?ch\.", origin[1]) else origin[1], origin[2], int(origin[3]), link)
