from uuid import uuid4

import pytest
from eventsourcing.persistence import StoredEvent

from domain.cast import Cast
from domain.errors import Refusal
from domain.events import DamageDealt, Unread
from domain.posts import Post, Thread
from letopis.store import Archive
from letopis.store.archive import BATCH
from letopis.store.facts import FactMapper

POSTS = tuple(Post(id=str(number), author="Мира", text="…") for number in range(BATCH * 2 + 1))
THREAD = Thread(key="thread", reader="chat-log", posts=POSTS)


def test_a_thread_and_its_cast_come_back_as_recorded():
    with Archive() as archive:
        assert archive.recorded(archive.record(THREAD, Cast(gm=("Мира",)))) == (THREAD, Cast(gm=("Мира",)))


def test_a_new_reading_leaves_the_old_one_in_place():
    readings = [[Unread(fight=None, post="1", quote="…")], [DamageDealt(fight=1, post="1", quote="…", target="Мира")]]
    with Archive() as archive:
        record = archive.record(THREAD, Cast())
        ids = [archive.add_reading(record, events, "1") for events in readings]
        assert [archive.events(reading) for reading in ids] == readings


def test_an_event_from_a_newer_release_is_refused():
    with pytest.raises(Refusal, match="unknown-stored-event"):
        FactMapper().to_domain_event(StoredEvent(uuid4(), 1, "posts-recorded.v99", b"{}"))
