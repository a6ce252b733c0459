"""The sheet's cards in copied text. They follow each other with no separator, and give numbers before labels."""

import re
from collections.abc import Iterator

from domain.patterns import lazy
from domain.posts import Roll
from ingest.roll20.labels import label_of
from ingest.tabletop_rolls import NUMBER, whole

_SUM = rf"{NUMBER}(?: \+ {NUMBER}){{0,4}}"
_RESULTS = rf"(?P<results>{_SUM}(?:(?:[ \t|]{{1,9}}|\n){_SUM})?)"
_RANGE = r"(?:(?:\d{1,4}(?:/\d{1,4})? ?(?:f(?:ee|oo)?t\.?|фт\.?|футов)?|Touch|Self[^\n]{0,30}|Melee|Касание)\n)?"
_TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|healing"
_TYPES_IN_RUSSIAN = r"(?:рубящ|колющ|дробящ|огн|огон|холод|некрот|излуч|психич|лечени)\w{0,8}"

# A check, a save or an attack: `16  17`, perhaps a range, then `STRENGTH SAVE (4)` or `Rapier (+7)`.
D20_CARD = lazy(
    rf"{_RESULTS}\n{_RANGE}(?P<name>[^\W\d][^\n]{{0,80}}) \((?P<modifier>[-+]?\d[-+\d.]{{0,20}})\)$", re.MULTILINE
)
_DAMAGE_CARD = lazy(
    rf"(?P<results>{_SUM})\n(?P<name>(?:{_TYPES}|{_TYPES_IN_RUSSIAN})\b[^\n:]{{0,30}}"
    rf"|[^\n]{{1,40}} \(\d{{0,2}}d\d\d?(?:[-+]\d\d?)?\))$",
    re.MULTILINE | re.IGNORECASE,
)
_MONSTER_CARD = lazy(
    rf"(?:(?P<name>[^\n:]{{1,60}})\n(?=attack))?(?P<role>attack|damage): ?{_RESULTS}[^\n]{{0,60}}$",
    re.MULTILINE | re.IGNORECASE,
)
_RESULT = lazy(_SUM)


def card_at(text: str, position: int) -> tuple[str, tuple[Roll, ...]] | None:
    """The card that starts here, and its rolls. Its formulas were in tooltips, which are not copied."""
    if found := D20_CARD.match(text, position):
        is_attack = found["modifier"].startswith("+") or (
            not found["name"].isupper() and found["modifier"].startswith("-")
        )
        label = label_of(found["name"], "attack" if is_attack else "")
    elif found := _DAMAGE_CARD.match(text, position):
        label = label_of(found["name"], "" if found["name"].isupper() and "(" in found["name"] else "damage")
    elif found := _MONSTER_CARD.match(text, position):
        label = label_of(found["name"] or "", found["role"].lower())
    else:
        return None
    return found[0], tuple(_rolls(found, label))


def _rolls(card: re.Match[str], label: str) -> Iterator[Roll]:
    for result in _RESULT.finditer(card[0], card.start("results") - card.start(), card.end("results") - card.start()):
        yield Roll(expression="", total=sum(map(whole, result[0].split(" + "))), label=label, span=result.span())
