"""Learns from a text how its posts are headed: what stands around the time, and on which line the name is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from domain.patterns import lazy
from ingest.chat.names import is_nickname, may_open_name
from ingest.chat.words import HEADINGS
from ingest.pasted.furniture import EDIT_NOTE, QUOTE_OPENING, RANK, is_furniture, is_profile_line
from ingest.pasted.stamps import STAMP

_LEAD = (
    r"#\d{1,6}|(?P<above_name>поделиться|share)\d{0,6}?|(?:непрочитанное )?сообщение|(?:unread )?post(?:ed)?(?: by)?"
    r"|by|автор:?|от:|(?:отправлено|опубликовано|добавлено|написано|posted|дата):?"
)
_HEADER = lazy(
    rf"(?:(?P<lead>{_LEAD})(?: |(?=\d)))?"
    rf"(?:(?!\d+[./-]\d)(?P<name>[^\[:»]{{1,48}}?)(?P<joint>,? ?[\[(]|,? [—–»•·|-] |,? ))??{STAMP}"
    r"[\])]?:?(?P<edited> \(?(?:ред\.|изменено|edited)\)?)?(?: (?:\||Post )?[#№] ?\d{1,6}(?: of \d{1,6})?)?",
    re.IGNORECASE,
)
_ENDS_LIKE_A_HEADER = lazy(r"(?:\d(?: ?[ap]m| ?г\.)?[\])]?:?|(?:ред\.|edited|изменено)\)?)\Z", re.I)
_NAME = lazy(r"(?=.*[^\W\d_])[^\s:>/*—–-][^\s:!?,]{0,31}(?: [^\s:!?,]{1,32}){0,4}(?<![^\W\d]{2}[.…])")
_AUTHOR_LABEL = lazy(r"^(?:Автор|Author): ?")
_LONGEST_HEADER = 120
_PROFILE_LINES = 24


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
    for index, (above, line) in enumerate(pairwise(["", *lines])):
        if (found := _stamped(line)) and not (is_profile_line(above, line) or above.endswith("↑")):
            shape = (re.sub(r"\d", "", found["lead"] or "").lower(), found["joint"] or "")
            shapes.setdefault(shape, {})[index] = found
    readings = [
        _named_in_line(stamped) if joint else _named_nearby(lines, stamped) for (_, joint), stamped in shapes.items()
    ]
    return max(readings, key=len, default=[])


def _stamped(line: str) -> re.Match[str] | None:
    if len(line) > _LONGEST_HEADER or line.startswith("[") or not _ENDS_LIKE_A_HEADER.search(line[-12:]):
        return None
    found = _HEADER.fullmatch(line)
    if not found or EDIT_NOTE.match(line) or QUOTE_OPENING.match(line):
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
        headers, nameless = [], []
        for index, found in stamped.items():
            place = _neighbour(lines, index, step)
            if place is not None and _is_name(name := _AUTHOR_LABEL.sub("", lines[place])):
                headers.append(_header(found, name, min(index, place), max(index, place)))
            else:  # still a new post, which must not pass for the previous author's
                nameless.append(_header(found, "", index, index))
        if step < 0:
            headers = _above_titles(lines, headers)
        if 5 * len(headers) >= 4 * len(stamped) and len({header.name for header in headers}) > 1:
            return sorted(headers + nameless, key=lambda header: header.first)
    return []


def _neighbour(lines: Sequence[str], index: int, step: int) -> int | None:
    """The nearest line that is not furniture, or else a rank, which some players have for a name."""
    rank = None
    for place in range(index + step, max(-1, min(len(lines), index + _PROFILE_LINES * step)), step):
        line = lines[place]
        if RANK.fullmatch(line):
            rank = place
        elif not (is_furniture(line) or is_profile_line(lines[place - 1] if place else "", line)):
            return place if rank is None or _is_name(line) else rank
    return rank


def _above_titles(lines: Sequence[str], headers: list[Header]) -> list[Header]:
    """A title of a forum's own may stand under a name. It always follows that name, as no post's last line would."""
    above = [lines[header.first - 1] if header.first else "" for header in headers]
    uses = Counter(above)
    followers = Counter(name for name, _ in set(zip(above, (header.name for header in headers), strict=True)))
    return [
        replace(header, first=header.first - 1, name=name)
        if header.last - header.first > 2
        and uses[name] > followers[name] == 1
        and _is_name(name)
        and not is_furniture(name)
        else header
        for header, name in zip(headers, above, strict=True)
    ]
