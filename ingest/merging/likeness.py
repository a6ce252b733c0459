"""How two sightings of a post compare."""

from collections.abc import Mapping
from datetime import timedelta

from domain.posts import Mode, Post
from ingest.known_names import with_new_names

CUT_SLACK = 8  # a cut may leave half a tag, or half the word for an outcome, at the end of a text
ALIKE = 0.5  # the share of words that an edited line keeps


def words(post: Post) -> list[str]:
    return post.text.split()


def is_edit(old: Post, new: Post, renamed: Mapping[str, str]) -> bool:
    """`renamed` maps old nicknames to new ones, which a source also puts into mentions."""
    if old.text == new.text and old.rolls == new.rolls:
        return False
    # Rolls inside the text follow from it, and one that comes on a later line may be missing from a shorter copy.
    results = ([(roll.total, roll.success) for roll in post.rolls if roll.span is None] for post in (old, new))
    if any(one != other for one, other in zip(*results, strict=False)):
        return True
    if words(old) == words(new):
        return False
    return not renamed or with_new_names(old.text, renamed).split() != words(new)


def is_recut(old: Post, new: Post) -> bool:
    """The same line, with the name or the command ending elsewhere."""
    if (old.author, old.mode) == (new.author, new.mode):
        return False
    shorter, longer = sorted((" ".join(words(post)) for post in (old, new)), key=len)
    return bool(shorter) and shorter != longer and shorter in longer


def breaks_off(cut: Post, whole: Post, *, cleanly: bool = False) -> bool:
    """Whether `cut` may be what a broken file left of `whole`."""
    if cut.text == whole.text:
        return len(cut.rolls) < len(whole.rolls)
    if whole.text.startswith(cut.text):
        return True
    if cleanly or (cut.rolls and len(cut.text) >= len(whole.text)):
        return False
    if cut.mode is Mode.NOTICE and whole.mode is not Mode.NOTICE:
        return len(cut.text) < len(whole.author) + 3 * CUT_SLACK
    return cut.author == whole.author and whole.text.startswith(cut.text[:-CUT_SLACK])


def are_alike(old: Post, new: Post) -> bool:
    """Whether two lines at one place in a log are one post."""
    if not times_agree(old, new):
        return False
    if words(old) == words(new) or is_recut(old, new):
        return True
    ours, theirs = set(words(old)), set(words(new))
    return old.author == new.author and len(ours & theirs) >= ALIKE * min(len(ours), len(theirs))


def times_agree(one: Post, other: Post) -> bool:
    """In whichever time zone each was shown. Unknown times agree with any."""
    if one.time and other.time:
        apart = abs(one.time.replace(tzinfo=None) - other.time.replace(tzinfo=None))
        return apart <= timedelta(days=1) and (one.time.minute - other.time.minute) % 15 == 0
    return one.clock is None or other.clock is None or (one.clock - other.clock) % 3600 == 0


def later_by_marks(old: Post, new: Post) -> bool | None:
    """Whether the edit marks show `new` to be the later one. None where they do not tell."""
    if old.edited != new.edited:
        return new.edited
    ours, theirs = old.edited_at, new.edited_at
    if not ours or not theirs or (ours.tzinfo is None) != (theirs.tzinfo is None) or ours == theirs:
        return None
    return theirs > ours
