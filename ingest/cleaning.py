"""What editors, consoles and games add to a text, and no reader should see. Every line keeps its number."""

import re

from domain.patterns import lazy

_SPACES = "\xa0\u2007\u2009\u202f"
_INVISIBLE = "\u200b\u2060\ufeff\xad"
_IRC_STYLES = "\x02\x0f\x16\x1d\x1f"
_COLOURS = (
    ("\x1b", lazy(r"\x1b\[[\d;]{0,40}[mK]")),
    ("\x03", lazy(r"\x03(?:\d\d?(?:,\d\d?)?)?")),
    ("{", lazy(r"(?<!!)\{#?[\dA-Fa-f]{6}\}")),
)
_MINECRAFT_COLOUR = lazy(r"§(?:#[\da-f]{6}|[\da-fk-orx])", re.IGNORECASE)
_MINECRAFT_SIGN = lazy(r"§[a-fk-or]")  # `§3` alone may cite a rule
_TITLE = lazy(r'(?:\s*+[^\s<>{}\[=][^\n<>{}]{0,200}+\n){1,3}?(?=\s*+(?:<[!?a-z]|[{\[]\s*+[{"]|={20}))')


def cleaned(text: str) -> str:
    """With plain spaces, and without invisible characters and colour codes."""
    if "\n" not in text:
        text = text.replace("\r", "\n")
    for space in _SPACES:
        text = text.replace(space, " ")
    for sign, colour in _COLOURS:
        if sign in text:
            text = colour.sub("", text)
    if "§" in text and _MINECRAFT_SIGN.search(text):
        text = _MINECRAFT_COLOUR.sub("", text)
    for character in _INVISIBLE + _IRC_STYLES:
        text = text.replace(character, "")
    return text


def untitled(text: str) -> str | None:
    """With the few lines blanked that stand above what looks like a page or an export, if there are such."""
    title = _TITLE.match(text)
    return "\n" * title[0].count("\n") + text[title.end() :] if title else None
