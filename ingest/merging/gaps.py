"""The gaps that are left once a copy is merged: those that neither it nor the record fills."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from domain.posts import Gap, Thread
from ingest.joining import START_MISSING, pages_gap
from ingest.merging.rows import Row


def gaps_by_post(thread: Thread) -> dict[str | None, list[Gap]]:
    gaps: dict[str | None, list[Gap]] = {}
    for gap in thread.gaps:
        gaps.setdefault(gap.after, []).append(gap)
    return gaps


def gaps_left(rows: Sequence[Row], header: Thread, copy: Thread, *, by_id: bool) -> Iterator[Gap]:
    ours, theirs = gaps_by_post(header), gaps_by_post(copy)
    edge = Row(None, None)
    # The gaps that follow the latest post of each side.
    recorded, copied = ours.get(None, []), theirs.get(None, [])
    for count, (row, following) in enumerate(pairwise([edge, *(row for row in rows if row.stands), edge])):
        if row.kept:
            recorded = ours.get(row.kept.post.id, [])
        if row.seen:
            copied = theirs.get(row.seen.id, [])
        in_record = (row.kept or row is edge) and (following.kept or following is edge)
        in_copy = (row.seen or row is edge) and (following.seen or following is edge)
        if in_record and in_copy:
            is_news = recorded or (following is edge and row.stands is row.seen) or not by_id
            left = copied if is_news else []
        elif in_record or in_copy:
            left = recorded if in_record else copied
        else:
            after, before = (recorded, copied) if row.kept else (copied, recorded)
            left = _at_seam(after, before, count) if by_id else [*after, *before]
        for gap in left:
            yield replace(gap, after=row.stands.id if row.stands else None)


def _at_seam(after: Sequence[Gap], before: Sequence[Gap], posts_above: int) -> list[Gap]:
    """Where one copy ends and another begins. Each tells what it lacks on that side."""
    firsts = [_missing_pages(gap)[0] for gap in after]
    lasts = [_missing_pages(gap)[1] for gap in before]
    if (first := max(firsts, default=0)) and (last := max(lasts, default=0)):
        return [pages_gap(None, first - 1, last + 1)] if first <= last else []
    for gap in before:
        if gap.reason == START_MISSING:
            count = int(gap.values["count"]) - posts_above
            return [Gap(after=None, reason="posts-skipped", values={"count": count})] if count > 0 else []
    return [Gap(after=None, reason="copies-apart")]


def _missing_pages(gap: Gap) -> tuple[int, int]:
    """The first and the last, each 0 if unknown."""
    match gap.reason:
        case "forum-later-pages":
            return int(gap.values["page"]) + 1, 0
        case "forum-page-missing":
            return int(gap.values["page"]), int(gap.values["page"])
        case "forum-pages-missing":
            return int(gap.values["first"]), int(gap.values["last"])
    return 0, 0
