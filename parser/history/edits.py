"""An edited post against its result: which version stood when the result came, and whether the edit followed."""

from dataclasses import dataclass

from domain.events.history import PostRewritten, Stage
from domain.posts import Post
from domain.record import Kept, Record, Version
from parser.history.differences import difference
from parser.history.telling import Telling, witness


@dataclass(frozen=True, slots=True)
class Edit:
    kept: Kept
    old: Version  # the version that stood when the result was first captured, or else the last before this one
    result: Post
    after_result: bool | None

    @property
    def explains_the_mark(self) -> bool:
        """An old version that is itself marked may hide an edit of which no copy shows the other side."""
        return not self.old.post.edited or self.old.post.edited_after(self.result) is False


def edit_of(record: Record, kept: Kept, result: Kept) -> Edit:
    if result is kept:
        rolled = [version for version in kept.earlier if version.post.rolls]
        return Edit(kept, rolled[0] if rolled else kept.earlier[-1], kept.post, True if rolled else None)
    with_result = {copy for version in result.versions for copy in record.copies_with(version)}
    by_time = kept.post.edited_after(result.post)
    for version in kept.earlier:
        if with_result.intersection(record.copies_with(version)):
            # Without marks, a copy that lacks the result may be an older one that was imported later.
            is_ordered = kept.post.edited or with_result.intersection(record.copies_with(kept))
            return Edit(kept, version, result.post, True if is_ordered else None)
    return Edit(kept, kept.earlier[-1], result.post, by_time)


def rewritten(record: Record, edit: Edit, then: Telling, now: Telling) -> PostRewritten | None:
    kept, post = edit.kept, edit.kept.post
    deeds = then.deeds(post.id) or now.deeds(post.id)
    changed = difference(edit.old.post, post, then.actions(post.id), now.actions(post.id))
    if not changed or not deeds or edit.after_result is False:
        return None
    unless = None if edit.after_result else "edit-time"
    return PostRewritten(
        fight=None,
        post=post.id,
        quote="",
        actor=deeds[0].actor,
        difference=changed,
        after_result=bool(edit.after_result),
        unless=unless or ("gm-call" if deeds[0].by_gm else None),
        witnesses=(
            witness(Stage.BEFORE, kept, edit.old, record.copies_with(edit.old)[-1]),
            witness(Stage.AFTER, kept, kept.versions[-1], record.copies_with(kept)[0]),
        ),
    )
