"""What a copy adds to the record."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from domain.posts import Thread
from domain.record import Change, CopyRead, PostsRecorded, Record

BATCH = 1000  # the store's cost is by the row, so a row holds many posts


def changes(record: Record, copy: Thread, number: int, *, fetched: bool) -> list[Change]:
    """Empty where the copy holds nothing new. A `fetched` copy is the thread as it stands; a file may be old."""
    known = {kept.post.id for kept in record.kept}
    new = tuple(post for post in copy.posts if post.id not in known)
    if record.kept and not new:
        return []
    batches = (PostsRecorded(posts=new[start : start + BATCH]) for start in range(0, len(new), BATCH))
    return [CopyRead(copy=number, header=replace(copy, posts=())), *batches]


def counted(changes: Iterable[Change]) -> Counter[str]:
    """Posts, by what became of them: `added`, `edited` or `vanished`."""
    return Counter(added=sum(len(change.posts) for change in changes if isinstance(change, PostsRecorded)))
