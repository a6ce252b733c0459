"""Finding fights where no rulebook says what one looks like: blows that are rolled for, or that cost HP."""

from collections.abc import Iterator
from itertools import groupby

from domain.posts import Mode
from parser.chat import bounds, deeds
from parser.chat.lines import Line
from parser.figures import Role
from parser.freeform.counts import short_counts

_LULL = 15  # posts without a blow
_PRELUDE = 6  # posts before the first blow that may hold the sheets
_LAST_WORDS = 4
_ROLLED_BLOWS = 4  # enough to make a fight of it where nobody counts HP
_OF_A_BLOW = frozenset({"blow-roll", "strike", "throw", "body"})


def is_blow(line: Line) -> bool:
    if line.mode in (Mode.OOC, Mode.NOTICE) or line.quote.startswith(("—", "–", "- ", "«", '"')):
        return False
    if not line.may_say(_OF_A_BLOW):
        return False
    text = line.text
    if line.throws and "blow-roll" in text:
        return True
    at = deeds.blow_at(text)
    if at is None and "body" in text and text.any("blunt", "attempts"):
        return True
    return at is not None and not text.asks(at) and not deeds.hits_a_thing(text, at)


def bouts(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines of each fight, with those just before and after it."""
    posts = _with_their_rolls(lines)
    blows: list[int] = []
    floor = 0
    for at, post in enumerate([*posts, []]):
        if post and any(map(is_blow, post)):
            blows.append(at)
        if blows and (not post or at - blows[-1] > _LULL or (len(blows) > 1 and any(map(bounds.calls_an_end, post)))):
            end = min(at, blows[-1] + _LAST_WORDS) + 1
            bout = [line for one in posts[max(floor, blows[0] - _PRELUDE) : end] for line in one]
            if _is_a_fight([posts[place] for place in blows], bout):
                yield bout
            blows, floor = [], end


def _with_their_rolls(lines: list[Line]) -> list[list[Line]]:
    """A roll may follow its blow apart: in a chat anywhere in the author's run of lines, else in their next post."""
    posts: list[list[Line]] = []
    for _, group in groupby(lines, key=lambda line: line.post.id if line.post.mode is Mode.PROSE else line.author):
        own = list(group)
        if posts and posts[-1][-1].author == own[0].author and all(line.throws for line in own):
            posts[-1] += own
        else:
            posts.append(own)
    return posts


def _is_a_fight(blows: list[list[Line]], bout: list[Line]) -> bool:
    rolled = [post for post in blows if any(line.throws and "skill-roll" not in line.text for line in post)]
    figures = [figure for line in bout for figure in line.figures if not figure.bare or figure.maximum]
    if len(rolled) >= 2 and len(figures) >= 2:
        return True
    aimed = [
        post
        for post in rolled
        if any(line.text.any("body", "weapon", "blow-roll", "him", "her", "you", "blunt") for line in post)
    ]
    if len(aimed) >= _ROLLED_BLOWS - 1 and len({line.author for line in bout if line.throws}) > 1:
        return True
    # With no dice, it is a fight and not talk of one where those who strike keep count, or a GM keeps it for them.
    if figures and sum(bool(line.figures or short_counts(line)) for line in bout) >= _ROLLED_BLOWS:
        strikers = [post[0].author for post in blows if any(map(_strikes_now, post))]
        if len(strikers) >= _ROLLED_BLOWS and len(set(strikers)) > 1:
            return True
    counting = [post for post in blows if any(_counts_own_hp(line) for line in post)]
    return len(counting) >= _ROLLED_BLOWS and len({post[0].author for post in counting}) > 1


def _strikes_now(line: Line) -> bool:
    at = deeds.blow_at(line.text)
    return at is not None and line.text.words[at].may_be("1per")


def _counts_own_hp(line: Line) -> bool:
    return not line.by_gm and any(one.role is Role.TOTAL and (one.maximum or not one.bare) for one in line.figures)
