"""Inline rolls, and the sheet's cards that hold them, as the page shows them."""

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from domain import dice
from domain.patterns import lazy
from domain.posts import Roll
from ingest.markup import OwnText, own_text
from ingest.roll20.labels import label_of
from ingest.selecting import select_one
from ingest.tabletop_rolls import NUMBER, tidy, whole

if TYPE_CHECKING:
    from bs4 import Tag

FURNITURE = ".by, .tstamp, .avatar, .spacer, .flyout"
TEMPLATE = "sheet-rolltemplate-"

_FORMULA = lazy(r"Rolling (.{1,400}?) = ", re.DOTALL)
_FACE = lazy(r"basicdiceroll[^>]{0,60}>(-?\d{1,9})<")
_DIE = lazy(r"(?<![\d.a-z])(?!0d)" + dice.DIE, re.IGNORECASE)
_D20 = lazy(r"d20(?!\d)", re.IGNORECASE)
_TOTAL = lazy(NUMBER)
_NAMES = ".sheet-result ~ .sheet-label, .sheet-header, caption"
_NEARBY = 40


def template_of(message: "Tag") -> str:
    names = (name for tag in message.find_all(True) for name in tag.get_attribute_list("class") if name)
    return next((name.removeprefix(TEMPLATE) for name in names if name.startswith(TEMPLATE)), "")


def inline_rolls(message: "Tag", template: str) -> tuple[str, tuple[Roll, ...]]:
    """The message's text, with each roll's formula before its total, and the rolls."""
    body = own_text(message, leave_out=FURNITURE, marked=".inlinerollresult", shown_as=_with_formula)
    name, roller = _first_words(message, _NAMES), _first_words(message, ".sheet-charname")
    rolls = []
    for place, mark in enumerate(body.marks):
        formula, total = _formula(mark.element), mark.element.get_text().strip()
        if formula and _TOTAL.fullmatch(total):
            title = name if template and template != "default" else f"{name} {_words_before(body, place)}"
            label = _label(mark.element, message, template, title, is_d20=bool(_D20.search(formula)))
            faces = tuple(map(int, _FACE.findall(_tooltip(mark.element))))
            roll = Roll(
                expression=formula,
                total=whole(total),
                faces=faces,
                label=label,
                roller=roller,
                verified=True,
                span=mark.span,
            )
            rolls.append(roll)
    return body.text, tuple(rolls)


def has_dice(formula: str) -> bool:
    """Sheets also "roll" plain numbers, such as a save's DC, and no dice at all: `0d20`."""
    return bool(_DIE.search(formula))


def role_in(template: str, *, is_d20: bool) -> str:
    if is_d20:
        return "attack" if "atk" in template or template == "npcaction" else ""
    return "damage" if "dmg" in template or template in ("npcaction", "npcfullatk") else ""


def _label(roll: "Tag", message: "Tag", template: str, name: str, *, is_d20: bool) -> str:
    around = list(takewhile(lambda parent: parent is not message, roll.parents))
    role = role_in(template, is_d20=is_d20)
    if role == "damage":
        name = next(filter(None, (_first_words(parent, ".sheet-sublabel") for parent in around[:2])), name)
    elif template == "npc":
        name = _first_words(message, ".sheet-header")
    dropped = any("sheet-grey" in parent.get_attribute_list("class") for parent in around)
    return label_of(name, role, dropped=dropped)


def _words_before(body: OwnText, place: int) -> str:
    start = body.marks[place].span[0]
    since = max(body.marks[place - 1].span[1] if place else 0, start - _NEARBY)
    return body.text[since:start].rpartition("\n")[2].strip(" :,.")


def _first_words(element: "Tag", selector: str) -> str:
    found = select_one(element, selector)
    return own_text(found).text if found else ""


def _tooltip(roll: "Tag") -> str:
    return str(roll.get("title") or roll.get("original-title") or "")


def _formula(roll: "Tag") -> str:
    found = _FORMULA.search(_tooltip(roll))
    return tidy(found[1]) if found and has_dice(found[1]) else ""


def _with_formula(roll: "Tag") -> str | None:
    return f"{formula} = {roll.get_text().strip()}" if (formula := _formula(roll)) else None
