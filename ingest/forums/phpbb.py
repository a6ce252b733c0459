"""phpBB 3: themes descended from prosilver, and the older tables of subsilver2."""

from urllib.parse import urljoin

from msgspec.structs import replace

from domain.patterns import lazy
from ingest.forums.engine import SAYS_EDITED, Engine, in_a_tag, numbered

PROSILVER = Engine(
    name="phpbb",
    sign=in_a_tag(r"""id=["'](?:phpbb|post_content\d+)["']|class=["']postprofile"""),
    topic=lazy(r"(?:[?&]t=|[-/](?:t|topic)(?=\d+(?:-\d+)?\.html)|/t(?=\d+(?:p\d+)?-))(\d+)"),
    topic_links='.topic-title a, #page-body h2 a, #pageheader h2 a, a[href*="mode=reply"]',
    title=(".topic-title", "#page-body h2", "#pageheader h2"),
    pager=".pagination",
    current_page=(".active", "strong"),
    posts=numbered('[id^="p"]:has(.content)', r"p(\d{1,18})"),
    link=lambda address, post: urljoin(address, f"viewtopic.php?p={post}#p{post}"),
    body=(".postbody .content", ".content"),
    author=(
        ".author :is(.username, .username-coloured)",
        ".postprofile :is(.username, .username-coloured)",
        ".author strong",
        ".username, .username-coloured",
        ".postprofile dt",
    ),
    time=(".author time", ".author", "time"),
    edit_note=f".notice{SAYS_EDITED}",
    quotes='blockquote:not([class*="spoil"])',  # some spoiler extensions borrow the quote's box
    quoted_post=lazy(r"(?:data-post-id=|#p)(\d+)"),
    furniture=".signature, .codebox > p, .codebox > dt, .inline-attachment, .spoilbtn, .spoiler-status",
)

SUBSILVER = replace(
    PROSILVER,
    sign=in_a_tag(r"""class=["']tablebg["']"""),
    pager="#pagecontent td.nav:has(strong)",
    posts=numbered('a[name^="p"]', r"p(\d{1,18})", holder="table"),
    body=(".postbody",),
    author=(".postauthor",),
    time=("td.gensmall", ".postbottom"),
    edit_note=f"span.gensmall{SAYS_EDITED}",
    # A spoiler is often a quote's box with a button in its title.
    quotes=".quotetitle:not(:has(input)), .quotetitle:not(:has(input)) + .quotecontent",
    furniture=".codetitle",
)
