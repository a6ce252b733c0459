"""What a copy proves of each post: which version is the later, and whether a missing post has vanished."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from domain.posts import Post, Thread
from domain.record import Kept, Record, numbered_by_line
from ingest.merging.gaps import gaps_by_post
from ingest.merging.likeness import breaks_off, is_edit, is_recut, later_by_marks, words
from ingest.merging.rows import Row, post_of

CUT_IN_A_POST = frozenset({"forum-page-cut", "chat-cut"})
UNPLACED = frozenset({"messages-damaged"})  # gaps that may lie anywhere
BETWEEN_FILES = 10  # more posts in a row than this, in a copy of several files, may be a file that was left out


@dataclass(frozen=True, slots=True)
class Origin:
    """What is known of a copy besides its posts."""

    fetched: bool = False  # it is the thread as it stands; a file may be old
    grown: bool = False  # its bytes begin with those of the copy before it
    files: int = 1


class Sighting(Enum):
    SAME = auto()  # the latest version, perhaps restated
    EDITED = auto()
    EARLIER = auto()
    USELESS = auto()  # cut off, or an old copy through another reader


class Scales:
    def __init__(self, record: Record, copy: Thread, rows: Sequence[Row], origin: Origin) -> None:
        self.record, self.copy, self.rows, self.origin = record, copy, rows, origin
        self.by_line = numbered_by_line(copy) or numbered_by_line(record.header)
        self._our_gaps, self._their_gaps = gaps_by_post(record.header), gaps_by_post(copy)
        self._one_reader = set(record.readers.values()) == {copy.reader}
        changed = [(row.kept.post, row.seen) for row in rows if row.kept and row.seen and row.kept.post != row.seen]
        self.renamed = {old.author: new.author for old, new in changed if old.author not in ("", new.author)}
        self._last = next((row for row in reversed(rows) if row.seen or not self._has_vanished(row)), rows[-1])
        marks = {later_by_marks(old, new) for old, new in changed if self._one_reader} - {None}
        # A page that says more follows has not ended, and neither has a log that goes on in a later file.
        ends_earlier = not self._last.seen and not (copy.posts[-1].id in self._their_gaps and not self._is_cut())
        self.is_older = not origin.fetched and not origin.grown and (marks == {False} or (ends_earlier and not marks))
        self.is_newer = not self.is_older and (origin.fetched or True in marks or not self._last.kept)

    def sighting(self, kept: Kept, seen: Post) -> Sighting:
        post = kept.post
        if post == seen:
            return Sighting.SAME
        if self._is_cut_in_copy(seen, post):
            return Sighting.USELESS
        if not is_edit(post, seen, self.renamed):
            return Sighting.SAME
        if not self._same_reader(kept) or (self.by_line and is_recut(post, seen)):
            return Sighting.USELESS if self.is_older else Sighting.SAME
        if self._was_cut(kept, seen) or self.is_still_there(kept):
            return Sighting.SAME
        later = later_by_marks(post, seen)
        if later is None:
            later = self.is_newer or not (self.is_older or self.earlier_serial(kept, seen) is not None)
        return Sighting.EDITED if later else Sighting.EARLIER

    def earlier_serial(self, kept: Kept, seen: Post) -> int | None:
        return next((one.serial for one in kept.earlier if not is_edit(one.post, seen, self.renamed)), None)

    def is_still_there(self, kept: Kept) -> bool:
        """The copy holds the very bytes that the post was read from."""
        return self.origin.grown and self.by_line and max(self.record.held) in self.record.copies_with(kept)

    def absences(self) -> tuple[set[int], set[int]]:
        """The rows that the copy proves to have vanished, and those whose lines it reads as parts of others."""
        vanished, absorbed = set[int](), set[int]()
        channels = {_channel(post) for post in self.copy.posts} if self.copy.reader.startswith("discord") else None
        for start, end in self._stretches([not row.seen for row in self.rows]):
            is_proof = self._proves_absence(start, end)
            around = " ".join(w for row in self.rows[max(start - 1, 0) : end + 3] if row.seen for w in words(row.seen))
            for place in range(start, end):
                kept = self.rows[place].kept
                if not kept or kept.missing_from:
                    continue
                if self.is_still_there(kept) or (is_proof and self._is_joined(kept, around, start)):
                    absorbed.add(place)
                # Another account sees other whispers, and a dice channel is exported apart from the fight.
                elif is_proof and self._same_reader(kept) and not kept.post.secret:
                    if channels is None or _channel(kept.post) in channels:
                        vanished.add(place)
        return vanished, absorbed

    def gone_since(self) -> dict[int, int]:
        """The rows that only this older copy holds, each with a later copy that lacks it."""
        gone: dict[int, int] = {}
        for start, end in self._stretches([not row.kept for row in self.rows]) if self.is_older else ():
            before, after = (self.rows[at].kept if 0 <= at < len(self.rows) else None for at in (start - 1, end))
            if before and after and before.post.id not in self._our_gaps and self._one_reader:
                places = [at for at in range(start, end) if not post_of(self.rows[at]).secret]
                if copies := set(self.record.copies_with(before)) & set(self.record.copies_with(after)):
                    gone |= dict.fromkeys(places, min(copies))
        return gone

    def _proves_absence(self, start: int, end: int) -> bool:
        copy, origin = self.copy, self.origin
        if self.is_older or any(gap.reason in UNPLACED for gap in copy.gaps):
            return False
        if origin.fetched and not copy.gaps and not self.by_line and copy.key == self.record.header.key:
            return True
        before = self.rows[start - 1].seen if start else None
        if not before or end == len(self.rows) or before.id in self._their_gaps:
            return False
        return origin.fetched or origin.files == 1 or end - start <= BETWEEN_FILES

    def _is_joined(self, kept: Kept, around: str, start: int) -> bool:
        above = self.rows[start - 1]
        has_grown = self.by_line and above.kept and above.seen and above.kept.post.text != above.seen.text
        return bool(has_grown) and " ".join(words(kept.post)) in around

    def _same_reader(self, kept: Kept) -> bool:
        return self._one_reader or self.record.readers[self.record.copies_with(kept)[-1]] == self.copy.reader

    def _is_cut(self) -> bool:
        return any(gap.reason.endswith("-cut") for gap in self._their_gaps.get(self.copy.posts[-1].id, []))

    def _is_cut_in_copy(self, seen: Post, whole: Post) -> bool:
        reasons = {gap.reason for gap in self._their_gaps.get(seen.id, [])}
        return self._may_be_cut(seen, whole, reasons, is_last=seen is self.copy.posts[-1])

    def _was_cut(self, kept: Kept, whole: Post) -> bool:
        reasons = {gap.reason for gap in self._our_gaps.get(kept.post.id, [])}
        return self._may_be_cut(kept.post, whole, reasons, is_last=kept is self.record.kept[-1])

    def _may_be_cut(self, cut: Post, whole: Post, reasons: set[str], *, is_last: bool) -> bool:
        if reasons & CUT_IN_A_POST:
            return is_edit(cut, whole, self.renamed)
        if self.by_line or self.copy.reader == "pasted-board":  # plain text does not show that it breaks off
            return is_last and breaks_off(cut, whole)
        return any(reason.endswith("-cut") for reason in reasons) and breaks_off(cut, whole, cleanly=True)

    @staticmethod
    def _has_vanished(row: Row) -> bool:
        return bool(row.kept and row.kept.missing_from)

    @staticmethod
    def _stretches(flags: Sequence[bool]) -> list[tuple[int, int]]:
        stretches, start = [], 0
        for flag, group in groupby(flags):
            end = start + len(list(group))
            if flag:
                stretches.append((start, end))
            start = end
        return stretches


def _channel(post: Post) -> str:
    return post.link.rpartition("/")[0]
