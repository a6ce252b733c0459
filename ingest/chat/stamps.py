"""The time stamps of a line log."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

_DAY = 86_400
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{2,4})?|\d\d?[ /-]?[^\W\d]{3,8}\.?[ /-]?\d{4}"
_STAMP = (
    rf"(?=\d)(?:(?!\d\d?:)(?P<date>{_DATE})[\]\[,T |–—-]{{1,4}})?"
    r"(?P<hour>[012]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d{1,6})?Z?)?(?: ?(?P<half>[AaPp])[Mm]\b)?"
)
_LEADING = re.compile(rf"(?:L |[\[(<])?{_STAMP}(?:[\])>]:?|:?(?=\s)(?: [|–—-](?= ))?)\s*+")
_INNER = re.compile(rf" ?[\[(]{_STAMP}[\])]")
_TRAILING = re.compile(rf" [\[(]?{_STAMP}[\])]?\Z")


class Stamps:
    """Cuts the stamps off the lines of one log, in order, and counts the midnights between them."""

    def __init__(self) -> None:
        self._days = 0
        self._last = 0
        self._placement = _LEADING

    def learn_placement(self, lines: Sequence[str]) -> None:
        """A time that does not open the line is a stamp only where most lines have one."""
        self._placement = _LEADING
        for placement in (_LEADING, _INNER, _TRAILING):
            if 2 * sum(1 for line in lines if _find(placement, line)) > len(lines):
                self._placement = placement
                return

    def cut(self, line: str) -> tuple[str, datetime | None, int | None]:
        """The line without its stamp, then its time if it has a date, or else its clock."""
        stamp = _LEADING.match(line) if self._placement is _LEADING else _find(self._placement, line)
        if stamp is None:
            return line, None, None
        day, hour, minute, second, half = stamp.groups()
        hours = int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)
        seconds = hours * 3600 + int(minute) * 60 + int(second or 0)
        start, end = stamp.span()
        line = line[:start] + line[end:] if start else line[end:]
        if day and (midnight := _midnight(day)):
            return line, midnight + timedelta(seconds=seconds), None
        # Lines a little out of order are not a new day.
        if seconds < self._last - 3600:
            self._days += 1
        self._last = seconds
        return line, None, self._days * _DAY + seconds


def _find(placement: re.Pattern[str], line: str) -> re.Match[str] | None:
    if placement is _LEADING:
        return placement.match(line)
    return placement.search(line, 0, 72) if placement is _INNER else placement.search(line, max(0, len(line) - 36))


@lru_cache(maxsize=256)
def _midnight(written: str) -> datetime | None:
    parts = re.findall(r"\d+|[^\W\d]+", written)
    if len(parts) < 3:
        return None
    with suppress(ValueError):
        first, last = int(parts[0]), int(parts[2])
        month = int(parts[1]) if parts[1].isdigit() else _MONTHS.index(parts[1][:3].lower()) + 1
        year, day = (first, last) if len(parts[0]) == 4 else (last if last > 99 else 2000 + last, first)
        if month > 12:
            month, day = day, month
        if date(year, month, day) < date.max:
            return datetime(year, month, day)
    return None
