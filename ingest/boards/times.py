"""The times that imageboards show."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo

from domain.patterns import lazy

MOSCOW = timezone(timedelta(hours=3))
SHOWN_TIME = r"\d{2,4}[/.-]\d\d[/.-]\d{2,4} ?(?:\(?[^\W\d]{2,3}\)? ?)?\d\d:\d\d(?::\d\d)?"

_SHOWN_TIME = lazy(SHOWN_TIME)
_ENGLISH_WEEKDAY = lazy(r"\([A-Za-z]{3}\)")


def shown_time(text: str) -> datetime | None:
    """2ch writes the day first, in Moscow time; 4chan and vichan write the month first, in a zone they do not name."""
    found = _SHOWN_TIME.search(" ".join(text.split()))
    if not found:
        return None
    day, month, year, hour, minute, *second = map(int, re.findall(r"\d+", found[0]))
    english = bool(_ENGLISH_WEEKDAY.search(found[0]))
    if day > 31:
        day, year = year, day
    elif english:
        day, month = month, day
    with suppress(ValueError):
        time = datetime(year if year > 99 else 2000 + year, month, day, hour, minute, sum(second))
        return time if english else time.replace(tzinfo=MOSCOW)
    return None


def unix_time(seconds: int | None, zone: tzinfo) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds, zone) if seconds else None
    return None
