"""A fight's posts, each with what was made of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from domain.events import Event
from domain.posts import Post
from letopis.audited import Audit
from letopis.html.chart import post_anchor
from letopis.html.course import Course
from letopis.html.highlights import Piece, pieces
from letopis.messages import Catalogue
from letopis.report import Finding, HpChange, Ruling

LONGEST_LULL = 20  # of posts in a row that hold nothing for the fight
EDGE = 3  # how many of a longer lull are shown at each end

Placed = TypeVar("Placed", Event, Finding, HpChange, Ruling)


@dataclass(slots=True)
class Entry:
    post: Post
    anchor: str
    is_step: bool
    pieces: list[Piece]
    findings: list[Finding]
    corrections: list[Ruling]
    changes: list[HpChange]
    skipped: int  # how many posts before it are left out
    opens_round: int = 0
    gaps: list[str] = field(default_factory=list)  # after it


def transcript(course: Course, audit: Audit, places: Mapping[str, int], busy: set[int], say: Catalogue) -> list[Entry]:
    """`busy` are the places of the posts that belong to any fight."""
    posts, fight = audit.reading.thread.posts, course.fight
    rounds = {frame.place: frame.round for frame in course.frames}
    events, findings = _by_place(course.events, places), _by_place(fight.findings, places)
    standing = (one for one in audit.report.rulings if one.kind == "correct" and one.status == "stands")
    corrections, changes = _by_place(standing, places), _by_place(fight.hp_changes, places)
    entries: list[Entry] = []
    previous, latest_round = None, 0
    for place in _shown(sorted({*rounds, *events, *findings}), busy):
        post = posts[place]
        entry = Entry(
            post=post,
            anchor=post_anchor(course.number, place),
            is_step=place in rounds,
            pieces=pieces(post.text, events[place], say),
            findings=findings[place],
            corrections=corrections[place],
            changes=changes[place],
            skipped=0 if previous is None else place - previous - 1,
            gaps=[gap.reason for gap in audit.report.gaps if gap.after == post.id],
        )
        if rounds.get(place, 0) > latest_round:
            entry.opens_round = latest_round = rounds[place]
        entries.append(entry)
        previous = place
    return entries


def _shown(own: list[int], busy: set[int]) -> Iterator[int]:
    """The fight's own posts and the talk between them, where a missed action would be."""
    yield own[0]
    for before, place in pairwise(own):
        lull = [between for between in range(before + 1, place) if between not in busy]
        yield from lull if len(lull) <= LONGEST_LULL else (*lull[:EDGE], *lull[-EDGE:])
        yield place


def _by_place(things: Iterable[Placed], places: Mapping[str, int]) -> dict[int, list[Placed]]:
    grouped = defaultdict(list)
    for thing in things:
        if thing.post and thing.post in places:
            grouped[places[thing.post]].append(thing)
    return grouped
