"""A thread's archive: every post that any copy held, cut into pages."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from domain.posts import Post
from domain.record import Kept
from letopis.audited import Audit
from letopis.chronicle import names
from letopis.formats.document import safe_url
from letopis.post_history import Copy, PostHistory, Sighting, copies_of, histories
from letopis.sharing import Veil
from letopis.store.thread import StoredThread
from letopis.traces import public_address

POSTS_ON_A_PAGE = 200
LETTERS_ON_A_PAGE = 200_000

PageLinks = list[tuple[int, str] | None]


@dataclass(frozen=True, slots=True)
class Archived:
    anchor: str
    post: Post  # its latest version
    hidden: bool  # a secret, of which only the place is shown
    history: PostHistory | None

    @property
    def missing_from(self) -> Copy | None:
        return self.history.missing_from if self.history else None

    @property
    def earlier(self) -> Sequence[Sighting]:
        return self.history.versions[:-1] if self.history else ()


class ThreadArchive:
    """`audit` is already veiled if a `veil` is given. The stored history never is."""

    def __init__(self, audit: Audit, veil: Veil | None, page_of: Callable[[str, int], str]) -> None:
        stored = audit.reading.stored
        self.thread = stored.id
        self.pages = list(_paged(_archived(audit, veil)))
        self.files = [page_of(stored.id, number) for number in range(1, len(self.pages) + 1)]
        self.copies = public_copies(stored)
        # A vanished line's number now belongs to another line, so only the posts that stand are found by id.
        self.addresses = {
            one.post.id: f"{file}#{one.anchor}"
            for file, page in zip(self.files, self.pages, strict=True)
            for one in page
            if not one.missing_from
        }
        self.gaps: defaultdict[str | None, list[str]] = defaultdict(list)  # by the post above; None is the top
        for gap in audit.report.gaps:
            self.gaps[gap.after if gap.after in self.addresses else None].append(gap.reason)

    def address(self, post: str) -> str:
        return self.addresses.get(post) or self.files[0]

    def address_at(self, place: int) -> str | None:
        """Of the post with this place among all that the thread ever held."""
        found = ((file, one) for file, page in zip(self.files, self.pages, strict=True) for one in page)
        return next((f"{file}#{one.anchor}" for at, (file, one) in enumerate(found) if at == place), None)

    def pager(self, current: int) -> PageLinks:
        return page_links(current, len(self.files), lambda number: self.files[number - 1])


def public_copies(stored: StoredThread) -> list[Copy]:
    """With no path of a file, and no password or session in an address."""
    return [
        replace(copy, addresses=tuple(public_address(part.url) for part in taken.parts if safe_url(part.url)))
        for copy, taken in zip(copies_of(stored), stored.copies, strict=True)
    ]


def page_links(current: int, last: int, address: Callable[[int], str]) -> PageLinks:
    """The ends and the neighbours of the current page. None stands for those between."""
    links: PageLinks = []
    for number in range(1, last + 1):
        if number in (1, current - 1, current, current + 1, last):
            links.append((number, address(number)))
        elif links[-1]:
            links.append(None)
    return links


def _archived(audit: Audit, veil: Veil | None) -> Iterator[Archived]:
    stored = audit.reading.stored
    standing, pasts = iter(audit.reading.thread.posts), iter(histories(stored))
    seen: Counter[str] = Counter()
    for kept in stored.record.ever:
        history = _shown(next(pasts), kept, veil) if kept.earlier or kept.missing_from else None
        post = history.versions[-1].post if history and history.missing_from else next(standing)
        seen[kept.key] += 1
        anchor = f"post-{names.digest(kept.key, str(seen[kept.key]))}"
        yield Archived(anchor, post, bool(veil) and post.secret, history)


def _shown(history: PostHistory, kept: Kept, veil: Veil | None) -> PostHistory:
    """A post that is secret now keeps its past secret too."""
    if not veil:
        return history
    *earlier, latest = history.versions
    public = [] if kept.post.secret else [one for one in earlier if not one.post.secret]
    return replace(history, versions=tuple(replace(one, post=veil(one.post)) for one in (*public, latest)))


def _paged(posts: Iterable[Archived]) -> Iterator[list[Archived]]:
    page: list[Archived] = []
    letters = 0
    for one in posts:
        if len(page) == POSTS_ON_A_PAGE or letters >= LETTERS_ON_A_PAGE:
            yield page
            page, letters = [], 0
        page.append(one)
        letters += len(one.post.text) + sum(len(old.post.text) for old in one.earlier)
    yield page
