"""How a check says which rule it serves, what it looks at and what it takes on trust."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from domain.cast import RulebookId
from domain.events import Doubt, Event
from domain.findings import Slip

Rulebooks = Iterable[RulebookId | None]
TRY: Rulebooks = ("try",)
DND: Rulebooks = ("dnd5e",)
OPENCLOSE: Rulebooks = ("openclose",)
EVERY_RULEBOOK: Rulebooks = ("try", "openclose", "dnd5e")
ANY_SYSTEM: Rulebooks = (*EVERY_RULEBOOK, None)

Finder = Callable[[Any, Any], Iterable[Slip]]
SomeFinder = TypeVar("SomeFinder", bound=Finder)


@dataclass(slots=True)
class Rule:
    id: str
    rulebooks: tuple[RulebookId, ...] = ()


@dataclass(frozen=True, slots=True)
class Check:
    rule: str
    rulebooks: frozenset[RulebookId | None]
    on: type[Event]
    find: Finder
    hangs_on: frozenset[Doubt]  # a doubt of these kinds in the evidence makes the finding a question
    outranks: frozenset[str] = field(default_factory=frozenset)  # vaguer rules that the same act also breaks
    waivable: bool = True  # a GM's grant can make it lawful; nobody can grant a miscount or a forgery


RULES: dict[str, Rule] = {}
_CHECKS: list[Check] = []


def rule(
    rule_id: str,
    rulebooks: Rulebooks,
    *,
    on: type[Event],
    hangs_on: Iterable[Doubt] = (Doubt.ACTOR, Doubt.KIND),
    outranks: Iterable[str] = (),
    waivable: bool = True,
) -> Callable[[SomeFinder], SomeFinder]:
    """Register a check. It is called with the fight, as it stands just before each event of type `on`."""

    def register(find: SomeFinder) -> SomeFinder:
        known = RULES.setdefault(rule_id, Rule(rule_id))
        known.rulebooks = tuple(book for book in EVERY_RULEBOOK if book and book in (*known.rulebooks, *rulebooks))
        _CHECKS.append(
            Check(rule_id, frozenset(rulebooks), on, find, frozenset(hangs_on), frozenset(outranks), waivable)
        )
        return find

    return register


@cache
def _checks_by_event(rulebook: RulebookId | None) -> dict[type[Event], list[Check]]:
    checks: dict[type[Event], list[Check]] = {}
    for check in _CHECKS:
        if rulebook in check.rulebooks:
            checks.setdefault(check.on, []).append(check)
    return checks


def checks_for(rulebook: RulebookId | None, event: Event) -> Iterable[Check]:
    return _checks_by_event(rulebook).get(type(event), ())
