"""Taking a thread's pages one after another, and knowing when to stop."""

from httpx import URL

from domain.errors import Refusal
from ingest.fetch.failure import Failure
from ingest.fetch.pages import Copy, Page, Site

MAX_PAGES = 1000
MAX_MEGABYTES = 512
FAILURES_IN_A_ROW = 3
# The site has said no, or enough has been asked of it.
_FINAL = {"page-anti-bot", "page-busy", "page-come-later", "page-limit"}


class Walk:
    def __init__(self, site: Site, entry: Page) -> None:
        self.copy = Copy()
        self.is_over = False
        self.last_failure: Failure | None = None
        self._site = site
        self._entry = entry
        self._known: dict[URL, Page | Failure] = {entry.url: entry}
        self._failures = 0

    def look(self, url: URL) -> Page | Failure:
        """Each address is asked for once."""
        if url not in self._known:
            try:
                page = self._site.page(url)
                self._known[url] = page if self._belongs(page) else Failure("page-unknown", url)
            except Failure as failure:
                self._known[url] = failure
        return self._known[url]

    def take(self, url: URL) -> Page | None:
        """Add the page to the copy, or a gap in its place."""
        page = (
            self.look(url) if self.has_room() else Failure("page-limit", url, pages=MAX_PAGES, megabytes=MAX_MEGABYTES)
        )
        if isinstance(page, Page) and not self.copy.holds(page):
            self._failures = 0
            self.copy.add(page)
            return page
        failure = page if isinstance(page, Failure) else Failure("page-loop", url)
        self.copy.miss(failure)
        self.last_failure = failure
        self._failures += 1
        self.is_over = failure.key in _FINAL or self._failures >= FAILURES_IN_A_ROW
        return None

    def has_room(self) -> bool:
        documents = self.copy.documents
        return len(documents) < MAX_PAGES and sum(len(document.data) for document in documents) < MAX_MEGABYTES << 20

    def _belongs(self, page: Page) -> bool:
        """The readers judge that: they refuse to join the pages of two threads."""
        if (page.thread.reader, page.thread.key) != (self._entry.thread.reader, self._entry.thread.key):
            try:
                self._site.read([self._entry.document, page.document])
            except Refusal:
                return False
        return True
