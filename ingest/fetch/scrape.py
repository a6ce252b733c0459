"""From any address of a thread to a copy of it. The address only suggests what to ask for; the content decides."""

from collections.abc import Sequence
from contextlib import closing
from http.cookiejar import CookieJar

from httpx import URL

from ingest.fetch import boards, discourse, forums
from ingest.fetch.addresses import address
from ingest.fetch.client import Client
from ingest.fetch.failure import Failure
from ingest.fetch.guard import Guard
from ingest.fetch.pace import Pace
from ingest.fetch.pages import Copy, NoThread, Page, Progress, Read, Site

# One for the process, so that a host is spared across threads too.
PACE = Pace()

# Another address on the same host would fare no better.
_HOPELESS = {"page-busy", "page-come-later", "page-unreachable", "page-certificate", "page-timeout", "page-private"}
_VAGUE = {"page-missing", "page-unknown"}


def fetch(
    text: str,
    *,
    read: Read,
    encoding: str | None = None,
    cookies: CookieJar | None = None,
    progress: Progress = lambda done, total: None,
    guard: Guard | None = None,
) -> Copy:
    """Refuses if the address gives no thread. Any later page that fails is a gap in the copy."""
    url = address(text)
    with closing(Client(url, PACE, cookies, guard)) as client:
        site = Site(client, read, encoding, progress)
        entry = _entry(site, url)
        if entry.thread.reader == "discourse-json":
            return discourse.copy(site, entry)
        return forums.copy(site, entry) if entry.engine else Copy([entry.document])


def _entry(site: Site, url: URL) -> Page:
    """The site's JSON if it has any, else the page itself, else the archive's copy."""
    failures: dict[URL, Failure] = {}
    guesses = [*boards.json_addresses(url), *discourse.json_addresses(url)]
    if page := _first_of(site, [*guesses, url], url, failures):
        return _first_of(site, discourse.named_in(page.url, page.text) if page.engine else [], url, failures) or page
    failure = failures[url]
    if isinstance(failure, NoThread):
        guesses = discourse.named_in(failure.url, failure.text)
    if failure.key in _VAGUE or isinstance(failure, NoThread):
        if page := _first_of(site, [*guesses, *boards.archive_addresses(url)], url, failures):
            return page
    if failure.key in _VAGUE:  # another answer may tell more
        raise next((other for other in failures.values() if other.key not in _VAGUE), failure)
    raise failure


def _first_of(site: Site, addresses: Sequence[URL], given: URL, failures: dict[URL, Failure]) -> Page | None:
    for url in addresses:
        if url in failures:
            continue
        try:
            page = site.page(url)
        except Failure as failure:
            if failure.key in _HOPELESS and url.host == given.host:
                raise
            failures[url] = failure
        else:
            # Any plain text passes for a chat log, a server's "no such file" included.
            if url == given or page.text.lstrip().startswith(("{", "[", "<")):
                return page
    return None
