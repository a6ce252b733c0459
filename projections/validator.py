"""Slips to findings. This is the one place that decides how strongly a thing may be said."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from domain.checks import Check, checks_for
from domain.events import Event, GapMet, GrantMade, SourceLacks, Unread
from domain.events.history import Hindsight
from domain.fight import Fight
from domain.findings import Level, Slip
from projections.results import Finding, Quote

MOST_QUOTES = 8
HABIT = 3  # a slip made this often in one fight is likelier a house rule, or our own misreading
# These rest on a count of all that was read, so that one misreading sets off several. A second is already suspect.
COUNTS = frozenset({"hp-mismatch", "extra-action", "extra-bonus-action", "extra-reaction", "extra-legendary-action"})
RECENT_EVENTS = 12  # how far back a grant reaches: it answers what has just been done


@dataclass(slots=True)
class _Noted:
    check: Check
    slip: Slip
    turn: int  # of the one who slipped

    @property
    def actor(self) -> str:
        return self.slip.actor or self.slip.act.actor

    @property
    def series(self) -> tuple[str, str]:
        """Slips of one series may have one cause. Anybody's HP count hangs on everybody's blows."""
        return self.check.rule, "" if self.check.rule == "hp-mismatch" else self.actor

    def repeated(self, times: int) -> str | None:
        if self.check.waivable and times >= HABIT:
            return "habit"
        return "recount" if self.check.rule in COUNTS and times > 1 else None


@dataclass(slots=True)
class _Grant:
    event: GrantMade
    turn: int  # of its subject


class Validator:
    """Watches one fight. `places` gives each event's position in the reading, by the event's identity."""

    def __init__(self, fight: Fight, places: Mapping[int, int], standing: Collection[GrantMade]) -> None:
        self._fight = fight
        self._places = places
        self._noted: dict[tuple[int, str], _Noted] = {}
        self._grants = [_Grant(grant, 0) for grant in standing]
        self._murk: list[Event] = []
        self._unchecked: set[str] = set()

    def look_at(self, event: Event) -> None:
        fight = self._fight
        for check in checks_for(fight.began.rules, event):
            for slip in () if check.rule in self._unchecked else check.find(fight, event):
                slip.grounds = list(slip.grounds)
                # The author of a vanished post may not be in the fight at all.
                turn = 0 if isinstance(event, Hindsight) else fight.turn_count(slip.actor or slip.act.actor)
                noted = _Noted(check, slip, turn)
                self._noted[id(slip.act), check.rule] = noted
        if isinstance(event, GrantMade):
            self._grants.append(_Grant(event, fight.turn_count(event.subject)))
        elif isinstance(event, Unread | GapMet):
            self._murk.append(event)
        elif isinstance(event, SourceLacks):
            self._unchecked.update(event.rules)

    def findings(self, disabled: Collection[str], post_keys: Mapping[str, str]) -> list[Finding]:
        outranked = {(act, rule) for (act, _), noted in self._noted.items() for rule in noted.check.outranks}
        kept = [noted for key, noted in self._noted.items() if key not in outranked and key[1] not in disabled]
        findings, seen = [], Counter[str]()
        series = Counter(noted.series for noted in kept)
        for noted in sorted(kept, key=lambda noted: self._place(noted.slip.act)):
            grants = [grant.event for grant in self._grants if self._covers(grant, noted)]
            if all(grant.doubts for grant in grants):
                post = noted.slip.post or noted.slip.act.post
                subject = f"{noted.check.rule}\n{post_keys.get(post, post)}\n{noted.actor}"
                seen[subject] += 1
                name = hashlib.sha256(f"{subject}\n{seen[subject]}".encode()).hexdigest()[:10]
                doubt = "gm-call" if grants else self._doubt(noted) or noted.repeated(series[noted.series])
                findings.append(self._finding(name, post, noted, doubt))
        return findings

    def _covers(self, grant: _Grant, noted: _Noted) -> bool:
        event = grant.event
        if event.subject not in ("", noted.actor):
            return False
        if noted.check.rule not in event.waives and (event.waives or not noted.check.waivable):
            return False
        since = self._place(noted.slip.act) - self._place(event)
        if since < 0:
            return -since <= RECENT_EVENTS
        return event.lasting or (noted.turn <= grant.turn + 1 if event.subject else since <= RECENT_EVENTS)

    def _doubt(self, noted: _Noted) -> str | None:
        """What stands between the evidence and a proof."""
        slip = noted.slip
        if slip.unless:
            return slip.unless
        evidence = (slip.act, *slip.grounds)
        if any(noted.check.hangs_on.intersection(event.doubts) for event in evidence):
            return "reading"
        places = [self._place(event) for event in evidence]
        first_after = bisect_right(self._murk, min(places), key=self._place)
        for murk in self._murk[first_after : first_after + 1]:
            if self._place(murk) < max(places):
                return "unread" if isinstance(murk, Unread) else "gap"
        return None

    def _finding(self, name: str, post: str, noted: _Noted, doubt: str | None) -> Finding:
        slip, rule = noted.slip, noted.check.rule
        evidence = sorted((*slip.grounds[-MOST_QUOTES:], slip.act), key=self._place)
        doubt = None if slip.level is Level.NOTE else doubt
        return Finding(
            id=name,
            rule=rule,
            level=Level.QUESTION if doubt else slip.level,
            actor=noted.actor,
            post=post,
            message=f"{rule}-{slip.variant}" if slip.variant else rule,
            values={**slip.values, "actor": noted.actor},
            settled_by=doubt,
            evidence=tuple(dict.fromkeys(Quote(event.post, event.quote) for event in evidence if event.quote)),
            witnesses=slip.act.witnesses if isinstance(slip.act, Hindsight) else (),
            elsewhere=slip.elsewhere,
        )

    def _place(self, event: Event) -> int:
        return self._places[id(event)]
