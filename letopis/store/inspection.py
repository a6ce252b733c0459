"""Finding damage in a store's rows, or in an export's lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from letopis.store.chain import JOURNAL, Link
from letopis.store.facts import FACTS, Committed, CopyTaken, Head, topic_of
from letopis.store.thread import unpacked

_LOOKED_INTO = (topic_of(Committed), topic_of(CopyTaken))


@dataclass(frozen=True, slots=True)
class Damage:
    kind: str  # a key of the damage catalogue
    stream: UUID | None = None
    version: int = 0
    count: int = 0
    detail: str = ""
    thread: str = ""


class Inspection:
    """Give it each stream's events in order. A head's hash is empty where its event cannot be trusted."""

    def __init__(self) -> None:
        self.events = 0
        self.sources: set[str] = set()
        self.digests: dict[str, datetime] = {}  # every digest that the store has had
        self.threads: dict[UUID, str] = {}  # whose each stream is
        self._damage: list[Damage] = []
        self._found: dict[UUID, Head] = {}
        self._hashes: dict[tuple[UUID, int], str] = {}
        self._vouched: list[tuple[UUID, Head]] = []  # every head that the journal has named
        self._needed: dict[str, UUID] = {}  # sources, each with a stream that names it

    def take_event(self, stream: UUID, version: int, link: Link | None) -> None:
        self.events += 1
        last, self._found[stream] = self._found.get(stream, Head()), Head(version)
        if version > last.version + 1:
            self._damage.append(Damage("missing", stream, version, version - last.version - 1))
        if link is None:
            self._damage.append(Damage("changed", stream, version))
        elif (link.stream, link.version) != (stream, version) or version <= last.version:
            self._damage.append(Damage("moved", stream, version))
        else:
            if version == last.version + 1 and last.hash and link.previous != last.hash:
                self._damage.append(Damage("rewritten", stream, last.version))
            self._found[stream], self._hashes[stream, version] = link.head, link.hash
            self._look_into(link)

    def take_source(self, digest: str, packed: bytes) -> bool:
        self.sources.add(digest)
        if not (is_intact := unpacked(digest, packed) is not None):
            self._damage.append(Damage("source-changed", detail=digest))
        return is_intact

    def damage(self, journal: Head) -> list[Damage]:
        """Once all is taken. `journal` is where the journal is said to end."""
        heads = [*self._vouched, (JOURNAL, journal)]
        damage = list(dict.fromkeys([*self._damage, *self._wrong_ends(dict(heads)), *self._replaced(heads)]))
        if any(one.stream == JOURNAL for one in damage):  # then it cannot vouch for what it lacks
            damage = [one for one in damage if one.kind != "added" or one.stream == JOURNAL]
        missing = sorted(self._needed.keys() - self.sources)
        damage += (Damage("source-missing", self._needed[digest], detail=digest) for digest in missing)
        return [replace(one, thread=self.threads.get(one.stream or JOURNAL, "")) for one in damage]

    def _wrong_ends(self, expected: dict[UUID, Head]) -> Iterator[Damage]:
        for stream in sorted(expected.keys() | self._found.keys()):
            found, due = self._found.get(stream, Head()), expected.get(stream, Head())
            if found.version != due.version:
                kind = "cut" if found.version < due.version else "added"
                yield Damage(kind, stream, count=abs(due.version - found.version))

    def _replaced(self, heads: list[tuple[UUID, Head]]) -> Iterator[Damage]:
        """Earlier heads count too, or a later import would hide a tail that was cut off before it."""
        for stream, head in heads:
            if self._hashes.get((stream, head.version), head.hash) != head.hash:
                yield Damage("rewritten", stream, head.version)

    def _look_into(self, link: Link) -> None:
        if link.topic in FACTS and link.topic not in _LOOKED_INTO:
            return
        match fact := link.fact():
            case Committed():
                self._vouched += fact.heads.items()
                self.threads.update(dict.fromkeys(fact.heads, fact.thread))
                self.digests[link.hash] = fact.at
            case CopyTaken():
                self._needed.update((part.digest, link.stream) for part in fact.parts)
