"""Learns from a text how its posts are headed: what stands around the time, and on which line the name is."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from ingest.chat.names import is_nickname, may_open_name
from ingest.chat.words import HEADINGS
from ingest.pasted.furniture import EDIT_NOTE, PROFILE_FIELD, QUOTE_OPENING, RANK
from ingest.pasted.stamps import STAMP

_LEAD = (
    r"#\d{1,6}|(?P<above_name>поделиться|share)\d{0,6}?|(?:непрочитанное )?сообщение|(?:unread )?post(?:ed)?(?: by)?"
    r"|by|автор:?|от:|(?:отправлено|опубликовано|добавлено|написано|posted|дата):?"
)
_HEADER = re.compile(
    rf"(?:(?P<lead>{_LEAD})(?: |(?=\d)))?(?:(?P<name>[^\[:»]{{1,48}}?)(?P<joint>,? ?[\[(]|,? [—–»•·|-] |,? ))??{STAMP}"
    r"[\])]?:?(?P<edited> \(?(?:ред\.|изменено|edited)\)?)?(?: \|?(?:#|№) ?\d{1,6})?",
    re.IGNORECASE,
)
_ENDS_LIKE_A_HEADER = re.compile(
    r"(?:\d(?: ?[ap]m| ?г\.)?[\])]?:?| [^\W\d]{3,8}\.?|ред\.\)?|(?:edited|изменено)\))\Z", re.I
)
_NAME = re.compile(r"(?=.*[^\W\d_])[^\s:>/*—–-][^\s:!?,]{0,31}(?: [^\s:!?,]{1,32}){0,4}(?<![^\W\d]{2}[.…])")
_AUTHOR_LABEL = re.compile(r"^(?:Автор|Author): ?")
_LONGEST_HEADER = 120


class Header(Struct, frozen=True, kw_only=True):
    first: int  # the indexes of its lines
    last: int
    name: str
    day: str
    clock: str
    edited: bool


def find_headers(lines: Sequence[str]) -> list[Header]:
    """The headers of the commonest shape that comes with names."""
    shapes: dict[tuple[str, str], dict[int, re.Match[str]]] = {}
    for index, line in enumerate(lines):
        if found := _stamped(line):
            shape = (re.sub(r"\d", "", found["lead"] or "").lower(), found["joint"] or "")
            shapes.setdefault(shape, {})[index] = found
    readings = [
        _named_in_line(stamped) if joint else _named_nearby(lines, stamped) for (_, joint), stamped in shapes.items()
    ]
    return max(readings, key=len, default=[])


def _stamped(line: str) -> re.Match[str] | None:
    if len(line) > _LONGEST_HEADER or not _ENDS_LIKE_A_HEADER.search(line):
        return None
    found = _HEADER.fullmatch(line)
    if not found or PROFILE_FIELD.match(line) or EDIT_NOTE.match(line) or QUOTE_OPENING.match(line):
        return None
    # With no clock and no year, `12 марта` is a chat's date line.
    return found if found["clock"] or found["only_clock"] or len(re.findall(r"\d+", found["day"])) > 1 else None


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text.lower() not in HEADINGS


def _header(found: re.Match[str], name: str, first: int, last: int) -> Header:
    clock = found["clock"] or found["only_clock"] or ""
    return Header(first=first, last=last, name=name, day=found["day"] or "", clock=clock, edited=bool(found["edited"]))


def _named_in_line(stamped: dict[int, re.Match[str]]) -> list[Header]:
    uses = Counter(found["name"] for found in stamped.values())
    return [
        _header(found, name, index, index)
        for index, found in stamped.items()
        if _is_name(name := found["name"]) and (found["lead"] or found["joint"] != " " or _stands_alone(name, uses))
    ]


def _stands_alone(name: str, uses: Counter[str]) -> bool:
    """With only a space before the time, `Жду до 18:00` has a header's shape."""
    words = name.split()
    if any(word.islower() and not is_nickname(word) for word in words[1:]):
        return uses[name] > 1 and may_open_name(words[-1])
    return uses[name] > 1 or not words[0].isalpha() or may_open_name(words[0])


def _named_nearby(lines: Sequence[str], stamped: dict[int, re.Match[str]]) -> list[Header]:
    """The time has a line to itself. The names are on whichever side of it nearly always has one."""
    steps = (1,) if any(found["above_name"] for found in stamped.values()) else (-1, 1)
    for step in steps:
        headers = []
        for index, found in stamped.items():
            place = _neighbour(lines, index, step)
            if place is not None and _is_name(name := _AUTHOR_LABEL.sub("", lines[place])):
                headers.append(_header(found, name, min(index, place), max(index, place)))
        if 5 * len(headers) >= 4 * len(stamped) and len({header.name for header in headers}) > 1:
            return headers
    return []


def _neighbour(lines: Sequence[str], index: int, step: int) -> int | None:
    """The nearest line that is no part of a profile, or else a rank, which some players have for a name."""
    rank = None
    for place in range(index + step, index + 24 * step, step):
        if not 0 <= place < len(lines):
            break
        line = lines[place]
        if RANK.fullmatch(line):
            rank = place
        elif line and not PROFILE_FIELD.match(line):
            return place if rank is None or _is_name(line) else rank
    return rank
