"""What each post's rolls were for, and who made them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from domain import dice
from domain.cast import Cast
from domain.posts import Mode, Post, Roll


class Purpose(Enum):
    INITIATIVE = auto()
    DEATH_SAVE = auto()
    HEALING = auto()
    ATTACK = auto()
    DAMAGE = auto()
    OTHER = auto()


_WORDS = re.compile(
    r"(?P<INITIATIVE>\binit\b|\binitiativ|\biniciativ|инициатив|\bинит\b|&\{tracker\})"
    r"|(?P<DEATH_SAVE>\bdeath[ -]sav|\(death\)|от смерти)"
    r"|(?P<HEALING>\bhealing\b|\bлечени|\bисцелени)"
    r"|(?P<DAMAGE>\bdamage\b|\bdmg\b|\bурон|\bdégâts|\bschaden|\bdaño)"
    r"|(?P<ATTACK>\battack\b|\batk\b|\bto hit\b|\bstrike:|\bатак|\bпопадани|\battaque|\bangriff|\bataque)",
    re.IGNORECASE,
)
_CHECK = re.compile(r"\b(?:check|sav(?:e|ing)|проверка|спасбросок)\b", re.IGNORECASE)
_DAMAGE_DICE = frozenset({4, 6, 8, 10, 12})


@dataclass(slots=True)
class Deed:
    """A post that holds rolls, or should."""

    post: Post
    actor: str
    creature: bool
    purposes: list[Purpose]  # of each roll
    inferred: bool = False  # its rolls have no label, and were told by their order

    def rolls(self, purpose: Purpose) -> list[Roll]:
        return [roll for roll, own in zip(self.post.rolls, self.purposes, strict=True) if own is purpose]

    @property
    def is_initiative(self) -> bool:
        return Purpose.INITIATIVE in self.purposes

    @property
    def is_hostile(self) -> bool:
        return Purpose.ATTACK in self.purposes or Purpose.DAMAGE in self.purposes

    @property
    def is_combat(self) -> bool:
        return self.is_initiative or self.is_hostile or Purpose.DEATH_SAVE in self.purposes


def deeds_of(posts: Sequence[Post], cast: Cast) -> list[Deed]:
    names = {name.casefold(): one.name for one in cast.character for name in (one.name, *one.aliases)}
    deeds = []
    for post in posts:
        if post.rolls or post.mode is Mode.ROLL:
            shown = next((roll.roller for roll in post.rolls if roll.roller), post.author)
            # Readers number a name only where several tokens share it.
            creature = post.by_gm or post.author in cast.gm or shown.startswith(f"{post.author} #")
            purposes = [_purpose(roll) if shown else Purpose.OTHER for roll in post.rolls]
            deeds.append(Deed(post, names.get(shown.casefold(), shown), creature, purposes))
    for attack, damage in pairwise(deeds):
        if attack.actor and attack.actor == damage.actor and _look_like_a_blow(attack, damage):
            attack.purposes, damage.purposes = [Purpose.ATTACK], [Purpose.DAMAGE]
            attack.inferred = damage.inferred = True
    return deeds


def _purpose(roll: Roll) -> Purpose:
    """A label names the weapon first and the kind of roll last: `Sneak Attack - Damage Roll`."""
    named = [Purpose[found.lastgroup or ""] for found in _WORDS.finditer(f"{roll.expression} {roll.label}")]
    sizes = _sizes(roll)
    if sizes and 20 not in sizes:
        named = [purpose for purpose in named if purpose in (Purpose.HEALING, Purpose.DAMAGE, Purpose.INITIATIVE)]
    if not named:
        return Purpose.OTHER
    if named[-1] is Purpose.DAMAGE and Purpose.HEALING in named:
        return Purpose.HEALING
    return Purpose.OTHER if named[-1] is Purpose.DAMAGE and _CHECK.search(roll.label) and 20 in sizes else named[-1]


def _look_like_a_blow(attack: Deed, damage: Deed) -> bool:
    """A bare d20, and right after it bare damage dice."""
    if attack.purposes != [Purpose.OTHER] or damage.purposes != [Purpose.OTHER]:
        return False
    first, second = attack.post.rolls[0], damage.post.rolls[0]
    sizes = _sizes(second)
    modified = "+" in first.expression + second.expression
    return not first.label and 20 in _sizes(first) and bool(sizes) and sizes <= _DAMAGE_DICE and modified


def _sizes(roll: Roll) -> set[int]:
    expression = dice.parse(roll.expression)
    return {term.sides for term in expression.terms} if expression else set()
