"""Read the thread as it was and as it stands, and add to the second reading what the two show together."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent, FightBegan, FightEnded, PostWasEdited, SourceLacks
from domain.events.history import PostDeleted, PostRewritten
from domain.posts import Gap, Post, Thread
from domain.record import Kept, Record, numbered_by_line
from parser.history.deletions import deletions
from parser.history.edits import Edit, edit_of, rewritten
from parser.history.telling import Telling
from parser.reading import read

Found = PostRewritten | PostDeleted
_RULES = {PostRewritten: "edited-after-roll", PostDeleted: "deleted-roll"}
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
        for event in found:
            self._insert(events, replace(event, unless="own-file") if self.is_local else event)
        return events

    def _as_it_was(self, versions: Mapping[str, Post]) -> Telling:
        posts = ((post_id, versions.get(post_id, kept.post)) for post_id, kept in self.posts.items())
        named = tuple(post if post.id == post_id else replace(post, id=post_id) for post_id, post in posts)
        return Telling(read(replace(self.record.header, posts=named), self.cast))

    def _as_it_stands(self, then: Telling) -> Thread:
        """A vanished post that told of the fight leaves a gap, across which nobody is accused."""
        thread = self.record.thread()
        holes = dict.fromkeys(self._above(post) for post in self.vanished if then.of(post))
        return replace(thread, gaps=(*thread.gaps, *(Gap(after=after, reason="post-vanished") for after in holes)))

    def _above(self, post: str) -> str | None:
        ever: Sequence[Kept] = self.record.ever
        above = (ever[place] for place in reversed(range(self.places[post])))
        return next((kept.post.id for kept in above if not kept.missing_from), None)

    def _found(self, edits: Mapping[str, Edit], then: Telling, now: Telling) -> Iterator[Found]:
        for post, edit in edits.items():
            if event := rewritten(self.record, edit, then, now):
                fight = deeds[0].fight if (deeds := now.deeds(post)) else _same_fight(then.deeds(post)[0], then, now)
                yield replace(event, fight=fight)
        for deed, deleted in deletions(self.record, self.posts, then) if self.record.kept else ():
            post = deleted.post or self._above(deed.post) or self.record.kept[0].post.id
            if deed.fight is not None:
                yield replace(deleted, fight=_same_fight(deed, then, now), post=post)

    def _insert(self, events: list[AnyEvent], found: Found) -> None:
        """Inside its fight, after all that was read from the posts up to its own."""
        place = len(events)
        for at, event in enumerate(events):
            if found.fight is not None and event.fight == found.fight:
                if isinstance(event, SourceLacks):  # copies are the means that one file lacks
                    events[at] = replace(event, rules=tuple(one for one in event.rules if one != _RULES[type(found)]))
                is_above = self.places[event.post] <= self.places[found.post] and not isinstance(event, FightEnded)
                place = at + 1 if is_above or isinstance(event, FightBegan) else place
        events.insert(place, found)


def _same_fight(event: AnyEvent, then: Telling, now: Telling) -> int | None:
    """The fight that now has most of the posts of the event's own. None if no fight is left there."""
    posts = dict.fromkeys(one.post for one in then.events if one.fight == event.fight)
    fights = Counter(one.fight for post in posts for one in now.of(post) if one.fight is not None)
    return max(fights, key=fights.__getitem__, default=None)
