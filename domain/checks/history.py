"""The rules that compare copies of a thread, which hold under any system."""

from collections.abc import Iterator

from domain.checks.registry import ANY_SYSTEM, rule
from domain.events.history import Difference, PostDeleted, PostRewritten
from domain.fight import Fight
from domain.findings import Slip


@rule("edited-after-roll", ANY_SYSTEM, on=PostRewritten, waivable=False)
def rewritten_after_roll(fight: Fight, edit: PostRewritten) -> Iterator[Slip]:
    """A declared action and its roll stay as they were once the result is known."""
    unless = edit.unless or ("same-action" if edit.difference is Difference.WORDING else None)
    yield Slip(edit, variant=edit.difference.value if edit.after_result else "undated", unless=unless)


@rule("deleted-roll", ANY_SYSTEM, on=PostDeleted, waivable=False)
def deleted_roll(fight: Fight, deletion: PostDeleted) -> Iterator[Slip]:
    """A post with a roll or an action stays in the thread."""
    variant = "again" if deletion.rolled_again else "" if deletion.had_roll else "action"
    yield Slip(deletion, variant=variant, unless=deletion.unless, post=deletion.deleted)
