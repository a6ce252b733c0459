"""The difference between two versions of a post, word by word, in marks that need no colour."""

from collections.abc import Iterator
from difflib import SequenceMatcher

CONTEXT = 6  # unchanged words shown on each side of a change
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


def word_diff(old: str, new: str) -> str:
    """As `git diff --word-diff` writes it: `[-removed-] {+added+}`."""
    return " ".join(_MARKS[kind].format(words) for kind, words in diff_runs(old, new))


def diff_runs(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Runs of words, each `same`, `removed` or `added`."""
    before, after = old.split(), new.split()
    for change, i, end_i, j, end_j in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            same = before[i:end_i]
            yield "same", " ".join(same if len(same) <= 2 * CONTEXT + 1 else [*same[:CONTEXT], "…", *same[-CONTEXT:]])
            continue
        if end_i > i:
            yield "removed", " ".join(before[i:end_i])
        if end_j > j:
            yield "added", " ".join(after[j:end_j])
