"""Forums: every page of a thread, from any one of them."""

from httpx import URL

from ingest.fetch.failure import Failure
from ingest.fetch.pager import Pager, address_of, pager_of
from ingest.fetch.pages import Copy, Page, Site
from ingest.fetch.walk import MAX_PAGES, Walk


def copy(site: Site, entry: Page) -> Copy:
    walk = Walk(site, entry)
    pager = _pager(entry)
    is_first = 1 not in pager.numbered and 2 in pager.numbered and not pager.previous
    if first := (entry.url if is_first else address_of(1, pager.numbered)):
        _go_forward(site, walk, first, dict(pager.numbered))
    else:
        _go_forward(site, walk, _go_back(walk, entry), None)
    if not walk.copy.holds(entry):  # the walk broke off before it came this far
        walk.copy.add(entry)
        if pager.next and walk.last_failure:
            walk.copy.miss(walk.last_failure)
    return walk.copy


def _go_back(walk: Walk, page: Page) -> URL:
    """The earliest page that "previous" links lead to."""
    passed = {page.url}
    while (url := _pager(page).previous) and url not in passed and len(passed) < MAX_PAGES:
        earlier = walk.look(url)
        if isinstance(earlier, Failure):
            walk.copy.miss(earlier)
            break
        passed |= {url, earlier.url}
        page = earlier
    return page.url


def _go_forward(site: Site, walk: Walk, first: URL, numbered: dict[int, URL] | None) -> None:
    """With numbered pages the walk can step over one that fails. With only "next" links it ends there."""
    url: URL | None = first
    number = 1
    while url and not walk.is_over:
        site.progress(number - 1, max([number, *(numbered or ())]))
        page = walk.take(url)
        pager = _pager(page) if page else Pager({}, None, None)
        number += 1
        url = pager.next
        if numbered is not None:
            numbered |= pager.numbered
            url = numbered.get(number) or url or (address_of(number, numbered) if number < max(numbered) else None)


def _pager(page: Page) -> Pager:
    assert page.engine  # a page of another kind does not belong to the thread
    return pager_of(page.url, page.text, page.engine)
