"""When the next request may be sent."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from threading import Lock

import httpx

SECONDS_BETWEEN_REQUESTS = 1.0


@dataclass
class Pace:
    """Keeps the requests to each host apart, however many fetches share it."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
    _turns: dict[str, float] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def wait_for(self, host: str) -> None:
        with self._lock:
            now = self.now()
            turn = max(now, self._turns.get(host, now))
            self._turns[host] = turn + SECONDS_BETWEEN_REQUESTS
        self.sleep(turn - now)

    def hold_off(self, host: str, seconds: float) -> None:
        with self._lock:
            self._turns[host] = max(self.now() + seconds, self._turns.get(host, 0))


def retry_after(headers: httpx.Headers) -> float:
    """The seconds that a site asks to be left alone. A date is taken by the site's clock, as ours may be wrong."""
    asked = headers.get("retry-after", "").strip()
    if asked.isdecimal():
        return float(asked[:9])
    until = _date(asked)
    return (until - (_date(headers.get("date", "")) or datetime.now(UTC))).total_seconds() if until else 0


def _date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
