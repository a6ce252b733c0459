"""The forms in which people save a text."""

import re
from collections.abc import Callable

TITLE = "Бой у переправы, вторая копия"


def _encoded(encoding: str, opening: str = "") -> Callable[[str], bytes]:
    return lambda text: (opening + text).encode(encoding)


def _changed(pattern: str, new: str) -> Callable[[str], bytes]:
    return lambda text: re.sub(pattern, new, text).encode()


_GAP = r"(?<=[а-яё]) (?=[а-яё])"
_WORD = r"(?<=[а-яё] )[а-яё]+(?= [а-яё])"

FORMS: dict[str, Callable[[str], bytes]] = {
    **{name: _encoded(name) for name in ("cp1251", "koi8-r", "utf-8-sig", "utf-16-le", "utf-16-be")},
    "utf-16-le-bom": _encoded("utf-16-le", "\ufeff"),
    "utf-16-be-bom": _encoded("utf-16-be", "\ufeff"),
    "two-boms": _encoded("utf-8-sig", "\ufeff"),
    "crlf": _changed(r"\r?\n", "\r\n"),
    "cr": _changed(r"\r?\n", "\r"),
    "cr-crlf": _changed(r"\r?\n", "\r\r\n"),
    "blank-lines-around": lambda text: f"\n \n{text}\n\n\n".encode(),
    "blank-line-after-each": _changed(r"\r?\n", "\n\n"),
    "title": _encoded("utf-8", f"{TITLE}\n\n"),
    "trailing-spaces": _changed(r"\r?\n", " \t \n"),
    "no-break-spaces": _changed(_GAP, "\xa0"),
    "only-no-break-spaces": _changed(" ", "\xa0"),
    "narrow-spaces": _changed(_GAP, "\u202f"),
    "zero-width-spaces": _changed(r"(?<=[а-яё])(?=[аое ])", "\u200b"),
    "ansi-colours": _changed(_WORD, "\x1b[1;31m\\g<0>\x1b[0m"),
    "minecraft-colours": _changed(_WORD, r"§c\g<0>§r"),
    "samp-colours": _changed(_WORD, r"{FF6347}\g<0>{FFFFFF}"),
    "mirc-colours": _changed(_WORD, "\x0304,01\x02\\g<0>\x0f"),
}
