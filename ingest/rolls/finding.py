"""Everything that reads as a roll, sifted to the rolls."""

from msgspec.structs import replace

from domain.dice import natural
from domain.patterns import lazy
from domain.posts import Roll
from ingest.rolls.formulas import rolls_with_formula
from ingest.rolls.labels import named
from ingest.rolls.phrases import rolls_in_words

_NEARBY = 80
_MARKUP = lazy(r"\*\*|~~|__|`|\|\||\[/?[biu]\]|[\t\r\xa0\u2009\u200b\u202f\ufe0f]")


def rolls_in(text: str) -> tuple[Roll, ...]:
    # Markup becomes spaces of the same length, so that spans hold for the text as given.
    text = _MARKUP.sub(lambda markup: " " * len(markup[0]), text)
    found = [*rolls_with_formula(text), *rolls_in_words(text)]
    found.sort(key=lambda sighting: (sighting.start, -sighting.end))
    rolls: list[Roll] = []
    previous_end = 0
    for sighting in found:
        if sighting.start < previous_end:
            continue
        gap = text[previous_end : sighting.start] if rolls and sighting.start - previous_end <= _NEARBY else None
        if sighting.needs_company and (gap is None or gap.count("\n") > 1):
            continue
        if gap is not None and "\n" not in gap and _retells(sighting.roll, rolls[-1]):
            continue
        rolls.append(replace(named(sighting, text, previous_end), span=(sighting.start, sighting.end)))
        previous_end = sighting.end
    return tuple(rolls)


def _retells(roll: Roll, earlier: Roll) -> bool:
    """In `1d20+5 = 25, выпало 20` there is one roll."""
    if roll.expression or roll.label or not earlier.expression:
        return False
    return roll.total in (earlier.total, natural(earlier), *earlier.faces)
