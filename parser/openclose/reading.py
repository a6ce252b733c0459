"""A thread to the fights in it that are played by the open/close rules."""

from collections.abc import Collection

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Post, Thread
from parser.openclose import finishing
from parser.openclose.posts.scribe import Scribe
from parser.openclose.scene import Scene
from parser.openclose.setting import enrolling
from parser.openclose.setting.sheets import is_named_sheet
from parser.openclose.sifting import posts_worth_reading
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


def read_openclose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    posts = posts_worth_reading(thread, cast)
    if not posts:
        return []
    scene = _read(posts, thread, cast, ())
    if scene.links:
        # Two fights turned out to be one: read again, knowing that from the start.
        scene = _read(posts, thread, cast, scene.links)
    return finishing.reading(scene)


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
