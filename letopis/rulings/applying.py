"""A thread's rulings, applied to its reading and to a replay of it."""

from collections.abc import Callable

from domain.events import AnyEvent
from domain.posts import Thread
from domain.rulings import Correction, FindingJudged, Status, in_force
from letopis.store.thread import StoredThread
from projections import overlay
from projections.results import Replay


def keys_by_id(stored: StoredThread) -> dict[str, str]:
    """A finding may be about a post that has vanished. Where a standing one has its number now, that one is meant."""
    return {kept.post.id: kept.key for kept in (*stored.record.with_history(), *stored.record.kept)}


def ids_by_key(stored: StoredThread) -> dict[str, str]:
    return {kept.key: kept.post.id for kept in stored.record.kept}


def corrected_events(stored: StoredThread, thread: Thread) -> tuple[list[AnyEvent], dict[int, Status]]:
    """The stored reading with the corrections in force, and those of them that found nothing to correct."""
    corrections = {number: one for number, one in in_force(stored.rulings).items() if isinstance(one, Correction)}
    if not corrections:
        return stored.events, {}
    from parser.corrections import corrected

    return corrected(stored.events, thread.posts, ids_by_key(stored), corrections)


def overlaid(replay: Replay, stored: StoredThread, as_read: Callable[[], Replay]) -> Replay:
    """`as_read` replays the same posts without the corrections."""
    standing = in_force(stored.rulings)
    if not standing:
        return replay
    keys = keys_by_id(stored)
    verdicts = {number: one for number, one in standing.items() if isinstance(one, FindingJudged)}
    if len(verdicts) < len(standing):
        replay = overlay.without_new_accusations(replay, as_read(), keys)
    return overlay.with_verdicts(replay, keys, verdicts)
