"""vBulletin 3 and 4, and the rewritten 5 and 6."""

from urllib.parse import urljoin

from domain.patterns import lazy
from ingest.forums.engine import SAYS_EDITED, Engine, in_a_tag, numbered

_QUOTED_POST = lazy(r"(?:#post|/node/)(\d+)")
_QUOTE = ".bbcode_quote"
# In version 3 a quote has no class: it is a caption and a table. Code and spoilers have a caption and no table.
_OLD_QUOTE = 'div:has(> .smallfont:first-child):has(> table):not([id^="post_message_"])'

VBULLETIN_3 = Engine(
    name="vbulletin",
    sign=in_a_tag(r"""id=["']post_message_\d|content=["']vBulletin [34]"""),
    topic=lazy(r"(?:[?&]t=|showthread\.php[?/]|/threads/)(\d+)"),
    topic_links='a[href*="printthread.php"], .threadtitle a, .pagenav a, .pagination a, .navbar a[href*="showthread"]',
    title=(".threadtitle", "td.navbar > strong"),
    pager=".pagenav, #pagination_top, .pagination",
    current_page=("td.alt2 strong", ".selected"),
    posts=numbered(':is([id^="post"], [id^="edit"]):has([id^="post_message_"])', r"(?:post_?|edit)(\d{1,18})"),
    link=lambda address, post: urljoin(address, f"showthread.php?p={post}#post{post}"),
    body=('[id^="post_message_"]',),
    author=(".bigusername", ".username", '[id^="postmenu_"]'),
    time=(".postdate", ".date", ':has(> a[name^="post"])', ".thead"),
    edit_note=f".lastedited, div.smallfont:has(> em{SAYS_EDITED})",
    quotes=f"{_QUOTE}, {_OLD_QUOTE}",
    quoted_post=_QUOTED_POST,
    furniture=".signature, .bbcode_description",
)

VBULLETIN_5 = Engine(
    name="vbulletin",
    sign=in_a_tag(r"""id=["']vb-page-body|js-post__content-text"""),
    topic=lazy(r"/(\d+)(?:-[^/]{0,600})?(?:/page\d+)?/?(?:[?#]|$)"),
    topic_links="a.b-post__count",
    title=("h1.main-title", "h1"),
    pager="div.pagenav:has(.js-pagenum), .js-pagenav",
    current_page=(".js-pagenum", ".js-pagenav-current-button"),
    posts=numbered('.b-post a:is([id^="post"], [name^="post"])', r"post(\d{1,18})", holder=".b-post"),
    link=lambda address, post: urljoin(address, f"?p={post}#post{post}"),
    body=(".js-post__content-text",),
    author=(".author strong", ".author"),
    time=(".b-post__timestamp time", ".b-post__timestamp", "time"),
    edit_note=".b-post__edit",
    quotes=_QUOTE,
    quoted_post=_QUOTED_POST,
    furniture=".post-signature, .bbcode_description, .b-comments",
)
