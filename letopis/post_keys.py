"""Keys that name a post for good. A line number will not do: it shifts when a line is added above."""

from collections import Counter

from domain.posts import Thread
from domain.record import numbered_by_line


def post_keys(thread: Thread, wanted: set[str]) -> dict[str, str]:
    """The keys of the `wanted` posts: the source's own id, or else author, time, text and occurrence."""
    if not numbered_by_line(thread):
        return {post_id: post_id for post_id in wanted}
    keys = {}
    occurrences: Counter[str] = Counter()
    for post in thread.posts:
        if post.id in wanted:
            # `clock` counts from the log's first midnight, which moves when a log is cut.
            time = post.time or (None if post.clock is None else post.clock % 86_400)
            content = f"{post.author}\n{time}\n{post.text}"
            occurrences[content] += 1
            keys[post.id] = f"{content}\n{occurrences[content]}"
    return keys
