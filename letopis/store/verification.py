"""Whether a store is as Letopis left it."""

from dataclasses import dataclass
from datetime import datetime

from letopis.store import views
from letopis.store.archive import Archive
from letopis.store.failures import StoreFailure
from letopis.store.inspection import Damage, Inspection
from letopis.store.rows import event_rows, source_rows


@dataclass(frozen=True, slots=True)
class Verdict:
    damage: list[Damage]
    events: int = 0
    sources: int = 0
    digest: str = ""
    published_at: datetime | None = None  # when the store had the digest that was asked about


def verify(archive: Archive, published: str | None = None) -> Verdict:
    try:
        return _verdict(archive, published)
    except StoreFailure as failure:
        if failure.key not in ("store-corrupt", "store-incomplete"):
            raise
        return Verdict([Damage("unreadable", detail=str(failure.values["cause"]))])


def _verdict(archive: Archive, published: str | None) -> Verdict:
    inspection = Inspection()
    with archive.transaction() as session:
        for row in event_rows(archive, session):
            inspection.take_event(*row)
        for source in source_rows(session):
            inspection.take_source(*source)
        head = archive.head()
        damage = inspection.damage(head)
        threads = sorted({*inspection.threads.values(), *views.threads_in(session)}, key=str)
        damage += [Damage("view", thread=thread) for thread in threads if not views.are_intact(session, thread)]
    if published and published not in inspection.digests:
        damage.append(Damage("digest"))
    return Verdict(
        damage, inspection.events, len(inspection.sources), head.hash, inspection.digests.get(published or "")
    )
