"""Fetched pages, and the copy of a thread that they make."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from httpx import URL
from msgspec.structs import replace

from domain.errors import Refusal
from domain.posts import Gap, Thread
from ingest.decode import decode
from ingest.fetch.client import Client
from ingest.fetch.failure import Failure
from ingest.fetch.walls import wall
from ingest.forums.engine import Engine
from ingest.forums.reader import engine_of
from ingest.load import Document, from_bytes
from ingest.source import Source

Read = Callable[[Sequence[Document]], Thread]
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Page:
    url: URL
    document: Document
    text: str
    thread: Thread  # what this page holds by itself

    @property
    def engine(self) -> Engine | None:
        """For a forum's HTML page."""
        return engine_of(Source(self.document.name, self.text))


class NoThread(Failure):
    """A page came, but no reader found a thread in it."""

    def __init__(self, url: URL, body: bytes, text: str) -> None:
        super().__init__((wall(url, text) or Failure("page-unknown", url)).key, url)
        self.url = url
        self.document = Document(str(url), body, str(url))
        self.text = text


@dataclass(frozen=True, slots=True)
class Site:
    """Gives a site's pages, each known by the reader that takes it."""

    client: Client
    read: Read
    encoding: str | None
    progress: Progress

    def page(self, url: URL) -> Page:
        answer = self.client.get(url)
        text = ""
        try:
            document = replace(from_bytes(answer.body, str(answer.url)), url=str(answer.url))
            text = decode(document, self.encoding)
            thread = self.read([document])
        except Refusal as refusal:
            if refusal.key.startswith(("encoding-unknown", "template-")):  # the user's slip, not the page's
                raise
            if refusal.key.endswith("-damaged"):
                raise Failure("page-dropped", answer.url) from refusal
            raise NoThread(answer.url, answer.body, text) from refusal
        if not thread.posts:
            raise NoThread(answer.url, answer.body, text)
        return Page(answer.url, document, text, thread)


@dataclass(slots=True)
class Copy:
    """A thread's pages in order. It is partial if it has gaps."""

    documents: list[Document] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    posts: dict[str, None] = field(default_factory=dict)  # their ids, in order

    def add(self, page: Page) -> None:
        self.documents.append(page.document)
        self.posts.update(dict.fromkeys(post.id for post in page.thread.posts))

    def holds(self, page: Page) -> bool:
        return all(post.id in self.posts for post in page.thread.posts)

    def miss(self, failure: Failure) -> None:
        """Pages that fail in a row are one gap."""
        after = next(reversed(self.posts), None)
        if not self.gaps or self.gaps[-1].after != after:
            self.gaps.append(Gap(after=after, reason=failure.key, values=failure.values))


def thread_from(copies: Sequence[Copy], read: Read) -> Thread:
    """With one gap for each hole: a reader may notice it too, but only the fetch knows its cause."""
    thread = read([document for copy in copies for document in copy.documents])
    places: dict[str | None, int] = {post.id: place for place, post in enumerate(thread.posts)}
    gaps = {gap.after: gap for copy in copies for gap in copy.gaps}
    if len(copies) > 1:  # another source may hold the missing page
        own = {post for copy in copies if copy.gaps for post in copy.posts}
        following = dict(zip([None, *places], places, strict=False))
        noticed = {gap.after for gap in thread.gaps}
        gaps = {after: gap for after, gap in gaps.items() if after in noticed or following.get(after) in {None, *own}}
    merged = [*gaps.values(), *(gap for gap in thread.gaps if gap.after not in gaps)]
    return replace(thread, gaps=tuple(sorted(merged, key=lambda gap: places.get(gap.after, -1))))
