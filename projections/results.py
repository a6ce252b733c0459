"""What a replay yields. Wording is left to the reports: a message here is a key with values."""

from msgspec import Struct

from domain.cast import RulebookId
from domain.events import Event, Life
from domain.events.history import Witness
from domain.findings import Fall, Level, Values


class Quote(Struct, frozen=True, gc=False):
    post: str
    quote: str


class Finding(Struct, frozen=True, kw_only=True):
    id: str
    rule: str
    level: Level
    actor: str
    post: str
    message: str  # a key of the findings catalogue
    values: Values  # always holds `actor`
    settled_by: str | None  # for a question: a key of the catalogue of what would settle it
    evidence: tuple[Quote, ...]
    witnesses: tuple[Witness, ...] = ()  # evidence from other copies of the thread
    ruling: int | None = None  # the number of the verdict on it
    elsewhere: Fall | None = None  # evidence from another thread


class Tally(Struct, frozen=True, kw_only=True):
    name: str
    creature: bool
    dealt: int
    taken: int
    healing_given: int
    healing_received: int
    knockouts: int
    left: bool
    first_deed: str | None  # the post of their own first
    last_deed: str | None  # the post of anyone's last
    fall: Event | None  # what left them temporarily dead


class CombatantState(Struct, frozen=True, kw_only=True):
    name: str
    hp: int | None
    start_hp: int | None
    max_hp: int | None
    temp_hp: int
    life: Life


class HpEntry(Struct, frozen=True, kw_only=True, gc=False):
    post: str
    round: int  # 0 for an opening turn
    name: str
    change: int
    hp: int | None
    cause: str  # a key of the causes catalogue: `hit`, `healing`, `harm` (from no one), `stated`, `ruled`
    source: str  # who dealt it, healed it or stated it; may be empty
    evidence: tuple[Quote, ...]
    ruling: int | None = None  # the number of the correction behind it


class ResolvedStep(Struct, frozen=True, kw_only=True, gc=False):
    post: str
    round: int
    rank: int
    actor: str
    kind: str  # a key of the deeds catalogue
    ability: str
    target: str
    reason: str  # a key of the priorities catalogue
    outcome: str  # a key of the outcomes catalogue


class NotChecked(Struct, frozen=True):
    rule: str
    reason: str  # a key of the reasons catalogue


class FightResult(Struct, frozen=True, kw_only=True):
    rules: RulebookId | None
    first_post: str
    last_post: str
    rounds: int
    initiative: tuple[str, ...]
    combatants: tuple[CombatantState, ...]
    hp_changes: tuple[HpEntry, ...]
    findings: tuple[Finding, ...]
    unread: tuple[Quote, ...]
    not_checked: tuple[NotChecked, ...]
    resolution: tuple[ResolvedStep, ...] = ()
    number: int | None = None  # in the reading
    tallies: tuple[Tally, ...] = ()  # one for each of `combatants`


class Replay(Struct, frozen=True, kw_only=True):
    fights: tuple[FightResult, ...]
    findings: tuple[Finding, ...]  # outside any fight, as is `unread`
    unread: tuple[Quote, ...]
