"""Short threads for tests, read and replayed without files or a store."""

from domain.cast import Cast
from domain.events import RoundAction
from domain.posts import Post, Thread
from ingest.rolls import find_rolls
from parser.openclose.reading import read_openclose
from projections.replay import replay

SHEETS = (
    "Рысь: Рысь, 18 хп.\n"
    "Молот: 5 урона, дальность 3, 1 действие, кд 2, частичная концентрация.\n"
    "Купол: защита, 1 действие, кд 2, частичная концентрация.\n"
    "Бинт: лечит 4, 1 действие, кд 1, частичная концентрация.",
    "Филин: Филин, 18 хп. Способностей нет.",
)
ON_A_MAP = (*SHEETS, "Мастер: Рысь на B2, Филин на D2.")


def thread_of(*lines, **fields):
    """Each line is `Author: text`. `Author>3: text` answers the third post."""
    posts = []
    for number, line in enumerate(lines, start=1):
        head, _, text = line.partition(": ")
        author, *parents = head.split(">")
        rolls = tuple(find_rolls(text))
        posts.append(Post(id=str(number), author=author, text=text, rolls=rolls, replies_to=tuple(parents)))
    return Thread(key="test", reader="test", posts=tuple(posts), **fields)


def events_of(*lines, cast=None, **fields):
    return read_openclose(thread_of(*lines, **fields), cast or Cast())


def fights_of(*lines, cast=None, **fields):
    return replay(events_of(*lines, cast=cast, **fields), cast or Cast()).fights


def fight_of(*lines, cast=None, **fields):
    (fight,) = fights_of(*lines, cast=cast, **fields)
    return fight


def deeds_of(*lines):
    """The actions of the last post, in short: `attack`, `move C3`, or an ability's name."""
    actions = [e for e in events_of(*lines) if isinstance(e, RoundAction) and e.post == str(len(lines))]
    return [f"{one.ability or one.kind.value} {one.cell}".strip() for one in actions]
