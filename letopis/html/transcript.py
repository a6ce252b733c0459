"""A fight's posts, each with what was made of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from domain.posts import Post
from letopis.html.chart import post_anchor
from letopis.html.course import Course
from letopis.html.highlights import Piece, pieces
from letopis.html.layout import Layout
from letopis.messages import Catalogue
from letopis.report import Finding, HpChange, Ruling

LONGEST_LULL = 20  # of posts in a row that hold nothing for the fight
EDGE = 3  # how many of a longer lull are shown at each end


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


def transcript(course: Course, layout: Layout, say: Catalogue) -> list[Entry]:
    posts, fight = layout.audit.reading.thread.posts, course.fight
    rounds = {frame.place: frame.round for frame in course.frames}
    events, findings = layout.by_place(course.events), layout.by_place(fight.findings)
    changes = layout.by_place(fight.hp_changes)
    entries: list[Entry] = []
    previous, latest_round = None, 0
    for place in _shown(sorted({*rounds, *events, *findings}), layout.busy):
        post = posts[place]
        entry = Entry(
            post=post,
            anchor=post_anchor(course.number, place),
            is_step=place in rounds,
            pieces=pieces(post.text, events[place], say),
            findings=findings[place],
            corrections=layout.corrections[place],
            changes=changes[place],
            skipped=0 if previous is None else place - previous - 1,
            gaps=layout.gaps_after[post.id],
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
