"""Which fighter a ruling means by a name."""

from collections.abc import Callable, Sequence

from domain.cast import Character
from parser.names import keys_of_name, parts, sound


def namesakes(name: str, fighters: Sequence[Character]) -> list[str]:
    """Those who bear this very name or alias, whatever its case and punctuation."""
    exact = [fighter.name for fighter in fighters if fighter.name == name]
    return exact[:1] or _fitting(name, fighters, list.__eq__)


def meant_by(typed: str, fighters: Sequence[Character]) -> list[str]:
    """Those whom a typed name fits best: whole, in part, declined or in the other alphabet, or by its beginning."""
    return (
        namesakes(typed, fighters)
        or _fitting(typed, fighters, _each_part(str.__eq__))
        or _fitting(typed, fighters, _each_part(lambda word, part: bool(keys_of_name(word) & keys_of_name(part))))
        or _fitting(typed, fighters, _each_part(_begins))
    )


def _begins(word: str, part: str) -> bool:
    return word == part if word.isdecimal() else sound(part).startswith(sound(word) or word)


def _each_part(fits: Callable[[str, str], bool]) -> Callable[[list[str], list[str]], bool]:
    return lambda words, name: all(any(fits(word, part) for part in name) for word in words)


def _fitting(typed: str, fighters: Sequence[Character], fits: Callable[[list[str], list[str]], bool]) -> list[str]:
    words = parts(typed)
    found = (one.name for one in fighters if words and any(fits(words, parts(n)) for n in (one.name, *one.aliases)))
    return list(dict.fromkeys(found))
