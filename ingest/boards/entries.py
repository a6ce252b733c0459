"""What every imageboard format comes down to, and the thread that it makes."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from domain.posts import Gap, Post, Thread
from ingest.boards.posters import Poster
from ingest.boards.server_rolls import marked_rolls
from ingest.boards.words import own_words, under_subject
from ingest.decode import storable
from ingest.joining import START_MISSING
from ingest.rolls import find_rolls

_LONGEST_TITLE = 80


class Entry(Struct, frozen=True, kw_only=True):
    number: int
    poster: Poster
    text: str  # as shown, with reply links and greentext
    subject: str = ""
    time: datetime | None = None
    place: int | None = None  # in the thread, from 1
    server_roll: str = ""  # what the server wrote above the text


class Place(Struct, frozen=True):
    """Where a thread lives."""

    site: str
    board: str
    number: int
    link: str = ""  # to a post, less the post's number

    @property
    def key(self) -> str:
        return storable("-".join(filter(None, [self.site, self.board, str(self.number)])))


def on_dvach(board: str, number: int) -> Place:
    return Place("2ch", board, number, f"https://2ch.hk/{board}/res/{number}.html#" if board else "")


def board_thread(reader: str, place: Place, entries: Sequence[Entry], *, cut: str = "") -> Thread:
    """`cut` names the file, if it breaks off after the entries."""
    entries = sorted({entry.number: entry for entry in entries}.values(), key=lambda entry: entry.number)
    gaps = list(_skipped(entries))
    if cut:
        gaps.append(Gap(after=str(entries[-1].number), reason="file-cut", values={"name": storable(cut)}))
    # Most boards have no dice, and there a typed roll imitates nothing.
    marks_rolls = any(entry.server_roll for entry in entries)
    posts = tuple(_post(entry, place, marks_rolls) for entry in entries)
    title = storable(entries[0].subject or _first_words(posts[0].text))
    return Thread(key=place.key, reader=reader, title=title, posts=posts, gaps=tuple(gaps), marks_rolls=marks_rolls)


def _first_words(text: str) -> str:
    line = text.partition("\n")[0]
    if len(line) <= _LONGEST_TITLE:
        return line
    return line[:_LONGEST_TITLE].rsplit(" ", 1)[0].rstrip(" ,;:—-") + "…"


def _skipped(entries: Sequence[Entry]) -> Iterator[Gap]:
    """A board numbers its posts anew after a deletion, so a jump means posts that this copy lacks."""
    after, expected = None, 1
    for entry in entries:
        if entry.place and entry.place > expected:
            reason = "posts-skipped" if after else START_MISSING
            yield Gap(after=after, reason=reason, values={"count": entry.place - expected})
        after, expected = str(entry.number), (entry.place or expected) + 1


def _post(entry: Entry, place: Place, marks_rolls: bool) -> Post:
    words, answered = own_words(entry.text)
    if under_subject(entry.subject, entry.text) != entry.text:
        words = under_subject(entry.subject, words)
    text = storable(f"{entry.server_roll}\n{words}".strip())
    return Post(
        id=str(entry.number),
        author=storable(entry.poster.name),
        text=text,
        rolls=marked_rolls(text, len(entry.server_roll)) if marks_rolls else find_rolls(text),
        time=entry.time,
        account=storable(entry.poster.account),
        replies_to=tuple(number for number in answered if int(number) < entry.number),
        link=storable(f"{place.link}{entry.number}") if place.link else "",
        opener=entry.poster.opener,
    )
