"""Whether a fight is played by D&D 5e."""

from domain.events import Kind
from parser.dnd.cast.sheets import CLASSES
from parser.dnd.lines.says import Say
from parser.dnd.story import Story

_SIGNS = (
    *("bonus", "bonus-deed", "surge", "opportunity", "initiative", "advantage", "disadvantage"),
    *("death-save", "attack-spell", "halves", "negates"),
)


def is_fifth_edition(story: Story, bout: list[Say]) -> bool:
    rolled = [say for say in bout if any(one.is_d20 or not one.expression for _, one in say.marked("roll"))]
    defences = sum(say.text.any("defence-roll") and not say.text.any("style", "save") for say in rolled)
    if defences > 1 or sum(len(say.text.said.get("foreign", ())) for say in bout) > 1:
        return False
    attacks = [act for act in story.acts if act.kind is Kind.ATTACK and act.d20s]
    signs = [
        any(say.marked("ac") for say in bout),
        any(say.marked("feet") or say.marked("dc") for say in bout),
        any(say.text.any(*CLASSES) and say.marked("ac") for say in bout),
        any(act.damage and act.total is not None for act in attacks),
        len({sense for say in bout for sense in _SIGNS if sense in say.text}) > 1,
    ]
    return bool(attacks) and sum(signs) >= 2
