"""Dates as forums write them. «Вчера 18:22» is no date: a saved page does not say when it was saved."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from domain.patterns import lazy

_MONTH_NAMES = (
    "jan янв січ", "feb фев лют", "mar мар бер", "apr апр кві", "may мая май тра", "jun июн чер",
    "jul июл лип", "aug авг сер", "sep сен вер", "oct окт жов", "nov ноя лис", "dec дек гру",
)  # fmt: skip
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|-?го)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[^\W\d]{{0,6}}\.?"
_YEAR = r"(?P<year>\d{4})"
_EITHER_ORDER = r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>\d{4}|\d\d)"
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<seconds>\d\d))?(?: ?(?P<half>[ap])\.?m\b)?"
_SHAPES = tuple(
    lazy(rf"(?<!\d){date}(?!\d)\D{{1,12}}{_CLOCK}", re.IGNORECASE)
    for date in (
        rf"{_YEAR}[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)",
        rf"{_DAY}[ -]{_MONTH},?[ -]{_YEAR}",
        rf"\b{_MONTH} {_DAY},? {_YEAR}",
        _EITHER_ORDER,
    )
)
_QUARTER_HOUR = timedelta(minutes=15)


def written_time(text: str, day_first: bool | None = None) -> datetime | None:
    """The date and time in a text, with no zone. `03-04-2024` is read only if `day_first` tells how."""
    text = " ".join(text.split())
    found = next(filter(None, (shape.search(text) for shape in _SHAPES)), None)
    if found is None:
        return None
    parts = found.groupdict()
    if "first" in parts:
        own_order = day_comes_first([text])
        day_first = day_first if own_order is None else own_order
        if day_first is None and int(parts["first"]) != int(parts["second"]):
            return None
        parts["day"], parts["month"] = found.group("first", "second") if day_first else found.group("second", "first")
    year, hour = int(parts["year"]), int(parts["hour"])
    if year < 100:
        year += 2000 if year < 90 else 1900
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "p")
    with suppress(ValueError):
        month = _MONTHS.get(parts["month"].lower()) or int(parts["month"])
        return datetime(year, month, int(parts["day"]), hour, int(parts["minute"]), int(parts["seconds"] or 0))
    return None


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """The order of day and month on a page, if one of its dates has a number above 12."""
    for found in filter(None, map(_SHAPES[-1].search, texts)):
        if max(int(found["first"]), int(found["second"])) > 12:
            return int(found["first"]) > 12
    return None


def machine_time(stamp: str) -> datetime | None:
    """ISO 8601, or Unix time in seconds or milliseconds."""
    with suppress(ValueError, OverflowError, OSError):
        if stamp.isdigit():
            return datetime.fromtimestamp(int(stamp) / (1000 if len(stamp) > 11 else 1), UTC)
        return datetime.fromisoformat(stamp)
    return None


def zone_shown(shown: datetime, exact: datetime) -> timezone | None:
    """The zone of a page's clock, from one moment as the page shows it and as its markup gives it."""
    offset = round((shown.replace(tzinfo=UTC) - exact) / _QUARTER_HOUR) * _QUARTER_HOUR
    return timezone(offset) if abs(offset) <= timedelta(hours=14) else None
