"""What a copy changes in the record."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from domain.posts import Post, Thread
from domain.record import (
    Change,
    CopyRead,
    EarlierVersionFound,
    Kept,
    LinesShifted,
    PostAbsorbed,
    PostEdited,
    PostReturned,
    PostsRecorded,
    PostsRestated,
    PostVanished,
    Record,
    line_of,
    numbered_by_line,
    shifted,
)
from ingest.merging.gaps import gaps_left
from ingest.merging.likeness import later_by_marks
from ingest.merging.lines import renumber, rows_by_text
from ingest.merging.rows import Row, post_of, rows_by_id, share_ids
from ingest.merging.weighing import Origin, Scales, Sighting

BATCH = 1000  # the store's cost is by the row, so a row holds many posts

_COUNTED = {PostEdited: "edited", EarlierVersionFound: "earlier", PostVanished: "vanished", PostReturned: "returned"}


def changes(
    record: Record, copy: Thread, number: int, *, fetched: bool, grown: bool = False, files: int = 1
) -> list[Change]:
    """Empty where the copy holds nothing new. The keywords are those of `Origin`."""
    if not record.ever:
        batches = (PostsRecorded(posts=copy.posts[at : at + BATCH]) for at in range(0, len(copy.posts), BATCH))
        return [CopyRead(copy=number, header=replace(copy, posts=())), *batches]
    if not copy.posts:
        return []
    rows = rows_by_id(record, copy) if share_ids(record, copy) else rows_by_text(record, copy, grown=grown)
    return _Merge(Scales(record, copy, rows, Origin(fetched, grown, files)), number).changes()


def counted(changes: Iterable[Change]) -> Counter[str]:
    """Posts, by what became of them: `added`, `edited`, `earlier`, `vanished` or `returned`."""
    counts = Counter(added=0)
    for change in changes:
        if isinstance(change, PostsRecorded):
            counts["added"] += len(change.posts)
        elif kind := _COUNTED.get(type(change)):
            counts[kind] += 1
    return counts


class _Merge:
    def __init__(self, scales: Scales, number: int) -> None:
        self.scales, self.number, self.rows = scales, number, scales.rows
        vanished, self.absorbed = scales.absences()
        self.gone = dict.fromkeys(vanished, number) | scales.gone_since()  # by row, the copy that lacks it
        self.sightings: dict[int, Sighting] = {}  # by row, unless the post is the same
        self.held: list[int] = []
        self.saw_the_past = False

    def changes(self) -> list[Change]:
        scales = self.scales
        for at, row in enumerate(self.rows):
            row.stands = None if at in self.gone or at in self.absorbed else self._standing(at, row)
        if scales.by_line:
            renumber(self.rows)
        header = self._header()
        found, held = list(_batched(self._of_posts())), _ranges(self.held)
        # An old version seen beside other posts than before may show that it outlasted its result.
        is_witness = self.saw_the_past and not any(_covers(one, held) for one in scales.record.held.values())
        if not found and not is_witness and header.gaps == scales.record.header.gaps:
            return []
        reader = "" if scales.copy.reader == header.reader else scales.copy.reader
        return [CopyRead(copy=self.number, header=header, reader=reader, held=held), *found]

    def _standing(self, at: int, row: Row) -> Post | None:
        kept, seen, scales = row.kept, row.seen, self.scales
        if not kept:
            return seen
        stays = None if kept.missing_from else kept.post
        if not seen:
            return stays
        sighting = scales.sighting(kept, seen)
        if kept.missing_from and not scales.is_newer:
            if sighting is Sighting.SAME:
                self.held.append(kept.serial)
                self.saw_the_past = True
            return None
        if sighting is Sighting.SAME:
            self.held.append(kept.serial)
            return stays if scales.is_older else seen
        if sighting is Sighting.EARLIER and (serial := scales.earlier_serial(kept, seen)) is not None:
            self.held.append(serial)
            self.saw_the_past = True
        else:
            self.sightings[at] = sighting
        return seen if sighting is Sighting.EDITED else kept.post

    def _header(self) -> Thread:
        ours, copy = self.scales.record.header, self.scales.copy
        is_whole = all(row.seen for row in self.rows if row.stands)
        newest, other = (ours, copy) if self.scales.is_older else (copy, ours)
        if is_whole and not self.scales.is_older and all(row.stands is row.seen for row in self.rows if row.seen):
            if self.scales.by_line or not copy.gaps:
                return replace(copy, posts=(), title=copy.title or ours.title)
        gaps = tuple(gaps_left(self.rows, ours, copy, by_id=not self.scales.by_line))
        # Ids of two kinds may now stand together, and only text can align the next copy with them.
        reader = next((one.reader for one in (newest, other) if numbered_by_line(one)), newest.reader)
        return Thread(
            key=newest.key,
            reader=reader,
            title=(copy.title or ours.title) if self.rows[0].seen and newest is copy else (ours.title or copy.title),
            gaps=gaps,
            marks_rolls=ours.marks_rolls or copy.marks_rolls,
            system=newest.system or other.system,
        )

    def _of_posts(self) -> Iterator[Change]:
        place = 0
        for at, row in enumerate(self.rows):
            if at in self.absorbed:
                yield PostAbsorbed(place=place)
                continue
            if not row.kept:
                # The copy and line of a first sighting, which no better reader changes.
                keys = (f"{post_of(row).id}@{self.number}",) if self.scales.by_line else ()
                yield PostsRecorded(posts=(row.stands or post_of(row),), place=place, keys=keys)
            elif row.stands:
                yield from self._of_known(place, row.kept, row.stands, row.seen, self.sightings.get(at))
            if at in self.gone:
                yield PostVanished(place=place, missing_from=self.gone[at])
            place += 1

    def _of_known(
        self, place: int, kept: Kept, stands: Post, seen: Post | None, sighting: Sighting | None
    ) -> Iterator[Change]:
        if kept.missing_from:
            yield PostReturned(place=place)
        if sighting is Sighting.EDITED:
            yield PostEdited(place=place, post=stands)
            return
        if seen and sighting is Sighting.EARLIER:
            rank = sum(later_by_marks(version.post, seen) is True for version in kept.earlier)
            yield EarlierVersionFound(place=place, post=seen, rank=rank)
        if stands != kept.post:
            by = line_of(stands) - line_of(kept.post) if self.scales.by_line else 0
            is_shift = by and shifted(kept.post, by) == stands
            yield LinesShifted(place=place, count=1, by=by) if is_shift else PostsRestated(place=place, posts=(stands,))


def _batched(single: Iterable[Change]) -> Iterator[Change]:
    """Like changes to posts in a row become one."""

    def run_of(numbered: tuple[int, Change]) -> object:
        rank, change = numbered
        if isinstance(change, LinesShifted):
            return LinesShifted, change.place - rank, change.by
        if isinstance(change, PostsRecorded | PostsRestated):
            return type(change), (change.place or 0) - rank, rank // BATCH
        return rank

    for _, group in groupby(enumerate(single), run_of):
        run = [change for _, change in group]
        match first := run[0]:
            case LinesShifted():
                yield replace(first, count=len(run))
            case PostsRestated():
                yield replace(first, posts=tuple(one.posts[0] for one in run if isinstance(one, PostsRestated)))
            case PostsRecorded():
                added = [one for one in run if isinstance(one, PostsRecorded)]
                keys = tuple(key for one in added for key in one.keys)
                yield replace(first, posts=tuple(one.posts[0] for one in added), keys=keys)
            case _:
                yield first


def _ranges(serials: Iterable[int]) -> tuple[tuple[int, int], ...]:
    runs = (list(run) for _, run in groupby(enumerate(sorted(serials)), lambda pair: pair[1] - pair[0]))
    return tuple((run[0][1], run[-1][1] + 1) for run in runs)


def _covers(wider: Sequence[tuple[int, int]], ranges: Sequence[tuple[int, int]]) -> bool:
    """No two of `wider` overlap, so only the last to start at or before a range can hold it."""
    wider = sorted(wider)
    places = (bisect_right(wider, low, key=itemgetter(0)) for low, _ in ranges)
    return all(place and high <= wider[place - 1][1] for place, (_, high) in zip(places, ranges, strict=True))
