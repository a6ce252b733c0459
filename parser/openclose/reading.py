"""A thread to the fights in it that are played by the open/close rules."""

from collections.abc import Collection

import regex

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Mode, Post, Thread
from parser.openclose import finishing
from parser.openclose.posts.scribe import Scribe
from parser.openclose.scene import Scene
from parser.openclose.setting import enrolling
from parser.openclose.setting.sheets import is_named_sheet
from parser.prose.posters import Posters
from parser.prose.words import prose_vocabulary

_BORROWED = (
    "strike",
    "shoot",
    "cut",
    "throw",
    "weapon",
    "ranged",
    "blunt",
    "spell",
    "body",
    "vital",
    "heavy",
    "foe",
    "end",
)
# Every such fight shows one of these, and looking for them costs little.
_SIGN = regex.compile(
    r"(?i)[зо][ат]кры(?:ва[юе]|л|ти)|\b(?:clos|open)(?:e|e?s|ing)?\b|(?<!\d)18(?!\d)"
    r"|(?:оба|первым|вторым) действи|(?:both|first|second) action|частичн|partial"
)
_LINES_TO_A_SIGN = 25  # a chat log with fewer signs is about something else, and may be very long


def read_openclose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    posts = _posts_worth_reading(thread, cast)
    if not posts:
        return []
    scene = _read(posts, thread, cast, ())
    if scene.links:
        # Two fights turned out to be one: read again, knowing that from the start.
        scene = _read(posts, thread, cast, scene.links)
    return finishing.reading(scene)


def _posts_worth_reading(thread: Thread, cast: Cast) -> list[Post]:
    if cast.rules == "openclose":
        return list(thread.posts)
    posts = [post for post in thread.posts if post.mode is Mode.PROSE or (post.by_bot and post.rolls)]
    is_chat = all(post.mode is not Mode.PROSE for post in posts)
    if is_chat:
        posts = [post for post in thread.posts if post.mode is not Mode.NOTICE]
    signs = sum(1 for post in posts if _SIGN.search(post.text))
    return posts if signs >= max(2, is_chat * len(posts) / _LINES_TO_A_SIGN) else []


def _read(posts: list[Post], thread: Thread, cast: Cast, links: Collection[frozenset[str]]) -> Scene:
    vocabulary = prose_vocabulary("openclose", _BORROWED)
    posters = Posters(cast, vocabulary, is_named_sheet)
    scene = Scene(cast, posters, posters.entries(posts), links)
    enrolling.note_cast(scene, vocabulary)
    scribe, gaps = Scribe(scene), {gap.after for gap in thread.gaps}
    for entry in scene.entries:
        scribe.read(entry)
        if entry.post.id in gaps:
            scribe.meet_gap(entry)
    return scene
