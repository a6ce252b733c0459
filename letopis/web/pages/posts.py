"""A thread as it was read, with its edited and vanished posts."""

from fastapi import APIRouter
from fastapi.responses import Response

from domain.errors import Refusal
from letopis.chronicle.contents import battles_of
from letopis.chronicle.posts import ThreadArchive
from letopis.chronicle.site import HELPERS
from letopis.web.stories import fight_address
from letopis.web.visit import Visiting, link, see_other

router = APIRouter()


@router.get("/threads/{thread}/posts")
def posts(visit: Visiting, thread: str, page: int = 1, at: int | None = None) -> Response:
    """`at` leads to one post: its place, from 0, among all that the thread ever held."""
    audit = visit.audit(thread)
    archive = ThreadArchive(audit, None, _page_address)
    if at is not None:
        if address := archive.address_at(at):
            return see_other(address)
        raise Refusal("web-no-post")
    chapter = {
        "title": audit.title,
        "posts": len(audit.reading.thread.posts),
        "post_ids": audit.report.post_ids,
        "battles": battles_of(audit, archive, visit.say, fight_address),
        "unread": bool(audit.report.unread) and not audit.report.fights,
    }
    return visit.page(
        "app/posts.html",
        **HELPERS,
        thread=audit.reading.stored,
        report=audit.report,
        chapter=chapter,
        archive=archive,
        number=min(max(page, 1), len(archive.pages)),
    )


def _page_address(thread: str, number: int) -> str:
    return link("threads", thread, "posts", page=number)
