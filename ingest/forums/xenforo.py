"""XenForo 1 and 2, and the dice add-on of XenForo 1."""

from typing import TYPE_CHECKING
from urllib.parse import urljoin

from domain.patterns import lazy
from domain.posts import Roll
from ingest.forums.engine import Dice, Engine, in_a_tag, numbered, words
from ingest.selecting import select, select_one

if TYPE_CHECKING:
    from bs4 import Tag

_LEGEND = lazy(r"(.{0,80}?) ?threw (\d{1,6})-faced di\w+(?: for:(.{0,300}))? ?Total: (\d{1,9})")


def _thrown(box: "Tag") -> Roll | None:
    """The legend does not say how many dice there were: each is a picture."""
    legend = _LEGEND.match(words(select_one(box, "legend")))
    if legend is None:
        return None
    roller, sides, reason, total = legend.groups()
    shown = (words(select_one(die, "text, title")) for die in select(box, "svg"))
    faces = tuple(int(face) for face in shown if face.isdecimal() and len(face) < 7)
    return Roll(
        expression=f"{len(faces)}d{sides}" if faces else "",
        total=int(total),
        faces=faces,
        label=(reason or "").strip(),
        roller=roller,
    )


def _in_words(box: "Tag") -> str | None:
    roll = _thrown(box)
    if roll is None or not roll.faces:
        return None
    result = f"{roll.expression} ({', '.join(map(str, roll.faces))}) = {roll.total}"
    return f"{roll.label}: {result}" if roll.label else result


def _link(address: str, post: str) -> str:
    root, found, _ = address.partition("threads/")
    return f"{root}posts/{post}/" if found else urljoin(address, f"#post-{post}")


XENFORO = Engine(
    name="xenforo",
    sign=in_a_tag(r"""id=["'](?:XF|XenForo|js-post-\d+)["']|class=["'](?:messageText|bbWrapper)\b"""),
    topic=lazy(r"(?:threads/(?:[^/]{0,600}\.)?|/[^/]{1,600}\.(?=\d+/))(\d+)(?![^/?#&])"),
    topic_links='.message-attribution a[href*="threads/"], .messageMeta a[href*="threads/"]',
    title=("h1.p-title-value", ".titleBar h1", "h1"),
    pager=".pageNav, .PageNav",
    current_page=(".pageNav-page--current, .currentPage",),
    posts=numbered('[data-content^="post-"], [id^="js-post-"], .message[id^="post-"]', r"(?:js-)?post-(\d{1,18})"),
    link=_link,
    body=(".message-body", ".bbWrapper", ".messageText"),
    author=(".message-name", ".username"),
    time=(
        '[itemprop="datePublished"]',
        ".message-attribution time, .messageMeta .DateTime",
        "header a",
        "time, .DateTime",
    ),
    edit_note=".message-lastEdit, .editDate",
    quotes=".bbCodeBlock--quote, .bbCodeQuote",
    quoted_post=lazy(r"(?:data-source=post: ?|goto/post[?&]id=|#post-)(\d+)"),
    furniture=".message-signature, .signature, .bbCodeBlock--unfurl, .bbCodeBlock--code .bbCodeBlock-title, "
    ".bbCodeCode .type, .bbCodeBlock-expandLink, .message-responses",
    dice=Dice(marked=".dice_container", look=lazy(r"\d-faced di"), shown_as=_in_words, read=_thrown),
)
