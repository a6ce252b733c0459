"""Whether a log is of D&D 5e. Other games use the same tabletops, with much the same labels."""

import re

from domain.cast import Cast, RulebookId
from domain.posts import Thread

_ABILITY = "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)"
_FIFTH = re.compile(
    rf"\b{_ABILITY}[ -]sav|\bdeath[ -]sav|\((?:dis)?advantage\)| - (?:attack|damage) roll"
    r"|\b(?:sleight of hand|animal handling)\b"
    r"|спасбросок\W{1,3}(?:сил|ловк|тело|интел|мудр|хариз|от смерти)|\((?:преимущество|помеха)\)",
    re.IGNORECASE,
)
_OTHER = re.compile(
    r"\b(?:fort(?:itude)?|ref(?:lex)?|will)\W{1,3}sav|\bsaving throw\W{1,3}(?:fortitude|reflex|will)\b"
    r"|^(?:fortitude|reflex|will)$|\b(?:melee|ranged) strike\b|\bcm[bd]\b"
    r"|\bcrit(?:ical)? confirm|\bconfirm crit|\bflat check|\bthievery\b|\bspellcraft\b"
    r"|(?:спасбросок|испытание)\W{1,3}(?:стойк|реакци|рефлекс|вол[ия])",
    re.IGNORECASE,
)


def rulebook_of(thread: Thread, cast: Cast) -> RulebookId | None:
    """5e only on evidence. Other sheets borrow the layout of its cards, so labels can overrule that."""
    if cast.rules:
        return cast.rules
    if thread.system not in ("", "dnd5e"):
        return None
    labels = {roll.label for post in thread.posts for roll in post.rolls}
    fifth, other = (sum(bool(words.search(label)) for label in labels) for words in (_FIFTH, _OTHER))
    return "dnd5e" if (fifth > 2 * other if other else fifth or thread.system) else None
