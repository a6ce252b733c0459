"""What one entry tells. A tag counts only on real dice, and a result only in a line that nobody spoke."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from domain.posts import Mode, Post


class Told(Enum):
    ROUND = auto()
    TURN = auto()
    INITIATIVE = auto()
    ATTACK_ROLL = auto()
    DAMAGE_ROLL = auto()
    HEALING_ROLL = auto()
    DEATH_SAVE = auto()
    OTHER_ROLL = auto()
    ATTACK = auto()
    DAMAGE = auto()
    HEALING = auto()
    TEMP_HP = auto()
    STABLE = auto()
    RESPITE = auto()  # a rest, or experience handed out
    STRANGE = auto()
    TALK = auto()


@dataclass(frozen=True, slots=True)
class Line:
    post: Post
    told: Told
    name: str = ""  # who rolls, or whom a result concerns
    number: int = 0  # a total, an amount, or a round
    title: str = ""  # the weapon or spell

    def has(self, tag: str) -> bool:
        return f"[{tag}]" in self.post.text

    @property
    def status(self) -> str:
        """The tracker's word for the subject's health, which it gives only when that word changes."""
        found = _STATUS.search(self.post.text)
        return found[1].lower() if found else ""

    @property
    def overflow(self) -> int | None:
        found = _OVERFLOW.search(self.post.text)
        return int(found[1]) if found else None


_ROLLS = {
    "INIT": Told.INITIATIVE,
    "ATTACK": Told.ATTACK_ROLL,
    "DAMAGE": Told.DAMAGE_ROLL,
    "HEAL": Told.HEALING_ROLL,
    "DEATH": Told.DEATH_SAVE,
}
_RESULTS = {
    "attack": Told.ATTACK,
    "damage": Told.DAMAGE,
    "heal": Told.HEALING,
    "fast healing": Told.HEALING,
    "regeneration": Told.HEALING,
    "temporary hit points": Told.TEMP_HP,
    "recovery": Told.RESPITE,  # hit dice are spent in a rest
}

_ROLL = re.compile(r"(?:\[(?:TOWER|GM)\] )*\[(?P<tag>[A-Z]+)\b[^\[\]]{0,20}\](?P<title>[^\[]*)")
# `Damage [7] -> [to Rat]`, and since 2022 `[Damage #2 (M)] Rapier [7] -> [to Rat]`.
_RESULT = re.compile(
    rf"(?:\[GM\] )?\[?(?P<word>{'|'.join(_RESULTS)})(?: ?(?:#\d+|\(\w\))){{0,2}}\]?(?P<title>[^\[\]]{{0,120}})"
    r"\[(?P<number>-?\d{1,5})(?: \([^\[\]()]{1,20}\))?\](?: ?\[[^\[\]]{1,40}\]){0,3} ?-> ?"
    r"\[(?:at|to) (?P<name>[^\[\]]{1,80})\]",
    re.IGNORECASE | re.ASCII,
)
_AIMED = re.compile(r"-> ?\[(?:at|to) |^\[?(?:attack|damage|heal)\b.{0,160}->|^\[(?:TURN|ROUND)\b", re.IGNORECASE)
_EFFECT = re.compile(r"(?:\[GM\] )?\[?Effect\b", re.IGNORECASE)
_STABLE = re.compile(r"\['Stable'\] ?-> ?\[to (?P<name>[^\[\]]{1,80})\]")
_ROUND = re.compile(r"\[ROUND (?P<number>\d{1,4})\]")
_TURN = re.compile(r"\[TURN\] (?P<name>[^\[\n]{1,80})")
_EXPERIENCE = re.compile(r"\[\d{1,7} XP\] -> (?P<name>.{1,80})")
_REST = re.compile(r"(?:Party taking|Taking) (?:an? )?(?:short|long|extended|overnight) rest\.")
_STATUS = re.compile(r"\[STATUS: ([a-z]+)", re.IGNORECASE)
_OVERFLOW = re.compile(r"\[DAMAGE EXCEEDS HIT POINTS BY (\d{1,5})\]")


def line_of(post: Post) -> Line:
    if post.mode is Mode.ROLL:
        return _roll(post)
    if _REST.fullmatch(post.text):
        return Line(post, Told.RESPITE)
    return Line(post, Told.TALK) if post.author else _notice(post)


def _roll(post: Post) -> Line:
    found = _ROLL.match(post.text)
    told = _ROLLS.get(found["tag"], Told.OTHER_ROLL) if found else Told.OTHER_ROLL
    if found is None or told is Told.OTHER_ROLL:
        return Line(post, told, post.author)
    if not post.author or not post.rolls or post.rolls[0].total is None:
        return Line(post, Told.STRANGE)
    return Line(post, told, post.author, post.rolls[0].total, found["title"].strip())


def _notice(post: Post) -> Line:
    text = post.text
    if found := _TURN.match(text):
        return Line(post, Told.TURN, found["name"].strip())
    if found := _ROUND.match(text):
        return Line(post, Told.ROUND, number=int(found["number"]))
    if found := _RESULT.match(text):
        told = _RESULTS[found["word"].casefold()]
        return Line(post, told, found["name"].strip(), int(found["number"]), found["title"].strip())
    if found := _EXPERIENCE.fullmatch(text):
        return Line(post, Told.RESPITE, found["name"])
    if _EFFECT.match(text):
        found = _STABLE.search(text)
        return Line(post, Told.STABLE, found["name"].strip()) if found else Line(post, Told.TALK)
    return Line(post, Told.STRANGE if _AIMED.search(text) else Told.TALK)
