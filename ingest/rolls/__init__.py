"""Rolls written in text: what dice bots and forums print, and what people type."""

import re

from msgspec.structs import replace

from domain.posts import Roll
from ingest.rolls.formulas import rolls_with_formula
from ingest.rolls.labels import named
from ingest.rolls.phrases import rolls_in_words

__all__ = ["find_rolls"]

_DIGIT = re.compile(r"\d")
_MARKUP = re.compile(r"\*\*|~~|__|`|\|\||\[/?[biu]\]|[\t\r\xa0\u2009\u200b\u202f\ufe0f]")


def find_rolls(text: str) -> tuple[Roll, ...]:
    """Every roll that has a result, in order. Spans never overlap and leave the label out."""
    if not _DIGIT.search(text):
        return ()
    # Markup becomes spaces of the same length, so that spans hold for the text as given.
    text = _MARKUP.sub(lambda markup: " " * len(markup[0]), text)
    found = [*rolls_with_formula(text), *rolls_in_words(text)]
    found.sort(key=lambda sighting: (sighting.start, -sighting.end))
    rolls: list[Roll] = []
    previous_end = 0
    for sighting in found:
        follows_roll = bool(rolls) and text.count("\n", max(previous_end, sighting.start - 80), sighting.start) < 2
        if sighting.needs_company and not (follows_roll and sighting.start - previous_end <= 80):
            continue
        if sighting.start >= previous_end:
            rolls.append(replace(named(sighting, text, previous_end), span=(sighting.start, sighting.end)))
            previous_end = sighting.end
    return tuple(rolls)
