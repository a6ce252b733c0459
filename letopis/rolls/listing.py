"""Logs to the report of their rolls."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain import fairness
from domain.errors import Refusal
from domain.posts import Post, Roll
from domain.record import numbered_by_line
from letopis import pipeline, wording
from letopis.messages import Catalogue
from letopis.rolls.auditing import anonymous_names
from letopis.rolls.joining import DAY, Log, in_order
from letopis.rolls.report import FairnessRow, Place, RollRow, RollSource, RollsReport, Status
from letopis.rulings.making import bare, some
from projections.rolls.entry import Entry
from projections.rolls.ledger import ledger
from projections.rolls.luck import Luck, is_rarest, luck_of

Placed = tuple[int, Post, float | None]

UNCOMMON = 0.2  # commoner than this, a figure would only be noise


def rolls_report(
    logs: Sequence[Log], say: Catalogue, *, author: str | None = None, fight: str | None = None
) -> RollsReport:
    """Fights are those of the first log. A filter picks rows; the tests are always of all the rolls."""
    placed = in_order([log.reading.thread for log in logs])
    threads = [(log.reading.thread, log.reading.events) for log in logs]
    entries = ledger(threads, ((number, post) for number, post, _ in placed), anonymous_names())
    lucks = luck_of(entries)
    fights = _Fights(logs[0], placed)
    rows = {entry: _row(entry, logs, fights.of(entry), "stands") for entry in entries}
    rows |= {entry: _row(entry, logs, fights.of(entry), status) for entry, status in _lost(logs)}
    rows = _of_author(rows, author) if author is not None else rows
    if fight is not None:
        number = fights.named(fight)
        rows = {entry: row for entry, row in rows.items() if row.fight == number}
    tested = {entry for luck in lucks for entry, _ in luck.throws}
    authors = {entry.author for entry in rows}
    return RollsReport(
        sources=tuple(_source(log, say) for log in logs),
        rolls=tuple(rows.values()),
        level=fairness.LEVEL,
        tests=sum(luck.judgement.chance is not None for luck in lucks),
        untested=sum(entry not in tested for entry in rows),
        fairness=tuple(_fairness(luck, say) for luck in lucks if luck.author in authors),
    )


class _Fights:
    """Which fight was running at each post. A further thread's posts are placed by their time."""

    def __init__(self, log: Log, placed: Sequence[Placed]) -> None:
        fights = pipeline.replayed(log.reading).fights
        self._count = len(fights)
        self._numbers = {fight.number: number for number, fight in enumerate(fights, 1)}
        places = {post.id: place for place, (source, post, _) in enumerate(placed) if source == 0}
        self._running: dict[tuple[int, str], int] = {}
        for number, fight in enumerate(fights, 1):
            if fight.first_post in places and fight.last_post in places:
                during = placed[places[fight.first_post] : places[fight.last_post] + 1]
                self._running.update(((source, post.id), number) for source, post, _ in during)

    def of(self, entry: Entry) -> int | None:
        if entry.source == 0 and entry.made and entry.made.fight in self._numbers:  # fights may interleave
            return self._numbers[entry.made.fight]
        posts = (*entry.retyped_in, (entry.source, entry.post), (entry.source, entry.asked_in or entry.post))
        return next(filter(None, (self._running.get((source, post.id)) for source, post in posts)), None)

    def named(self, typed: str) -> int:
        if bare(typed) not in map(str, range(1, self._count + 1)):
            raise Refusal("rolls-unknown-fight" if self._count else "rolls-no-fight", fight=typed, count=self._count)
        return int(bare(typed))


