"""The archive: its campaigns and threads, their characters, and all of it as a file."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter
from fastapi.responses import Response

from domain.errors import Refusal
from letopis.archiving.campaigns import campaign_named, summaries
from letopis.chronicle import site
from letopis.chronicle.contents import Section, Story
from letopis.messages import Language, catalogue
from letopis.store.archive import Archive, Listed
from letopis.store.transfer import export
from letopis.web import downloads, workers
from letopis.web.list_pages import leaf_of
from letopis.web.stories import scope_of, story_of
from letopis.web.visit import Visit, Visiting, link
from projections.identities import plain

router = APIRouter()


@router.get("/archive")
def archive(visit: Visiting, campaign: str = "", thread: str = "", character: str = "", page: int = 1) -> Response:
    if not campaign and not thread:
        return _all_threads(visit, page)
    story = story_of(visit.archive, campaign, thread)
    return _character(visit, story, character, page) if character else _story(visit, story, page)


@router.get("/archive/chronicle")
def chronicle(visit: Visiting, campaign: str = "") -> Response:
    """As `letopis chronicle` writes it, without secrets."""
    name = campaign_named(visit.archive, campaign) if campaign else None
    content = _made(visit, visit.archive.threads(name), partial(_zipped, name, visit.say.language))
    return downloads.attachment(content, name or visit.say("chronicle.title"), "zip")


@router.get("/archive/export")
def backup(visit: Visiting) -> Response:
    return downloads.attachment(_made(visit, visit.archive.threads(), _exported), f"letopis-{date.today()}", "export")


def _all_threads(visit: Visit, page: int) -> Response:
    threads = leaf_of(visit.archive.threads()[::-1], page, lambda number: link("archive", page=number))
    added = {one.id: datetime.fromisoformat(one.imported).astimezone() for one in threads.items}
    return visit.page("app/archive.html", campaigns=summaries(visit.archive), threads=threads, added=added)


def _story(visit: Visit, story: Story, page: int) -> Response:
    """Its three lists turn together, and a short one stays in sight."""
    section, scope = Section(story.title, "", [story]), scope_of(story)

    def address(number: int) -> str:
        return link("archive", **scope, page=number)

    return visit.page(
        "app/story.html",
        story=story,
        scope=scope,
        fights=leaf_of(section.timeline, page, address),
        characters=leaf_of(story.characters, page, address),
        chapters=leaf_of(section.chapters, page, address),
    )


def _character(visit: Visit, story: Story, name: str, page: int) -> Response:
    character = next((one for one in story.characters if plain(one.name) == plain(name)), None)
    if character is None:
        raise Refusal("web-no-character", character=name)
    scope = scope_of(story)
    shown = leaf_of(character.career.parts, page, lambda number: link("archive", **scope, character=name, page=number))
    return visit.page("app/character.html", story=story, scope=scope, character=character, shown=shown)


def _made(visit: Visit, threads: Sequence[Listed], make: Callable[[Archive], bytes]) -> bytes:
    return workers.on_store(visit.archive, sum(one.posts for one in threads) > workers.MANY_POSTS, make)


def _zipped(campaign: str | None, language: Language, archive: Archive) -> bytes:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as folder:
        for name, html in site.pages(archive, catalogue(language), campaign=campaign):
            folder.writestr(name, html.encode(errors="replace"))
    return file.getvalue()


def _exported(archive: Archive) -> bytes:
    export(archive, file := BytesIO())
    return file.getvalue()
