"""Shooting matches, races and drills, which have turns, rolls and verbs of attack but are no fight."""

from collections.abc import Sequence

from domain.events import DamageDealt, Event, HpStated
from domain.posts import Post
from parser.text import Text
from parser.vocabulary import vocabulary

PRELUDE = 8  # posts before the first roll, where the contest is announced
_SIGNS = 2


def counts_hp(fight: Sequence[Event]) -> bool:
    return any(isinstance(one, HpStated) or (isinstance(one, DamageDealt) and one.amount) for one in fight)


def tells_of_a_contest(posts: Sequence[Post]) -> bool:
    """Marks and scores are spoken of more than blood."""
    texts = [Text(post.text, vocabulary("grammar", "contests")) for post in posts]
    signs, wounds = (sum(len(text.places(sense)) for text in texts) for sense in ("contest", "wound"))
    return signs >= _SIGNS and signs > wounds
