"""Times as forums and messengers show them, in Russian or English."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from ingest.chat.stamps import Stamps

_MONTHS = (
    "янв|jan", "фев|feb", "мар|mar", "апр|apr", "ма[йя]|may", "июн|jun",
    "июл|jul", "авг|aug", "сен|sep", "окт|oct", "ноя|nov", "дек|dec",
)  # fmt: skip
_MONTH = (
    rf"(?:{'|'.join(_MONTHS)})"
    r"(?:(?:ар|рал|ел|[кт]?т?я?бр|[вб]?а?р|уст|т)?[аяь]?|r?uary|ch|il|[ey]|ust|t|t?ember|ober)\b\.?"
)
_WEEKDAY = (
    r"(?:пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница|суббота|воскресенье"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?)"
)
DATE = (
    r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)"
    rf"|\d\d?(?:st|nd|rd|th)? {_MONTH}(?:,? \d{{4}})?(?: ?г\.)?|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?"
)
_DAY = rf"(?:{_WEEKDAY},? )?(?:{DATE})|сегодня|вчера|today|yesterday|{_WEEKDAY}(?= (?:в|at) )"
_CLOCK = r"[012]?\d:[0-5]\d(?::[0-5]\d)?(?: ?[ap]m\b)?"
STAMP = rf"(?:(?P<day>{_DAY})(?:,? (?:в |at |- )?(?P<clock>{_CLOCK}))?|(?P<only_clock>{_CLOCK}))"


def read_times(stamps: Sequence[tuple[str, str]]) -> list[tuple[datetime | None, int | None]]:
    """For each day and clock as written: the time if the date is whole, or else the seconds from the first midnight."""
    month_first = _is_month_first(stamps)
    clocks = Stamps()
    times: list[tuple[datetime | None, int | None]] = []
    for day, clock in stamps:
        seconds = clocks.cut(f"[{clock}]")[2] if clock else None
        time = _time(day, (seconds or 0) % 86_400, month_first)
        times.append((time, None if time else seconds))
    return times


def _is_month_first(stamps: Sequence[tuple[str, str]]) -> bool:
    """A number over 12 settles `03/04/2024`; failing that, only Americans write it beside AM and PM."""
    pairs = [
        (int(found[1]), int(found[2])) for day, _ in stamps if (found := re.search(r"\b(\d\d?)[/-](\d\d?)[/-]", day))
    ]
    if not pairs or any(first > 12 for first, _ in pairs):
        return False
    return any(second > 12 for _, second in pairs) or any(clock[-1:] in ("m", "M") for _, clock in stamps)


def _time(day: str, seconds: int, month_first: bool) -> datetime | None:
    numbers = list(map(int, re.findall(r"\d{1,9}", day)))
    named = [number for number, month in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{month})", day, re.IGNORECASE)]
    with suppress(ValueError):  # a date with no year, or one that does not exist
        date, month, year = (numbers[:1] + named + numbers[1:]) if named else numbers
        if date > 31:
            date, year = year, date
        elif month_first and not named:
            date, month = month, date
        minutes, second = divmod(seconds, 60)
        return datetime(year if year > 99 else 2000 + year, month, date, *divmod(minutes, 60), second)
    return None
