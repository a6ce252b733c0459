"""Discourse's pages: as a browser saves them, and as served without scripts.

A post's id is its number in the topic, which is all that the pages, the JSON and the links have in common.
"""

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Gap, Thread
from ingest.forums.engine import Engine, in_a_tag, numbered

_TOPIC = lazy(r"/t/(?:(?!\d+(?:/\d+)?(?:[?#.]|$)|\d+/posts)[^/?#]{1,600}/)?(\d+)")
# A post or two are often deleted or whispered. A longer jump is a stretch that the browser had not loaded.
_LONGEST_SKIP = 3


def _link(address: str, post: str) -> str:
    topic = _TOPIC.search(address)
    return f"{address[: topic.start()]}/t/{topic[1]}/{post}" if topic else ""


DISCOURSE = Engine(
    name="discourse",
    sign=in_a_tag(r"""content=["']Discourse |\bcrawler-post\b|class=["']cooked["']"""),
    topic=_TOPIC,
    topic_links="#topic-title h1 a",
    title=("#topic-title h1", "h1"),
    posts=numbered('article[id^="post_"], .crawler-post[id]', r"post_(\d{1,9})"),
    link=_link,
    body=(".cooked", '.post[itemprop="text"], .post[itemprop="articleBody"]', ".post"),
    author=(".names .username", '.creator [itemprop="name"]', ".creator a", ".names a"),
    time=(".post-date [data-time]", "time.post-time", '[itemprop="datePublished"]', "time"),
    edit_note=".post-info.edits",
    quotes="aside.quote, blockquote",
    quoted_post=lazy(r"data-post=(\d+)"),
    furniture="aside.onebox, .lightbox-wrapper .meta, .embedded-posts, .user-signature, .badge.clicks",
)


def by_post_number(thread: Thread) -> Thread:
    """Saved pages hold whatever had been scrolled to, so only the posts' numbers tell what is missing."""
    posts = sorted(thread.posts, key=lambda post: int(post.id))
    gaps = [
        Gap(after=before.id if before else None, reason="forum-posts-skipped", values={"post": post.id})
        for before, post in zip([None, *posts], posts, strict=False)
        if (int(post.id) - int(before.id) - 1 > _LONGEST_SKIP if before else post.id != "1")
    ]
    return replace(thread, posts=tuple(posts), gaps=tuple({gap.after: gap for gap in (*gaps, *thread.gaps)}.values()))
