"""The difference between two versions of a post, word by word, in marks that need no colour."""

from datetime import UTC, datetime
from difflib import SequenceMatcher

CONTEXT = 6  # unchanged words shown on each side of a change


def word_diff(old: str, new: str) -> str:
    """As `git diff --word-diff` writes it: `[-removed-] {+added+}`."""
    before, after = old.split(), new.split()
    pieces = []
    for change, i, end_i, j, end_j in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            same = before[i:end_i]
            pieces += same if len(same) <= 2 * CONTEXT + 1 else [*same[:CONTEXT], "…", *same[-CONTEXT:]]
            continue
        if end_i > i:
            pieces.append("[-" + " ".join(before[i:end_i]) + "-]")
        if end_j > j:
            pieces.append("{+" + " ".join(after[j:end_j]) + "+}")
    return " ".join(pieces)


def moment(at: datetime) -> str:
    """When a copy was captured."""
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
