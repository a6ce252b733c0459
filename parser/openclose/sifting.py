"""Which posts may hold a fight by these rules."""

import re

from domain.cast import Cast
from domain.posts import Mode, Post, Thread

# Every such fight shows one of these, and looking for them costs little.
_SIGN = re.compile(
    r"[зо][ат]кры(?:ва[юе]|л|ти)|\b(?:clos|open)(?:e|e?s|ing)?\b|(?<!\d)18(?!\d)"
    r"|(?:оба|первым|вторым) действи|(?:both|first|second) action|частичн|partial"
)
_PART_OF_A_SIGN = re.compile("кры|clos|open|18| действи| action|частичн|partial")  # far quicker to rule out
_LINES_TO_A_SIGN = 25  # a chat log with fewer signs is about something else, and may be very long


def posts_worth_reading(thread: Thread, cast: Cast) -> list[Post]:
    if cast.rules == "openclose":
        return list(thread.posts)
    posts = [post for post in thread.posts if post.mode is Mode.PROSE or (post.by_bot and post.rolls)]
    is_chat = all(post.mode is not Mode.PROSE for post in posts)
    if is_chat:
        posts = [post for post in thread.posts if post.mode is not Mode.NOTICE]
    signs = sum(1 for post in posts if _PART_OF_A_SIGN.search(text := post.text.lower()) and _SIGN.search(text))
    return posts if signs >= max(2, is_chat * len(posts) / _LINES_TO_A_SIGN) else []
