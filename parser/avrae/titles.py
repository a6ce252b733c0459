"""An embed's title: who does what. A player may reword it freely, so only its opening name can be relied on."""

import re
from collections.abc import Collection

LONGEST = 256
_STANDARD = re.compile(
    r"(?P<actor>.{1,100}?) (?P<verb>attacks with|casts|uses|makes|already rolled) (?:an? |their )?(?P<what>.+)[!.]"
)
_WORD_END = re.compile(r"(?<=\S)(?!\w)")


def opening_name(text: str, names: Collection[str]) -> str:
    openings = (text[: end.start()] for end in _WORD_END.finditer(text[:101]))
    return max((opening for opening in openings if opening in names), key=len, default="")


def is_title(text: str, names: Collection[str]) -> bool:
    if len(text) > LONGEST or text.startswith(("* ", "# ", "> ", "- ", "!")):
        return False
    standard = _STANDARD.fullmatch(text)
    if text.endswith("!"):
        return bool(standard or opening_name(text, names))
    return bool(standard and standard["verb"] == "attacks with" and standard["actor"] in names)


def parts_of(title: str, names: Collection[str]) -> tuple[str, str, str]:
    """The actor, the bot's own verb if it was kept, and the weapon, spell or feature."""
    name, standard = opening_name(title, names), _STANDARD.fullmatch(title)
    if standard:
        return name or standard["actor"], standard["verb"], standard["what"]
    return name, "", title[len(name) :].strip(" !.")
