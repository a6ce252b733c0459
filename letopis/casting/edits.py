"""Small changes to a cast. Each keeps only what was said, so that the log's own sheets still count."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import asdict, replace

from domain.cast import Cast, Character
from domain.errors import Refusal
from projections.identities import plain

Listing = Literal["gm", "dice_bots", "disabled_rules"]


def entry_of(cast: Cast, name: str) -> Character | None:
    """The character who goes by this name. One's own name outranks another's alias."""
    own = (one for one in cast.character if plain(one.name) == plain(name))
    aliased = (one for one in cast.character if plain(name) in map(plain, one.aliases))
    return next(own, None) or next(aliased, None)


def merged(cast: Cast, name: str, into: str) -> Cast:
    """Where both have a value, that of `into` stays."""
    gone, kept = _entry_or_new(cast, name), _entry_or_new(cast, into)
    if plain(gone.name) == plain(kept.name):
        raise Refusal("casting-one-already", name=name, other=into)
    for one in (name, into):
        if one in (*cast.gm, *cast.dice_bots):
            raise Refusal("casting-no-character", name=one)
    values = {key: _joined(value, getattr(gone, key)) for key, value in asdict(kept).items()}
    values["aliases"] = _joined(kept.aliases, (gone.name, *gone.aliases))
    return _with(cast, Character(**values), instead_of=(gone, kept))


def parted(cast: Cast, name: str, alias: str) -> Cast:
    old = _entry_or_new(cast, name)
    return _with(cast, replace(old, aliases=tuple(one for one in old.aliases if one != alias)), instead_of=(old,))


def described(cast: Cast, name: str, **values: Any) -> Cast:
    old = _entry_or_new(cast, name)
    if set(values.get("traits", ())) == set(old.traits):
        values.pop("traits", None)  # another order is no change
    return _with(cast, replace(old, **values), instead_of=(old,))


def listed(cast: Cast, listing: Listing, name: str, *, on: bool) -> Cast:
    names: tuple[str, ...] = getattr(cast, listing)
    changed = _joined(names, (name,)) if on else tuple(one for one in names if one != name)
    return replace(cast, **{listing: changed})


def governed(cast: Cast, rules: str | None, default_hp: int | None) -> Cast:
    return replace(cast, rules=rules, house=replace(cast.house, default_hp=default_hp))


def replaced(cast: Cast, by: Cast) -> Cast:
    return by


def _entry_or_new(cast: Cast, name: str) -> Character:
    return entry_of(cast, name) or Character(name=name)


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, tuple):
        return tuple(dict.fromkeys((*first, *second)))
    return second if first is None else first


def _with(cast: Cast, new: Character, instead_of: Iterable[Character]) -> Cast:
    """An entry that has come to say nothing is dropped."""
    old = list(instead_of)
    if old == [new]:
        return cast
    characters = dict.fromkeys(new if one in old else one for one in (*cast.character, new))
    return replace(cast, character=tuple(one for one in characters if one != Character(name=new.name)))
