"""What is true of a Discord channel in whichever format it is exported."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Thread
from ingest.exports import joined_parts
from ingest.pasted.stamps import read_times
from ingest.source import Options, Source
from ingest.times import machine_time

_AVRAE = frozenset({"avrae", "261302296103747584"})
_DISCRIMINATOR = lazy(r"#\d{4}\Z")
_CLOCK = lazy(r"(\d\d?)[:.](\d\d(?::\d\d)?)(?: ?([ap])\.? ?m\.?)?(?: ч\.)?\Z", re.IGNORECASE)
MESSAGE_ID = lazy(r"[0-9]{1,20}")


def is_known_bot(options: Options, *names: str) -> bool:
    """For a format with no bot mark. `names` are the author's account name and id."""
    return is_named_bot(options, *names) or not _AVRAE.isdisjoint(_spellings(names))


def is_named_bot(options: Options, *names: str) -> bool:
    return not _spellings(names).isdisjoint(bot.casefold() for bot in options.dice_bots)


def _spellings(names: Sequence[str]) -> set[str]:
    return {spelling.casefold() for name in names for spelling in (name, _DISCRIMINATOR.sub("", name)) if spelling}


def merged(sources: Sequence[Source], parts: Sequence[Thread]) -> Thread:
    """Message ids grow with time across all channels, so a fight and its dice channel interleave too."""
    posts = {post.id: post for part in parts for post in part.posts}
    if len(parts) == 1 or not all(map(MESSAGE_ID.fullmatch, posts)):
        return replace(parts[0], posts=tuple(posts.values()), gaps=tuple(gap for part in parts for gap in part.gaps))
    earliest = min(parts, key=lambda part: min((int(post.id) for post in part.posts), default=math.inf))
    return joined_parts(sources, [replace(part, key=earliest.key) for part in parts])


def exported_times(stamps: Sequence[str]) -> list[datetime | None]:
    """Dates in ISO form, or in the locale of whoever ran the exporter."""
    local = read_times([_day_and_clock(" ".join(stamp.split())) for stamp in stamps])
    return [machine_time(stamp) or time for stamp, (time, _) in zip(stamps, local, strict=True)]


def _day_and_clock(stamp: str) -> tuple[str, str]:
    if clock := _CLOCK.search(stamp):
        return stamp[: clock.start()], f"{clock[1]}:{clock[2]}" + (f" {clock[3]}m" if clock[3] else "")
    return "", ""
