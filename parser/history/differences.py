"""What an edit changed: a roll, the declared action, its wording, or nothing that matters."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from domain.events import ActionDeclared, Doubt, Mark, RoundAction
from domain.events.history import Difference
from domain.posts import Post

_WORD = re.compile(r"\w+")
_MEANS = frozenset({Mark.RANGED, Mark.SPELL, Mark.UNARMED})
_OF_SUBSTANCE = frozenset({Doubt.ACTOR, Doubt.KIND, Doubt.TARGET})
SAME_WORD = 0.74  # one letter in four may be a slip of the finger
LONGEST_WORD = 40


def difference(
    old: Post, new: Post, declared: Sequence[ActionDeclared], declares: Sequence[ActionDeclared]
) -> Difference | None:
    if _results(old) - _results(new):
        return Difference.ROLL
    before, after = (_words(action.quote for action in actions) for actions in (declared, declares))
    is_typo = _only_respelt(_words([old.text]), _words([new.text]))
    was, now = Counter(map(_substance, declared)), Counter(map(_substance, declares))
    is_sure = not any(_OF_SUBSTANCE.intersection(action.doubts) for action in (*declared, *declares))
    if is_typo:
        # One letter may also tell two fighters apart.
        targets = [{action.targets for action in actions} for actions in (declared, declares)]
        is_retargeted = is_sure and all(one and all(one) for one in targets) and targets[0] != targets[1]
        return Difference.WORDING if is_retargeted else None
    if was == now:
        return None if _only_respelt(before, after, or_added=True) else Difference.WORDING
    is_replaced = bool(was - now) and bool(now - was) and not _only_respelt(before, after, or_added=True)
    return Difference.ACTION if is_sure and is_replaced else Difference.WORDING


def _results(post: Post) -> Counter[tuple[int | None, bool | None]]:
    return Counter((roll.total, roll.success) for roll in post.rolls if (roll.total, roll.success) != (None, None))


def _substance(action: ActionDeclared) -> tuple[object, ...]:
    cell = action.cell if isinstance(action, RoundAction) else ""
    return action.kind, action.targets, action.ability, action.distance, cell, _MEANS.intersection(action.marks)


def _words(texts: Iterable[str]) -> list[str]:
    return _WORD.findall(" ".join(dict.fromkeys(texts)).casefold().replace("ё", "е"))


def _only_respelt(old: list[str], new: list[str], *, or_added: bool = False) -> bool:
    for change, i, end_i, j, end_j in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal" or (change == "insert" and or_added):
            continue
        ours, theirs = old[i:end_i], new[j:end_j]
        pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [("".join(ours), "".join(theirs))]
        if not all(_is_respelt(*pair) for pair in pairs):
            return False
    return True


def _is_respelt(word: str, other: str) -> bool:
    if word == other:
        return True
    if any(map(str.isdigit, word + other)) or max(len(word), len(other)) > LONGEST_WORD:
        return False
    return sorted(word) == sorted(other) or SequenceMatcher(None, word, other).ratio() >= SAME_WORD
