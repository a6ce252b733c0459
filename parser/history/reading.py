"""Read the thread as it was and as it stands, and add to the second reading what the two show together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent, PostWasEdited
from domain.events.history import PostRewritten
from domain.posts import Gap, Post, Thread
from domain.record import Kept, Record, numbered_by_line
from parser.history.deletions import deletions
from parser.history.edits import Edit, edit_of, rewritten
from parser.history.placing import Found, with_found
from parser.history.telling import Telling
from parser.reading import read

_OWN_FILES = frozenset({"pasted-board", "roll20-page", "foundry-db"})  # with ids, and still out of a player's reach


def read_record(record: Record, cast: Cast) -> list[AnyEvent]:
    if not record.with_history():
        return read(record.thread(), cast)
    return _Comparison(record, cast).events()


class _Comparison:
    def __init__(self, record: Record, cast: Cast) -> None:
        self.record, self.cast = record, cast
        by_line = numbered_by_line(record.header)
        self.is_local = by_line or record.header.reader in _OWN_FILES
        # A vanished line's number now belongs to another.
        self.posts = {
            f"{kept.post.id}~{kept.key}" if by_line and kept.missing_from else kept.post.id: kept
            for kept in record.ever
        }
        self.places = {post: place for place, post in enumerate(self.posts)}
        self.vanished = {post: kept for post, kept in self.posts.items() if kept.missing_from}
        self.above = _standing_above(self.posts)
        self.edited = {post: kept for post, kept in self.posts.items() if kept.earlier and not kept.missing_from}

    def events(self) -> list[AnyEvent]:
        first = {post: kept.earlier[0].post for post, kept in self.edited.items() if not kept.post.by_bot}
        then = self._as_it_was(first) if first or self.vanished else Telling([])
        now = Telling(read(self._as_it_stands(then), self.cast))
        edits = {
            post: edit_of(self.record, self.edited[post], self.posts[result])
            for post in first
            if (result := then.result_post(post) or now.result_post(post))
        }
        if (at_result := first | {post: edit.old.post for post, edit in edits.items()}) != first:
            then = self._as_it_was(at_result)
        found = [*self._found(edits, then, now)]
        answered = {post for post, edit in edits.items() if edit.explains_the_mark}
        answered |= {event.post for event in found if isinstance(event, PostRewritten)}
        events = [one for one in now.events if not (isinstance(one, PostWasEdited) and one.post in answered)]
        found = [replace(event, unless="own-file") for event in found] if self.is_local else found
        return with_found(events, found, self.places)

    def _as_it_was(self, versions: Mapping[str, Post]) -> Telling:
        posts = ((post_id, versions.get(post_id, kept.post)) for post_id, kept in self.posts.items())
        named = tuple(post if post.id == post_id else replace(post, id=post_id) for post_id, post in posts)
        return Telling(read(replace(self.record.header, posts=named), self.cast))

    def _as_it_stands(self, then: Telling) -> Thread:
        """A vanished post that told of the fight leaves a gap, across which nobody is accused."""
        thread = self.record.thread()
        holes = dict.fromkeys(self.above[post] for post in self.vanished if then.of(post))
        return replace(thread, gaps=(*thread.gaps, *(Gap(after=after, reason="post-vanished") for after in holes)))

    def _found(self, edits: Mapping[str, Edit], then: Telling, now: Telling) -> Iterator[Found]:
        same = _same_fights(then, now)
        for post, edit in edits.items():
            if event := rewritten(self.record, edit, then, now):
                fight = deeds[0].fight if (deeds := now.deeds(post)) else same[then.deeds(post)[0].fight]
                yield replace(event, fight=fight)
        for deed, deleted in deletions(self.record, self.posts, self.places, then) if self.record.kept else ():
            post = deleted.post or self.above[deed.post] or self.record.kept[0].post.id
            if deed.fight is not None:
                yield replace(deleted, fight=same[deed.fight], post=post)


def _same_fights(then: Telling, now: Telling) -> dict[int | None, int | None]:
    """For each fight as it was, the one that now has most of its posts. None if no fight is left there."""
    shares: defaultdict[int | None, Counter[int]] = defaultdict(Counter)
    for fight, post in dict.fromkeys((event.fight, event.post) for event in then.events):
        shares[fight].update(one.fight for one in now.of(post) if one.fight is not None)
    return {fight: max(share, key=share.__getitem__, default=None) for fight, share in shares.items()}


def _standing_above(posts: Mapping[str, Kept]) -> dict[str, str | None]:
    """For each post, the nearest above it that has not vanished."""
    above, standing = dict[str, str | None](), None
    for post, kept in posts.items():
        above[post] = standing
        if not kept.missing_from:
            standing = kept.post.id
    return above
