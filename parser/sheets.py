"""What a character sheet, posted as text, says beyond HP."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.cast import Ability, Character
from parser.figures import Role, figures
from parser.text import Text

_COSTS = ("reaction", "legendary", "bonus", "main", "free")
_PROPERTIES = (*_COSTS, "concentration", "dodge")
_NOT_IN_NAMES = (*_COSTS, "concentration", "sheet", "ability", "hp", "me", "mine", "and", "damage", "everyone")
_KINDS: dict[str, Any] = {"dodge": "defence", "heal": "heal", "strike": "attack"}
MOST = 100_000


def with_features(sheet: Character, text: Text, span: range) -> Character:
    """`sheet`, with the speed, legendary actions and abilities that these words give."""
    changes: dict[str, Any] = {}
    for at in text.places("speed"):
        if at in span and (speed := _number_near(text, at, (1, 2))) is not None:
            changes["speed"] = speed
    for at in text.places("legendary"):
        if at in span:
            count = 0 if text.within(text.clause(at), "refuse") else _number_near(text, at, (-1, 1, 2, 3))
            changes["legendary_actions"] = sheet.legendary_actions if count is None else count
    if any(at in span for at in text.denied.get("legendary", ())):
        changes["legendary_actions"] = 0
    if text.within(span, "twice"):
        changes["attacks"] = 2
    abilities = {ability.name: ability for ability in (*sheet.ability, *_abilities(text, span))}
    return replace(sheet, **changes, ability=tuple(abilities.values()))


def _number_near(text: Text, at: int, offsets: tuple[int, ...]) -> int | None:
    places = (at + offset for offset in offsets if not text.means(at + offset + 1, "hp"))
    return next((min(number, MOST) for place in places if (number := text.word(place).number) is not None), None)


def _abilities(text: Text, span: range) -> Iterator[Ability]:
    amounts = figures(text)
    for name, entry in _entries(text, span):
        own = [figure for figure in amounts if figure.at in entry]
        damage = next((figure.value for figure in own if figure.role is Role.LOSS), None)
        heal = next((figure.value for figure in own if figure.role in (Role.GAIN, Role.AMOUNT)), None)
        if not (text.within(entry, *_PROPERTIES) or damage or heal) or text.within(entry, "refuse", "no-abilities"):
            continue
        if any(_number_near(text, at, (-1, 1, 2, 3)) is not None for at in text.places("legendary") if at in entry):
            continue  # a count of legendary actions names none
        costs: list[Any] = sorted((at, cost) for cost in _COSTS for at in text.places(cost) if at in entry)
        words = [text.words[at].written for at in name if text.words[at].written and not text.means(at, *_NOT_IN_NAMES)]
        defends = text.within(entry, "dodge")
        if words or costs or defends:
            yield Ability(
                name=" ".join(words) or text.words[costs[0][0] if costs else entry.start].written or "?",
                cost=costs[0][1] if costs else "reaction" if defends else None,
                kind=next((kind for sense, kind in _KINDS.items() if text.within(entry, sense)), None),
                damage=damage and min(damage, MOST),
                heal=heal and min(heal, MOST),
                concentration=text.within(entry, "concentration") or None,
            )


def _entries(text: Text, span: range) -> Iterator[tuple[range, range]]:
    """Each ability's name, and all that is said of it. A name before a dash, colon or bracket opens an entry."""
    clauses = [text.clause(at) for at in span if not text.words[at].pause and text.word(at - 1).pause]
    groups: list[list[range]] = []
    titled = False
    for clause in clauses:
        heads = text.word(clause.stop).text in ("-", "—", "–", ":", "(") and not text.within(
            clause, *_PROPERTIES, "sheet", "hp"
        )
        goes_on = groups and text.word(clause.start - 1).text not in (".", ";", "\n") and not heads
        if goes_on and titled:
            groups[-1].append(clause)
        else:
            groups.append([clause])
            titled = heads
    for group in groups:
        yield group[0], range(group[0].start, group[-1].stop)
