"""The pages of a site, made one at a time."""

import dataclasses
from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from letopis.archiving.campaigns import annals_of, by_campaign, calendar_of, campaign_named, summaries
from letopis.audited import Audit, audited
from letopis.chronicle import names
from letopis.chronicle.contents import Chapter, Section, Story, battles_of
from letopis.chronicle.posts import ThreadArchive
from letopis.formats.phrases import roll_in_words
from letopis.formats.times import moment
from letopis.html.layout import Layout
from letopis.html.pages import render_page
from letopis.html.report import render_fight
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.sharing import Veil, for_sharing, without_addresses
from letopis.store.archive import Archive
from letopis.traces import public_title, without_traces
from projections.annals import Annals, Wound
from projections.identities import aliases_in

Page = tuple[str, str]  # a file's name and its content
Nav = list[tuple[str, str]]

HELPERS = {"moment": moment, "roll_in_words": roll_in_words}  # what the templates call


def pages(
    archive: Archive, say: Catalogue, *, campaign: str | None = None, with_secrets: bool = False
) -> Iterator[Page]:
    """Of one campaign, or of the whole store. An unknown campaign is refused at once."""
    only = None if campaign is None else campaign_named(archive, campaign)
    return _Site(archive, say, only, with_secrets).pages()


class _Site:
    def __init__(self, archive: Archive, say: Catalogue, only: str | None, with_secrets: bool) -> None:
        self._archive, self._say, self._only, self._with_secrets = archive, say, only, with_secrets
        self._title = self._mask(only) if only else say("chronicle.title")

    def pages(self) -> Iterator[Page]:
        with self._archive.transaction():
            threads = by_campaign(self._archive.threads(self._only))
            campaigns = [self._only] if self._only else [one.name for one in summaries(self._archive)]
        sections = []
        for campaign in campaigns:
            story = yield from self._story(campaign, [one.id for one in threads[campaign]])
            sections.append(Section(story.title, _anchor(campaign), [story]))
        loose = []
        for thread in threads[None]:
            loose.append((yield from self._story(None, [thread.id])))
        if loose:
            sections.append(Section(self._say("chronicle.no-campaign"), _anchor(None), loose))
        yield names.INDEX, self._render("index", title=self._title, sections=sections, whole=not self._only)

    def _story(self, campaign: str | None, threads: Sequence[str]) -> Generator[Page, None, Story]:
        with self._archive.transaction():
            calendar = calendar_of(self._archive, campaign)
            readings = [dataclasses.replace(Reading.of(self._archive.load(one)), calendar=calendar) for one in threads]
        nav = [(self._title, names.INDEX)]
        if campaign and not self._only:
            nav.append((self._mask(campaign), f"{names.INDEX}#{_anchor(campaign)}"))
        chapters = []
        for reading in map(without_traces, readings):
            chapters.append((yield from self._thread(reading, nav)))
        story = Story(campaign, chapters, self._mask)
        for character in story.characters:
            yield character.page, self._render("character", nav=nav, story=story, character=character)
        return story

    def _thread(self, reading: Reading, nav: Nav) -> Generator[Page, None, Chapter]:
        whole = audited(reading, self._say, strict=False)
        whole = dataclasses.replace(whole, title=public_title(reading.stored))
        audit = whole if self._with_secrets else for_sharing(whole, self._say)
        archive = ThreadArchive(audit, None if self._with_secrets else Veil(reading), names.thread_page)
        chapter = self._chapter(whole, audit, archive)
        for number, file in enumerate(archive.files, 1):
            yield file, self._render("thread", nav=nav, chapter=chapter, archive=archive, number=number)
        layout = Layout(audit)
        for battle in chapter.battles:
            title = self._say("chronicle.fight-of", title=chapter.title, number=battle.number)
            links = [*nav, (self._say("chronicle.fight-posts"), battle.posts_address)]
            yield battle.page, render_fight(layout, battle.number, self._say, title, links)
        return chapter

    def _chapter(self, whole: Audit, audit: Audit, archive: ThreadArchive) -> Chapter:
        """Characters are told apart before their names are masked, so the annals come from the `whole` audit."""
        stored, thread = whole.reading.stored, whole.reading.thread
        annals = annals_of(stored, thread, whole.replay)
        if not self._with_secrets:
            annals = _with_wounds_masked(annals)
        wounds = (wound for entry in annals.entries for wound in entry.part.injuries)
        return Chapter(
            id=stored.id,
            title=audit.title,
            page=names.thread_page(stored.id),
            post_ids=audit.report.post_ids,
            posts=len(thread.posts),
            began=next((post.time for post in thread.posts if post.time), None),
            unread=bool(audit.report.unread) and not audit.report.fights,
            battles=battles_of(audit, archive, self._say, names.fight_page),
            annals=annals,
            aliases=aliases_in(stored.cast),
            wound_addresses={wound.post: archive.address(wound.post) for wound in wounds},
        )

    def _mask(self, text: str) -> str:
        return text if self._with_secrets else without_addresses(text)

    def _render(self, template: str, **values: object) -> str:
        return render_page(f"chronicle/{template}.html", self._say, **HELPERS, **values)


def _anchor(campaign: str | None) -> str:
    return f"campaign-{names.digest(campaign)}" if campaign else "no-campaign"


def _with_wounds_masked(annals: Annals) -> Annals:
    def masked(wound: Wound) -> Wound:
        return replace(wound, author=without_addresses(wound.author), quote=without_addresses(wound.quote))

    parts = [replace(one.part, injuries=tuple(map(masked, one.part.injuries))) for one in annals.entries]
    return replace(
        annals, entries=tuple(replace(one, part=part) for one, part in zip(annals.entries, parts, strict=True))
    )
