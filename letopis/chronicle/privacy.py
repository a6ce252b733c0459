"""What a site must not give away, beyond what any shared report leaves out."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import PureWindowsPath

from msgspec.structs import replace

from domain.posts import Gap, Post
from letopis.pipeline import Reading
from letopis.sharing import without_addresses
from letopis.sources import without_credentials
from letopis.store.thread import StoredThread
from projections.annals import Annals, Entry, Wound

# Forums put a visitor's session into their addresses, and whoever has it is logged in as that visitor.
_SESSION = re.compile(
    r"(?<=[?&])(?:s|sid|\w{0,20}(?:sess(?:ion)?_?(?:id)?|token|key|password)|auth)=[^&#]*&?", re.IGNORECASE
)
_EXTENSION = re.compile(r"(?<=.)\.[a-z]{2,5}$", re.IGNORECASE)


def public_address(url: str) -> str:
    """Without a password or a session."""
    return re.sub(r"[?&](?=#|$)", "", _SESSION.sub("", without_credentials(url)))


def public_title(stored: StoredThread) -> str:
    """A thread with no title is called by its file's name, or by the end of its address."""
    is_a_file = any(PureWindowsPath(part.name).name == stored.title for copy in stored.copies for part in copy.parts)
    return _EXTENSION.sub("", public_address(stored.title)) if is_a_file else stored.title


def secret_posts(reading: Reading) -> set[str]:
    return {post.id for post in reading.thread.posts if post.secret}


def publishable(readings: Sequence[Reading], with_secrets: bool) -> Iterator[Reading]:
    """A gap may name a file by its path, a link may hold a session, and a finding may quote another thread."""
    secrets = {one.stored.id: secret_posts(one) for one in readings}
    for reading in readings:
        posts, gaps = tuple(map(_post, reading.thread.posts)), tuple(map(_gap, reading.thread.gaps))
        neighbours = reading.neighbours
        if neighbours and not with_secrets:
            annals = [without_secrets(one, secrets[one.thread]) for one in neighbours.annals if one.thread in secrets]
            neighbours = dataclasses.replace(neighbours, annals=annals)
        thread = replace(reading.thread, posts=posts, gaps=gaps)
        yield dataclasses.replace(reading, thread=thread, neighbours=neighbours)


def without_secrets(annals: Annals, secret: Collection[str]) -> Annals:
    """A death may be quoted from a whisper. No injury is ever read from one."""

    def entry(one: Entry) -> Entry:
        injuries = tuple(map(_wound, one.part.injuries))
        death = replace(one.death, author="", quote="") if one.death and one.death.post in secret else one.death
        return replace(one, part=replace(one.part, injuries=injuries), death=death)

    return replace(annals, entries=tuple(map(entry, annals.entries)))


def _wound(wound: Wound) -> Wound:
    return replace(wound, author=without_addresses(wound.author), quote=without_addresses(wound.quote))


def _post(post: Post) -> Post:
    return replace(post, link=public_address(post.link)) if post.link else post


def _gap(gap: Gap) -> Gap:
    return replace(gap, values={key: _gap_value(key, value) for key, value in gap.values.items()})


def _gap_value(key: str, value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    if value.startswith(("http://", "https://")):
        return public_address(value)
    return PureWindowsPath(value).name if key == "name" else value  # a Windows path takes either slash
