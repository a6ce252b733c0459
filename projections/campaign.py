"""The threads of a campaign, added up by character."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec import Struct

from domain.events import Life
from projections.annals import Annals, Part
from projections.identities import Identities, plain


class Career(Struct, frozen=True, kw_only=True):
    """Its JSON form is public."""

    name: str
    fights: int
    damage_dealt: int
    damage_taken: int
    healing_given: int
    healing_received: int
    knockouts: int
    temporary_deaths: int
    deaths: int
    injuries: int
    parts: tuple[Part, ...]


def moment(time: datetime) -> datetime:
    """A time with no zone is set beside the others as if it were in UTC."""
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def careers(threads: Iterable[Annals], identities: Identities) -> tuple[list[Career], list[Part]]:
    """The characters by name, and the parts of the nameless creatures. Parts go by time, the undated ones last."""
    entries = sorted((entry for annals in threads for entry in annals.entries), key=lambda one: _order(one.part))
    parts: defaultdict[frozenset[str], list[Part]] = defaultdict(list)
    for entry in entries:
        if not entry.nameless:
            parts[identities.names_of(entry.part.name)].append(entry.part)
    characters = (_career(identities.usual(own[0].name), own) for own in parts.values())
    return sorted(characters, key=lambda one: plain(one.name)), [entry.part for entry in entries if entry.nameless]


def _order(part: Part) -> tuple[bool, float, str, int]:
    return not part.began, moment(part.began).timestamp() if part.began else 0, part.thread, part.fight


def _career(name: str, parts: Sequence[Part]) -> Career:
    return Career(
        name=name,
        fights=len({(part.thread, part.fight) for part in parts}),
        damage_dealt=sum(part.damage_dealt for part in parts),
        damage_taken=sum(part.damage_taken for part in parts),
        healing_given=sum(part.healing_given for part in parts),
        healing_received=sum(part.healing_received for part in parts),
        knockouts=sum(part.knockouts for part in parts),
        temporary_deaths=sum(part.life is Life.TEMPORARILY_DEAD for part in parts),
        deaths=sum(part.life is Life.DEAD for part in parts),
        injuries=sum(len(part.injuries) for part in parts),
        parts=tuple(parts),
    )
