"""Invision Community 4 and 5."""

from domain.patterns import lazy
from ingest.forums.engine import Engine, in_a_tag, numbered

_PAGE_AND_QUERY = lazy(r"page/\d+/?.*|(?<=/)[?&#](?!/).*")


def _link(address: str, post: str) -> str:
    topic = _PAGE_AND_QUERY.sub("", address)
    return f"{topic}{'&' if '?' in topic else '?'}do=findComment&comment={post}"


INVISION = Engine(
    name="invision",
    sign=in_a_tag(r"""id=["']elComment_\d|class=["']ipsApp\b"""),
    topic=lazy(r"/topic/(\d+)"),
    topic_links='a[href*="do=findComment"]',
    title=("h1.ipsType_pageTitle", ".ipsPageHeader h1", "h1"),
    pager=".ipsPagination",
    current_page=(".ipsPagination_active, .ipsPagination__active",),
    posts=numbered('[id^="elComment_"]', r"elComment_(\d{1,18})"),
    link=_link,
    body=('[data-role="commentContent"]',),
    author=(
        "aside .cAuthorPane_author :is(a, strong)",
        ".ipsEntry__username a",
        ".cAuthorPane_author a, .ipsComment_author a",
        ".cAuthorPane_author, .ipsEntry__username",
    ),
    time=(".ipsComment_meta time", "time"),
    edit_note="[data-excludequote]:has(time), .ipsEdited",
    quotes=".ipsQuote, [data-ipsquote]",
    quoted_post=lazy(r"data-ipsquote-contentcommentid=(\d+)"),
    furniture='[data-role="memberSignature"], .ipsSpoiler_header',
)
