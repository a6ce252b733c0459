"""One copy of a thread into a store: finding its thread, and making the write."""

import hashlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Thread
from ingest import merging
from ingest.decode import storable
from letopis import recording
from letopis.archiving.keeping import write_of
from letopis.cast_file import under
from letopis.messages import Catalogue
from letopis.pipeline import collector_paused
from letopis.sources import Capture
from letopis.store.archive import Archive, Overtaken, Write
from letopis.store.facts import CampaignNamed
from letopis.store.thread import THREAD_ID, StoredThread

ID_LENGTH = 10
LONGEST_CAMPAIGN = 200


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the user said of the sources. What they left unsaid stays as it is in the store."""

    cast: Cast | None = None
    campaign: str | None = None  # empty takes the thread out of its campaign
    thread: str | None = None
    rules: str = "auto"  # another is put into the cast, whose other entries stay

    @classmethod
    def checked(
        cls, cast: Cast | None, campaign: str | None, thread: str | None = None, rules: str = "auto"
    ) -> "Wishes":
        if thread is not None and not THREAD_ID.fullmatch(thread):
            raise Refusal("thread-id-invalid", thread=thread)
        campaign = campaign and " ".join(storable(campaign).split())
        if campaign and len(campaign) > LONGEST_CAMPAIGN:
            raise Refusal("campaign-too-long", most=LONGEST_CAMPAIGN)
        return cls(cast, campaign, thread, rules)


@dataclass(frozen=True, slots=True)
class Imported:
    thread: str
    title: str
    is_new: bool
    is_changed: bool
    counts: Counter[str]  # of posts, by what became of them: keys of the `imported` catalogue

    def news(self, say: Catalogue) -> str:
        if self.is_new:
            return say("imported.new", count=self.counts["added"])
        counts = [say(f"imported.{kind}", count=count) for kind, count in self.counts.items() if count]
        return ", ".join(counts) or say("imported.updated" if self.is_changed else "imported.same")


@dataclass(frozen=True, slots=True)
class Prepared:
    write: Write
    imported: Imported


def import_capture(archive: Archive, capture: Capture, wishes: Wishes) -> Imported:
    while True:
        prepared = prepare(archive, capture, wishes)
        with suppress(Overtaken):
            archive.commit(prepared.write)
            return prepared.imported


def prepare(archive: Archive, capture: Capture, wishes: Wishes) -> Prepared:
    """Reads the store, and writes nothing."""
    with collector_paused():
        thread, copy = _thread_and_copy(archive, capture, wishes)
        recording.attach_cast(archive, thread, under(wishes.rules, wishes.cast or thread.cast))
        if wishes.campaign is not None and (wishes.campaign or None) != thread.campaign:
            thread.note(CampaignNamed(campaign=wishes.campaign or None))
        counts = merging.counted(recording.take_copy(archive, thread, capture, copy))
        if thread.unsaved:
            recording.read_again(thread)
        imported = Imported(thread.id, thread.title, not thread.heads, bool(thread.unsaved), counts)
        return Prepared(write_of(thread), imported)


def _thread_and_copy(archive: Archive, capture: Capture, wishes: Wishes) -> tuple[StoredThread, Thread]:
    if wishes.thread:
        thread = archive.load(wishes.thread) if archive.holds(wishes.thread) else StoredThread.opened(wishes.thread)
        return thread, capture.thread(wishes.cast or thread.cast)
    cast = wishes.cast or Cast()
    copy = capture.thread(cast)
    likely = archive.marked(merging.marks(copy))
    # Threads that share a key without being the same take the ids that follow from it, in turn.
    for thread_id in chain(likely, (_id(copy.key, number) for number in count())):
        if not archive.holds(thread_id):
            return StoredThread.opened(thread_id), copy
        thread = archive.load(thread_id)
        alike = copy if recording.reads_alike(cast, thread.cast) else capture.thread(thread.cast)
        if merging.is_same_thread(thread.record, alike):
            return thread, copy if wishes.cast else alike
    raise AssertionError("the ids never run out")


def _id(key: str, number: int) -> str:
    return hashlib.sha256(f"{key}\n{number}".encode()).hexdigest()[:ID_LENGTH]
