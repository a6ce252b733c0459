"""The PunBB family: PunBB itself, FluxBB, and the boards of mybb.ru and rusff."""

from urllib.parse import urljoin

from domain.patterns import lazy
from ingest.forums.engine import Engine, in_a_tag, numbered

PUNBB = Engine(
    name="punbb",
    sign=in_a_tag(
        r"""id=["'](?:pun|pun_wrap|punwrap|pun-?viewtopic|brd-viewtopic)["']"""
        r"""|class=["'](?:blockpost|post-sig|pa-author)\b"""
    ),
    topic=lazy(r"(?:viewtopic\.php\?(?:[^#]{0,80}&)?id=|post\.php\?tid=|/topic/?)(\d+)"),
    topic_links='.pagelink a, .paging a, .crumbs a, .postlink a, a[href*="post.php?tid="]',
    title=("#pun-main h1", ".main-title", ".crumbs li:last-child a", ".crumblast"),
    pager=".pagelink, .paging",
    current_page=("strong",),
    posts=numbered(".blockpost[id], .post[id], .posthead[id]", r"p(\d{1,18})", holder=".blockpost, .post"),
    link=lambda address, post: urljoin(address, f"viewtopic.php?pid={post}#p{post}"),
    body=(".post-content", ".entry-content", ".postmsg"),
    author=(".pa-author a", ".pa-author", ".postleft dt", ".post-byline :is(a, strong)", ".username"),
    time=(".permalink", "h2 a", "h3 a"),
    edit_note=".lastedit, .postedit, .posthead .post-edit",
    ordinal="h3 > span > strong, h2 .conr, .post-num",
    # On mybb, spoilers and hidden text are boxes of the same class as quotes.
    quotes=".quotebox, .quote-box:not(.spoiler-box, .hide-box), blockquote:has(> .incqbox)",
    quoted_post=lazy(r"(?:[?&]pid=|#p)(\d+)"),
    furniture=".post-sig, .postsignature, .sig-content, .acchide, .code-box .legend, .post-rating, .post-vote",
)
