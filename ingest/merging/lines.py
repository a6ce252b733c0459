"""Logs whose posts have no ids: aligning a copy by its text, and numbering the lines of the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from domain.posts import Mode, Post, Thread
from domain.record import Kept, Record, line_of, shifted
from ingest.merging.diff import Run, common_runs
from ingest.merging.likeness import are_alike, breaks_off, times_agree
from ingest.merging.rows import Row

REACH = 20  # how far ahead an edited line's other version is looked for
SHORT_END = 3  # a log's last few lines may be replaced; a longer end that the copy lacks is another file's
TELLING = 5  # so many shared lines are no accident
PLAYED = frozenset({Mode.ME, Mode.DO, Mode.TRY, Mode.ROLL, Mode.PROSE})


@dataclass(frozen=True, slots=True)
class Overlap:
    rows: list[Row]
    fits: bool  # where the two overlap, they tell the same
    is_telling: bool  # and they overlap enough to be one log


def overlap(record: Record, copy: Thread) -> Overlap:
    old, new = record.ever, copy.posts
    # A vanished line is matched only in the second place, lest it take the place of its standing twin.
    texts = [kept.post.text if kept.missing_from is None else None for kept in old]
    runs = common_runs(texts, [post.text for post in new])
    rows: list[Row] = []
    i = j = at_odds = 0
    for run in (*runs, Run(len(old), len(new), 0)):
        between = _paired(old[i : run.old], new[j : run.new], at_end=not run.length)
        lacking = sum(not row.seen and not (row.kept and row.kept.missing_from) for row in between)
        at_odds += (at_end := min(lacking, sum(not row.kept for row in between)))
        i, j = run.old + run.length, run.new + run.length
        rows += chain(between, map(Row, old[run.old : i], new[run.new : j]))
    both = [(row.kept.post, row.seen) for row in rows if row.kept and row.seen]
    shared = [post for post, seen in both if post.text == seen.text and times_agree(post, seen)]
    # Two days' logs share a banner and then part for good.
    played = sum(post.mode in PLAYED or post.time is not None or post.clock is not None for post in shared)
    fits = bool(shared) and len(shared) >= 2 * (at_odds + (len(both) - len(shared)) / 2)
    fits = fits and (not at_end or played >= max(TELLING, 2 * at_end))
    spoken = sum(post.mode is not Mode.NOTICE for post in shared)
    return Overlap(rows, fits, fits and (spoken >= TELLING or 3 * len(both) >= 2 * min(len(record.kept), len(new))))


def rows_by_text(record: Record, copy: Thread, *, grown: bool) -> list[Row]:
    """A copy that does not fit the record goes on after its end."""
    found = overlap(record, copy)
    if found.fits or grown:
        return found.rows
    return [*(Row(kept, None) for kept in record.ever), *(Row(None, post) for post in copy.posts)]


def _paired(old: Sequence[Kept], new: Sequence[Post], *, at_end: bool) -> list[Row]:
    """The lines between two shared runs."""
    rows: list[Row] = []
    j = 0
    for i, kept in enumerate(old):
        ahead = range(j, min(j + REACH, len(new)))
        same = (at for at in ahead if any(one.post.text == new[at].text for one in kept.versions))
        alike = (at for at in ahead if not kept.missing_from and are_alike(kept.post, new[at]))
        match = next(chain(same, alike), None)
        if match is None and ahead and not kept.missing_from:
            post, seen = kept.post, new[j]
            if at_end:
                is_cut = i == len(old) - 1 and breaks_off(post, seen)
                match = j if is_cut or (j == len(new) - 1 and breaks_off(seen, post)) else None
            elif len(old) - i == len(new) - j and post.author == seen.author and times_agree(post, seen):
                match = j
        if match is None:
            rows.append(Row(kept, None))
        else:
            rows += [*(Row(None, post) for post in new[j:match]), Row(kept, new[match])]
            j = match + 1
    rest = [Row(None, post) for post in new[j:]]
    end = next((place + 1 for place in reversed(range(len(rows))) if rows[place].seen), 0)
    return [*rows[:end], *rest, *rows[end:]] if at_end and len(rows) - end > SHORT_END else [*rows, *rest]


def renumber(rows: Sequence[Row]) -> None:
    """Each side keeps its own line numbers, moved down where the other's lines stand before them."""
    shifts = {True: 0, False: 0}
    last, side = 0, None
    for row in rows:
        if row.stands:
            is_seen = row.stands is row.seen
            if side is not None and is_seen != side:
                shifts[is_seen] = max(shifts[is_seen], last + 1 - line_of(row.stands))
            row.stands, side = shifted(row.stands, shifts[is_seen]), is_seen
            last = line_of(row.stands)
