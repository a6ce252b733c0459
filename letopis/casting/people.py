"""Who is in a thread: what the cast says of each, beside what the report makes of them."""

from collections import Counter
from dataclasses import dataclass

from domain.cast import Character
from domain.events import CombatantJoined
from letopis.audited import Audit
from letopis.report import Combatant


@dataclass(frozen=True, slots=True)
class Member:
    said: Character  # by the cast
    read: Character | None = None  # the sheet with which they first joined a fight
    fighter: Combatant | None = None  # in that fight
    rules: str | None = None

    @property
    def is_overruled(self) -> bool:
        """The log gives other HP than the cast does, and from a voice that outranks it."""
        if not self.fighter:
            return False
        pairs = (self.said.hp, self.fighter.max_hp), (self.said.start_hp, self.fighter.start_hp)
        return any(said not in (None, counted) for said, counted in pairs)


@dataclass(frozen=True, slots=True)
class Author:
    name: str
    posts: int
    is_gm: bool  # by the cast
    is_bot: bool
    seems_gm: bool  # by the log
    seems_bot: bool


def members_of(audit: Audit) -> list[Member]:
    """In the order in which they first fought, and then those of the cast who never did."""
    said = {one.name: one for one in audit.reading.cast.character}
    joinings = (event for event in reversed(audit.reading.events) if isinstance(event, CombatantJoined))
    sheets = {event.actor: event.sheet for event in joinings}
    members: dict[str, Member] = {}
    for fight in audit.report.fights:
        for one in fight.combatants:
            entry = said.get(one.name) or Character(name=one.name)
            members.setdefault(one.name, Member(entry, sheets.get(one.name), one, fight.rules))
    return [*members.values(), *(Member(one) for name, one in said.items() if name not in members)]


def authors_of(audit: Audit) -> list[Author]:
    """Those who wrote most come first."""
    cast, posts = audit.reading.cast, audit.reading.thread.posts
    counts = Counter(post.author for post in posts if post.author)
    counts.update(dict.fromkeys((*cast.gm, *cast.dice_bots), 0))
    bots = {post.author for post in posts if post.by_bot}
    gms = {post.author for post in posts if post.by_gm}
    gms |= {event.actor for event in audit.reading.events if event.by_gm} - {
        one.name for fight in audit.report.fights for one in fight.combatants
    }
    return [
        Author(name, count, name in cast.gm, name in cast.dice_bots, name in gms and name not in bots, name in bots)
        for name, count in counts.most_common()
    ]
