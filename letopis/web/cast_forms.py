"""A form of the cast's tab, as a change of cast. It is held to the limits of a cast file."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from domain.cast import Cast
from domain.checks import RULES
from domain.errors import Refusal
from letopis.cast_file import RULEBOOKS, cast_from
from letopis.casting import edits, history
from letopis.casting.changing import Change, of_latest
from letopis.rulings.making import whole_number
from letopis.web.intake import LONGEST_NAME, Files, as_name
from projections.identities import plain

MOST_HP = 100_000

Typed = Mapping[str, str]


def change_asked(typed: Typed, files: Files, names: Collection[str]) -> Change:
    """`names` is everyone in the thread or its cast."""
    if typed.get("verb") == "undo":
        return partial(history.undone, number=whole_number("number", typed.get("number", "")))
    return partial(of_latest, _edit(typed, files, names))


def _edit(typed: Typed, files: Files, names: Collection[str]) -> Callable[[Cast], Cast]:
    verb, name = typed.get("verb", ""), typed.get("name", "")
    match verb:
        case "merge":
            return _merging(_line(name), _line(typed.get("into", "")), names)
        case "part":
            return partial(edits.parted, name=_known(name, names), alias=typed.get("alias", ""))
        case "describe":
            return _describing(_known(name, names), typed)
        case "gm" | "not-gm":
            return partial(edits.listed, listing="gm", name=_known(name, names), on=verb == "gm")
        case "bot" | "not-bot":
            return partial(edits.listed, listing="dice_bots", name=_known(name, names), on=verb == "bot")
        case "disable" | "enable" if typed.get("rule") in RULES:
            return partial(edits.listed, listing="disabled_rules", name=typed["rule"], on=verb == "disable")
        case "govern" if typed.get("rules", "") in ("", *RULEBOOKS):
            return partial(edits.governed, rules=typed.get("rules") or None, default_hp=_hp(typed, "default_hp", 1))
        case "upload" if files:
            return partial(edits.replaced, by=cast_from(files[0][1], as_name(files[0][0])))
        case "upload":
            raise Refusal("casting-no-file")
    raise Refusal("casting-not-offered")


def _merging(name: str, into: str, names: Collection[str]) -> Callable[[Cast], Cast]:
    """One of the two may be new, since a spelling may occur only within posts."""
    if not (name and into):
        raise Refusal("casting-two-names")
    spellings = {plain(one): one for one in names}
    if plain(name) not in spellings and plain(into) not in spellings:
        raise Refusal("casting-unknown-name", name=into)
    name, into = (one if one in names else spellings.get(plain(one), one) for one in (name, into))
    return partial(edits.merged, name=name, into=into)


def _describing(name: str, typed: Typed) -> Callable[[Cast], Cast]:
    hp, start_hp = _hp(typed, "hp", 1), _hp(typed, "start_hp", 0)
    ticked = [value for key, value in typed.items() if key.startswith("trait-")]
    written = [_line(trait) for trait in typed.get("traits", "").split(",")]
    traits = tuple(dict.fromkeys(filter(None, (*ticked, *written))))
    side = _line(typed.get("side", "")) or None
    return partial(edits.described, name=name, hp=hp, start_hp=start_hp, side=side, traits=traits)


def _known(name: str, names: Collection[str]) -> str:
    if name not in names:
        raise Refusal("casting-unknown-name", name=name)
    return name


def _line(text: str) -> str:
    if len(line := " ".join(text.split())) > LONGEST_NAME:
        raise Refusal("casting-too-long", most=LONGEST_NAME)
    return line


def _hp(typed: Typed, key: str, least: int) -> int | None:
    if not typed.get(key, "").strip():
        return None
    if not least <= (number := whole_number(key, typed[key])) <= MOST_HP:
        raise Refusal("casting-hp-range", value=number, least=least, most=MOST_HP)
    return number
