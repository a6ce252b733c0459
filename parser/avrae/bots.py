"""Whether Avrae runs fights in a thread, and under which name."""

import re

from domain.cast import Cast
from domain.posts import Thread

AVRAE_ACCOUNT = "261302296103747584"
_OWN_WORDING = re.compile(r"\(round \d{1,5}\)|added to combat|To Hit\W{0,2}:|\d HP>|Dealt \d", re.IGNORECASE)


def bots_in(thread: Thread, cast: Cast) -> set[tuple[str, bool]]:
    """Avrae, under whatever nickname. A player who takes its name lacks the mark of a bot, where there are marks."""
    posts = [post for post in thread.posts if post.by_bot]
    named = {"avrae", *(name.casefold() for name in cast.dice_bots)}
    certain = [post for post in posts if post.account == AVRAE_ACCOUNT or post.author.casefold() in named]
    if not posts:
        certain = [post for post in thread.posts if post.author.partition("#")[0].casefold() in named]
    return {(post.author, post.by_bot) for post in certain or posts if _OWN_WORDING.search(post.text)}
