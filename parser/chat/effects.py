"""Named abilities, and effects that concentration sustains."""

from collections.abc import Sequence

from domain.cast import Ability
from domain.chat.stance import Stance
from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed
from parser.roster import Person
from parser.text import Text
from parser.vocabulary import Word

_COSTS = ("concentration", "main", "bonus", "reaction")
_GRAMMAR = ("me", "him", "her", "and", "modal", "at", "from")
_COMMON = frozenset({*_COSTS, *_GRAMMAR, "body", "foe", "cast", "keep", "still", "again"})
_FILLERS = frozenset(
    {"the", "with", "around", "заклинание", "spell", "союзник", "ally", "воздух", "air", "действие", "action"}
)


def is_check(text: Text, stance: Stance) -> bool:
    if "concentration" not in text and "concentration" not in text.denied:
        return stance.unchecked_damage is not None and "check" in text and "strike" not in text
    return "cast" not in text and ("check" in text or (stance.effect is not None and len(text.words) <= 3))


def ability_named(text: Text, person: Person) -> Ability | None:
    """Of several, the one that is used and not the one that is said to be kept up."""
    named = [
        ability for ability in person.sheet.ability if ability.name != person.name and _is_named(ability.name, text)
    ]
    kept = {
        lemma for at in text.places("keep", "still") for place in text.clause(at) for lemma in text.words[place].lemmas
    }
    return next(
        (one for one in named if not kept.intersection(_content(one.name, text)[0].lemmas)), named[0] if named else None
    )


def _is_named(name: str, text: Text) -> bool:
    shared, size = _overlap(name, text)
    return size > 0 and shared >= min(size, 2)


def use_ability(deed: Deed, ability: Ability) -> None:
    deed.ability = ability
    deed.doubts.discard(Doubt.KIND)
    if deed.kind is Kind.OTHER:
        deed.kind = {"attack": Kind.ATTACK, "heal": Kind.HEAL, "defence": Kind.DEFEND}.get(
            ability.kind or "", Kind.EFFECT
        )
    cost = Cost(ability.cost) if isinstance(ability.cost, str) else None
    if cost is None or not deed.labelled or cost is deed.cost:
        deed.marks.add(Mark.BY_ABILITY)
    if cost and not deed.labelled and not (ability.concentration and deed.kind is Kind.ATTACK):
        deed.cost = cost
        deed.doubts.discard(Doubt.COST)


def trace_effect(deed: Deed, text: Text, told: Sequence[Text], stance: Stance, names: set[int]) -> None:
    """Say which effect the deed starts, or which ended one it uses."""
    sustained = deed.ability is not None and deed.ability.concentration not in (None, False, "none")
    active = stance.effect.ability if stance.effect else ""
    casts = text.any("concentration", "cast", "again") and not ("still" in text and "concentration" not in text)
    if "concentration" in text or (
        sustained and deed.ability and (casts or deed.ability.name not in (active, *stance.ended_effects))
    ):
        deed.effect = deed.ability.name if deed.ability else _described(text, names, active)
        deed.marks.add(Mark.SUSTAINED)
        deed.doubts.discard(Doubt.KIND)
        strikes = "strike" in text or (deed.ability is not None and deed.ability.kind == "attack")
        if deed.kind is not Kind.ATTACK or not strikes:
            deed.kind = Kind.HEAL if deed.kind is Kind.HEAL else Kind.EFFECT
        if active and active != deed.effect and any(_keeps(one, active) for one in (text, *told)):
            deed.marks.add(Mark.KEEPS_EFFECT)
    elif not casts and not text.any("drop"):
        for effect, cause in stance.ended_effects.items():
            shared, size = _overlap(effect, text)
            if shared and (shared >= min(size, 2) or "still" in text):
                deed.effect = effect
                if Mark.SUSTAINED in getattr(cause, "marks", ()) or not (sustained or "still" in text):
                    deed.doubts.add(Doubt.LINK)


def names_effect(text: Text, effect: str) -> bool:
    return bool(_overlap(effect, text)[0])


def _keeps(text: Text, effect: str) -> bool:
    return "both" in text or ("drop" not in text and text.any("keep", "still") and names_effect(text, effect))


def _described(text: Text, names: set[int], active: str) -> str:
    kept = {word.lemmas[-1] for word in _content(active, text)} if text.any("keep", "still") else set()
    words = [
        word
        for at, word in enumerate(text.words)
        if at not in names and _is_content(word) and word.lemmas[-1] not in kept
    ]
    return " ".join(word.text for word in words[:4]) or "?"


def _is_content(word: Word) -> bool:
    if len(word.text) < 3 or not (word.lemmas and _COMMON.isdisjoint(word.senses) and _FILLERS.isdisjoint(word.keys)):
        return False
    return word.text.isascii() or word.is_likely("NOUN") or (word.is_likely("ADJF") and not word.is_likely("Apro"))


def _content(name: str, text: Text) -> list[Word]:
    return [word for word in Text(name, text.vocabulary).words if _is_content(word)]


def _overlap(name: str, text: Text) -> tuple[int, int]:
    """How many of a name's words the text holds, and how many it has."""
    wanted = _content(name, text)
    lemmas = {lemma for word in text.words for lemma in word.lemmas}
    return sum(not lemmas.isdisjoint(word.lemmas) for word in wanted), len(wanted)