def _lost(logs: Sequence[Log]) -> Iterator[tuple[Entry, Status]]:
    """The rolls that only an earlier copy of a stored thread holds."""
    for number, log in enumerate(logs):
        record = log.reading.stored.record
        lost: dict[int, Status] = {}
        posts: list[Post] = []
        for kept in record.ever if any(record.with_history()) else ():
            seen = set(map(_result, kept.post.rolls))
            for version in kept.earlier:
                if gone := tuple(roll for roll in version.post.rolls if _result(roll) not in seen):
                    seen.update(map(_result, gone))
                    posts.append(replace(version.post, id=kept.post.id, rolls=gone))
                    lost[id(posts[-1])] = "replaced"
            posts.append(kept.post)
            if kept.missing_from:
                lost[id(kept.post)] = "vanished"
        thread = replace(log.reading.thread, posts=tuple(posts))
        for entry in ledger([(thread, ())], ((0, post) for post in posts), anonymous_names()):
            if status := lost.get(id(entry.post)):
                entry.source, entry.retyped_in = number, [(number, post) for _, post in entry.retyped_in]
                yield entry, status


def _result(roll: Roll) -> tuple[str, int | None, bool | None]:
    return roll.expression, roll.total, roll.success


def _of_author(rows: dict[Entry, RollRow], typed: str) -> dict[Entry, RollRow]:
    """A character's name will do, and so will the name or the id of an anonymous poster."""

    def folded(name: str) -> str:
        return " ".join(name.casefold().replace("ё", "е").replace("_", " ").lstrip("@ ").split())

    def names(entry: Entry, row: RollRow) -> set[str]:
        own = entry.asked_in or entry.post
        signed = () if own.by_bot or not entry.author.startswith(own.author) else (own.author, own.account)
        return {folded(name) for name in (entry.author, row.character, *signed) if name}

    chosen = {entry: row for entry, row in rows.items() if folded(typed) in names(entry, row)}
    if rows and not chosen:
        known = list(dict.fromkeys(entry.author for entry in rows if entry.author))
        raise Refusal("rolls-unknown-author", author=typed, known=some(known) or "—")
    return chosen


def _row(entry: Entry, logs: Sequence[Log], fight: int | None, status: Status) -> RollRow:
    post, roll = entry.post, entry.roll
    character = entry.made.actor if entry.made else ""
    return RollRow(
        source=logs[entry.source].name,
        post=post.id,
        link=post.link or None,
        time=post.time,
        clock=None if post.time or post.clock is None else _clock(post.clock),
        fight=fight,
        author=entry.author or None,
        character=character if character not in ("", entry.author) else None,
        posted_by=post.author,
        expression=roll.expression,
        label=roll.label,
        faces=roll.faces,
        total=roll.total,
        success=roll.success,
        origin=entry.origin,
        secret=post.secret,
        status=status,
        retyped_in=tuple(Place(source=logs[source].name, post=one.id) for source, one in entry.retyped_in),
    )


def _clock(seconds: int) -> str:
    return f"{seconds % DAY // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _source(log: Log, say: Catalogue) -> RollSource:
    thread = log.reading.thread
    return RollSource(
        name=log.name,
        post_ids="lines" if numbered_by_line(thread) else "source",
        timed=any(post.time or post.clock is not None for post in thread.posts),
        gaps=wording.gaps(thread, say),
    )


def _fairness(luck: Luck, say: Catalogue) -> FairnessRow:
    judgement, values = luck.judgement, luck.values
    sample = judgement.sample
    kind = "dice" if sample.sides != fairness.TRY else "try" if sample.others_count else "try-alone"
    verdict: str = "rarest" if is_rarest(luck) else judgement.verdict
    if verdict == "ordinary" and judgement.chance and judgement.chance < UNCOMMON:
        verdict = "uncommon"
    return FairnessRow(
        author=luck.author,
        die=luck.die,
        verified=luck.vouched_for,
        count=sample.count,
        total=sample.total,
        expected=round(sample.expected, 1),
        verdict=judgement.verdict,
        chance=judgement.chance,
        message=f"{say(f'fairness.{kind}', **values)} {say(f'fairness.{verdict}', **values)}",
    )
