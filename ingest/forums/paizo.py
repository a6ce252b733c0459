"""Paizo's message boards. Little of their markup is known, so a post is found from its body outwards."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from domain.patterns import lazy
from ingest.forums.engine import Dice, Engine, attribute

if TYPE_CHECKING:
    from bs4 import Tag

_AUTHOR = 'a[href*="/people/"]:not(.post-contents a)'
_ANCHORS = 'a:is([href*="#"], [name]):not(.post-contents a)'
_NUMBER = lazy(r"(?:^|#)(\d{1,9})$")


def _posts(page: "Tag") -> Iterator[tuple[str, "Tag"]]:
    for body in page.select(".post-contents"):
        for holder in body.parents:
            if len(holder.select(".post-contents", limit=2)) > 1:
                break
            anchors = (_NUMBER.search(attribute(link, "name", "href")) for link in holder.select(_ANCHORS))
            if (number := next(filter(None, anchors), None)) and holder.select_one(_AUTHOR):
                yield number[1], holder
                break


PAIZO = Engine(
    name="paizo",
    # The class alone is common on blogs.
    sign=lazy(r"""\A(?=.*?paizo\.com).*?class=["']post-contents\b""", re.DOTALL),
    topic=lazy(r"/(?:campaigns|threads)/(\w+(?:/(?:gameplay|discussion|recruiting))?)"),
    pager=".pagination",
    current_page=(".current, .active",),
    posts=_posts,
    link=lambda address, post: urljoin(address, f"#{post}"),
    body=(".post-contents",),
    author=(_AUTHOR,),
    time=("time", 'a[href*="#"]', '[class*="date"]'),
    quotes="blockquote, .messageboard-quotee",
    quoted_post=lazy(r"#(\d+)\b"),
    dice=Dice(marked=".messageboard-dice", look=lazy("⇒")),
)
