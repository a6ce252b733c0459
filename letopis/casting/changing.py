"""A change of cast into the store, made only on the cast that its author saw."""

from collections.abc import Callable, Sequence

from domain.cast import Cast
from domain.errors import Refusal
from letopis import recording
from letopis.archiving import keeping
from letopis.cast_file import check_sense
from letopis.pipeline import collector_paused
from letopis.store.archive import Archive
from letopis.store.thread import StoredThread

Change = Callable[[Sequence[Cast]], Cast]  # from every cast so far to the next


def of_latest(edit: Callable[[Cast], Cast], casts: Sequence[Cast]) -> Cast:
    return edit(casts[-1])


def change_cast(archive: Archive, thread_id: str, seen: int, change: Change) -> int:
    """`seen` is the number of changes that its author knew of. Returns this one's, or 0 if it changes nothing."""

    def amend(thread: StoredThread) -> int:
        casts = thread.casts
        if not 0 <= seen < len(casts):
            raise Refusal("casting-stale")
        cast = change(casts[: seen + 1])
        if casts[seen + 1 :] == [cast]:  # the same form, sent twice
            return seen + 1
        if casts[seen + 1 :]:
            raise Refusal("casting-stale")
        if cast == thread.cast:
            return 0
        check_sense(cast, "")
        recording.attach_cast(archive, thread, cast)
        recording.read_again(thread)
        return seen + 1

    with collector_paused():
        return keeping.amend(archive, thread_id, amend)
