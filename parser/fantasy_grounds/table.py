"""What the whole log tells of the table: the game, and whose characters are players'."""

import re
from collections.abc import Sequence

from domain.cast import Cast, Character, RulebookId
from domain.posts import Mode
from parser.fantasy_grounds.lines import Line, Told

_BANNER = re.compile(r"(?P<ruleset>[^\n]{1,60}?) ruleset [^\n]{0,30}for Fantasy Grounds", re.IGNORECASE)
_FIFTH_EDITION = re.compile(r"(?<![\w.])5E\b", re.IGNORECASE)
_FIFTH_EDITION_TAG = re.compile(r"\[(?:ADV\]|DIS\]|DEATH\]|PROF\b|DAMAGE EXCEEDS|SAVE\] (?:Str|Dex|Con|Int|Wis|Cha))")
_OTHER_GAMES_TAG = re.compile(r"\[(?:CONFIRM\]|CMB\]|CRITICAL THREAT\]|SAVE\] (?:Fort|Refl|Will))", re.IGNORECASE)
_NUMBERED = re.compile(r" \d+$")


class Table:
    def __init__(self, lines: Sequence[Line], cast: Cast) -> None:
        self.cast = cast
        self.rules = cast.rules or _rulebook(lines)
        self._sheets = {name.casefold(): one for one in cast.character for name in (one.name, *one.aliases)}
        self._played = {self.sheet(name).name for line in lines if (name := _players_character(line))}

    def sheet(self, name: str) -> Character:
        return self._sheets.get(name.casefold()) or Character(name=name)

    def is_creature(self, name: str) -> bool:
        if player := self.sheet(name).player:
            return player in ("GM", *self.cast.gm)
        return name not in self._played or bool(_NUMBERED.search(name))


def unnumbered(name: str) -> str:
    return _NUMBERED.sub("", name)


def _rulebook(lines: Sequence[Line]) -> RulebookId | None:
    """A launch names its rulesets. An excerpt without that is 5e only if its tags show it."""
    banners = [found["ruleset"] for line in lines if not line.post.author and (found := _BANNER.match(line.post.text))]
    if banners:
        return "dnd5e" if any(map(_FIFTH_EDITION.search, banners)) else None
    tagged = "\n".join(line.post.text for line in lines if line.told is not Told.TALK)
    return "dnd5e" if _FIFTH_EDITION_TAG.search(tagged) and not _OTHER_GAMES_TAG.search(tagged) else None


def _players_character(line: Line) -> str:
    """The tracker rolls a monster's initiative unseen, and gives it no death saves, hit dice or experience."""
    if line.post.mode is Mode.OOC:
        return line.post.author
    own = line.told in (Told.INITIATIVE, Told.DEATH_SAVE, Told.RESPITE) or "[PROF" in line.post.text
    return line.name if own else ""
