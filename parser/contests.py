"""Shooting matches, races and drills, which have turns, rolls and verbs of attack but are no fight."""

from collections.abc import Sequence

from domain.events import DamageDealt, Event, HpStated, RoundClosed
from domain.posts import Post
from parser.text import Text
from parser.vocabulary import vocabulary

PRELUDE = 8  # posts before the first roll, where the contest is announced
_SIGNS = 2


def counts_hp(fight: Sequence[Event]) -> bool:
    """An open/close round counts it with no word of damage, as its blows have fixed amounts."""
    return any(
        isinstance(one, HpStated | RoundClosed) or (isinstance(one, DamageDealt) and one.amount) for one in fight
    )


def tells_of_a_contest(posts: Sequence[Post]) -> bool:
    """Marks and scores are spoken of more than blood."""
    texts = [Text(post.text, vocabulary("grammar", "contests")) for post in posts]
    signs, wounds = (sum(len(text.places(sense)) for text in texts) for sense in ("contest", "wound"))
    return signs >= _SIGNS and signs > wounds
