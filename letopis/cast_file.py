"""The cast file: TOML that a GM writes by hand, so each mistake in it gets its own message."""

import io
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, get_args

import msgspec
from msgspec.structs import replace

from domain.cast import Ability, Cast, Character, House
from domain.errors import Refusal
from ingest import limits
from ingest.decode import UNICODE, decode
from ingest.load import Document
from letopis.printable import escaped

# The rulebooks that can be enforced; the cast's type names others too.
RULEBOOKS = ("try", "openclose", "dnd5e")

_TABLES: dict[str, type[msgspec.Struct]] = {"": Cast, "house": House, "character": Character, "ability": Ability}
# tomllib takes quadratic time over the parts of a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{0,80}+"|'[^'\n]{0,80}+')[ \t]*+){100}""")


def load_cast(path: str | PathLike[str] | None, rules: str = "auto") -> Cast:
    """The cast in the file, or an empty one. A rulebook named in `rules` overrides the file's."""
    return under(rules, Cast() if path is None else cast_from(_bytes(Path(path)), str(path)))


def cast_from(data: bytes, name: str) -> Cast:
    return _parsed(_text(_within_limit(io.BytesIO(data), name), name), name)


def under(rules: str, cast: Cast) -> Cast:
    if rules != "auto":
        cast = replace(cast, rules=rules)
    if cast.rules not in (None, *RULEBOOKS):
        raise Refusal("unknown-rulebook", rules=str(cast.rules), known=", ".join(("auto", *RULEBOOKS)))
    return cast


def cast_text(cast: Cast) -> str:
    """Characters as `[[character]]` blocks, which are easier to edit than the inline tables that tomli-w prefers."""
    import tomli_w

    table = {key: value for key, value in msgspec.to_builtins(cast).items() if value}
    characters = table.pop("character", ())
    blocks = [tomli_w.dumps(table)]
    for character in characters:
        abilities = character.pop("ability", ())
        blocks.append("[[character]]\n" + tomli_w.dumps(character))
        blocks += ["[[character.ability]]\n" + tomli_w.dumps(ability) for ability in abilities]
    return escaped("\n".join(filter(None, blocks)))


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return _within_limit(file, str(path))
    except FileNotFoundError as error:
        raise Refusal("cast-missing", name=str(path)) from error
    except OSError as error:
        raise Refusal("cast-unreadable", name=str(path), cause=error.strerror or "") from error


def _within_limit(stream: BinaryIO, name: str) -> bytes:
    return limits.read_within(stream, limits.CAST_MEGABYTES, "cast-too-large", name)


def _text(data: bytes, name: str) -> str:
    """Decoded and cleaned as a log is, so that a name copied from one matches it."""
    try:
        text = decode(Document(name, data), among=UNICODE)
    except Refusal as refusal:  # its remedy, --encoding, is for logs
        raise Refusal("cast-not-unicode", name=name) from refusal
    # A few names are too little to tell cp1251 from KOI8-R by, and a wrong guess would silently match nobody.
    if "\ufffd" in text:
        raise Refusal("cast-not-unicode", name=name)
    return text.replace("\r\r\n", "\n")


def _parsed(text: str, name: str) -> Cast:
    if _DEEP_KEY.search(text):
        raise Refusal("nested-too-deep", name=name)
    try:
        table = tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("nested-too-deep", name=name) from error
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = min(int(place[1]), len(lines)) if place else len(lines)
        raise Refusal("cast-syntax", name=name, line=line, text=lines[line - 1].strip()[:80]) from error
    if table.get("rules") == "auto":
        del table["rules"]
    try:
        cast = msgspec.convert(table, Cast)
    except msgspec.ValidationError as error:
        raise _explained(str(error), name) from error
    check_sense(cast, name)
    return cast


def _explained(complaint: str, name: str) -> Refusal:
    """Turn msgspec's "Expected `int`, got `str` - at `$.character[0].hp`" into a refusal."""
    problem, _, path = complaint.partition(" - at `$.")
    path = path.rstrip("`")
    keys = re.findall(r"[a-z_]+", path)
    place = re.sub(r"\[(\d+)]", lambda index: f" #{int(index[1]) + 1}", path).replace(".", ", ")
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        known = _TABLES[keys[-1] if keys else ""].__struct_fields__
        key = f"{place}, {unknown[1]}" if place else unknown[1]
        return Refusal("cast-unknown-key", name=name, place=key, known=_likely(unknown[1], known))
    if problem.startswith("Object missing required field"):
        return Refusal("cast-nameless", name=name, place=place)
    if choices := _choices(keys):
        return Refusal("cast-expects-choice", name=name, place=place, known=", ".join(choices))
    expected = re.match(r"Expected `(\w+)", problem)
    return Refusal(f"cast-expects-{expected[1] if expected else 'object'}", name=name, place=place)


def _choices(keys: list[str]) -> list[str]:
    """The values that a key with a fixed set of them allows, as TOML."""
    table = _TABLES.get(keys[-2] if len(keys) > 1 else "", Cast)
    kinds: tuple[Any, ...] = get_args(table.__annotations__.get(keys[-1]))
    values = [value for kind in kinds for value in get_args(kind) if isinstance(value, str | int)]
    return [f'"{value}"' if isinstance(value, str) else str(value) for value in values]


def check_sense(cast: Cast, name: str) -> None:
    from domain.checks import RULES

    for rule in cast.disabled_rules:
        if rule not in RULES:
            raise Refusal("cast-unknown-rule", name=name, rule=rule)
    seen = set()
    for character in cast.character:
        if character.name.casefold() in seen:
            raise Refusal("cast-namesakes", name=name, character=character.name)
        seen.add(character.name.casefold())
        if character.hp and character.start_hp and character.start_hp > character.hp:
            raise Refusal("cast-start-above-maximum", name=name, character=character.name)


def _likely(word: str, known: Iterable[str]) -> str:
    return ", ".join(get_close_matches(word.lower(), known, n=2) or known)
