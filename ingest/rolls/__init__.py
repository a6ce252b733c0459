"""Rolls written in text: what dice bots and forums print, and what people type."""

from domain.patterns import lazy
from domain.posts import Roll

_DIGIT = lazy(r"\d")


def find_rolls(text: str) -> tuple[Roll, ...]:
    """Every roll that has a result, in order. Spans never overlap and leave the label out."""
    if not _DIGIT.search(text):
        return ()
    from ingest.rolls.finding import rolls_in  # a line log has its own reader of dice, and never needs this one

    return rolls_in(text)
