"""A thread to the events of its fights under no rulebook."""

from collections import Counter

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Mode, Post
from parser.chat.cutting import lines_of
from parser.chat.lines import Line
from parser.freeform.bouts import bouts
from parser.freeform.counts import short_counts
from parser.freeform.tally import Tally
from parser.roster import Roster
from parser.text import Text
from parser.vocabulary import vocabulary

TOPICS = ("grammar", "blows", "health", "table", "freeform")
_RULINGS_OF_A_GM = 2


def read_freeform(posts: list[Post], cast: Cast) -> list[AnyEvent]:
    lines = [line for line in lines_of(posts, vocabulary(*TOPICS)) if line.mode is not Mode.NOTICE or line.has_digit]
    events: list[AnyEvent] = []
    for number, bout in enumerate(bouts(lines), 1):
        roster = _cast_of(bout, cast)
        events += Tally(number, bout, roster).read()
    return events


def _cast_of(bout: list[Line], cast: Cast) -> Roster:
    """A GM is named as one, or keeps the count for others and is never counted."""
    roster = Roster(cast)
    people = {line.author: roster.speaker(line.author) for line in bout if line.author}
    named = [
        (line, {one for found in roster.mentions(line.text, ()) for one in found.people})
        for line in bout
        if line.figures or short_counts(line)
    ]
    counted = {person for _, subjects in named for person in subjects}
    rulings = Counter(line.author for line, subjects in named if subjects)
    gms = {line.author for line in bout if line.post.by_gm or line.post.account in cast.gm} | set(cast.gm)
    for author, person in people.items():
        keeps_count = rulings[author] >= _RULINGS_OF_A_GM and person not in counted
        if keeps_count or "gm-name" in Text(author, bout[0].vocabulary):
            gms.add(author)
    for line in bout:
        line.by_gm = line.author in gms
        line.person = None if line.by_gm else people.get(line.author)
    return roster
