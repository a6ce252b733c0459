"""A sheet's card says what a roll is by its layout. A label says it in words."""

from domain.patterns import lazy

# The templates that only the 5e sheet has.
FIFTH_EDITION = frozenset({"simple", "atk", "dmg", "atkdmg", "npcatk", "npcdmg", "npcfullatk", "npcaction"})

_MODIFIER = lazy(r"\([-+\d. ]{1,30}\)$")


def label_of(name: str, role: str = "", *, dropped: bool = False) -> str:
    """As `Rapier (attack)` or `Piercing (damage)`."""
    name = _MODIFIER.sub("", " ".join(name.split())).strip()
    notes = [f"({note})" for note in (role, "dropped" if dropped else "") if note]
    return " ".join([name, *notes]).strip()


def system_of(templates: set[str]) -> str:
    return "dnd5e" if templates & FIFTH_EDITION else ""


def speaker(shown: str) -> tuple[str, bool]:
    """The name without the GM's tag, and whether it had one."""
    name = " ".join(shown.split()).removesuffix(":")
    return name.removesuffix("(GM)").strip(), name.endswith("(GM)")
