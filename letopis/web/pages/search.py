"""Searching the archive, as `letopis search` does."""

from fastapi import APIRouter
from fastapi.responses import Response

from domain.errors import Refusal
from letopis.archiving.searching import Located, Wanted, locate
from letopis.web.failures import cause_of, status_of
from letopis.web.list_pages import ON_A_PAGE, Leaf, leaf_of
from letopis.web.visit import Visit, Visiting, link

router = APIRouter()


@router.get("/search")
def search(
    visit: Visiting, words: str = "", character: str = "", campaign: str = "", thread: str = "", page: int = 1
) -> Response:
    wanted = Wanted(words.strip(), character.strip() or None, campaign or None, thread or None, ON_A_PAGE)
    threads = visit.archive.threads()
    total, hits, refusal = 0, None, None
    if wanted.words or wanted.character:
        try:
            total, hits = _found(visit, wanted, page)
        except Refusal as error:
            refusal = error
    return visit.page(
        "app/search.html",
        status_of(refusal) if refusal else 200,
        wanted=wanted,
        total=total,
        hits=hits,
        is_empty=not threads,
        campaigns=sorted({one.campaign for one in threads if one.campaign}),
        within=next((one for one in threads if one.id == thread), None),
        problem=cause_of(refusal, visit.say) if refusal else "",
    )


def _found(visit: Visit, wanted: Wanted, page: int) -> tuple[int, Leaf[Located]]:
    asked = {"words": wanted.words, "character": wanted.character, "campaign": wanted.campaign, "thread": wanted.thread}
    total, hits = locate(visit.archive, wanted, skip=(max(page, 1) - 1) * ON_A_PAGE)
    places = leaf_of(range(total), page, lambda number: link("search", anchor="", **asked, page=number))
    if places.number < page:
        return _found(visit, wanted, places.number)
    return total, Leaf(hits, places.number, places.links)
