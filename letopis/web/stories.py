"""A campaign, or a thread that is in none, as the chronicle tells it. It comes from the views: nothing is replayed."""

from collections.abc import Sequence

from domain.errors import Refusal
from letopis.archiving.campaigns import campaign_named
from letopis.chronicle.contents import Battle, Chapter, Story
from letopis.store import lookups
from letopis.store.archive import Archive, Listed
from letopis.web.visit import link
from projections.annals import Annals, Part
from projections.identities import Alias


def story_of(archive: Archive, campaign: str, thread_id: str) -> Story:
    """A thread that is in a campaign stands for all of it."""
    with archive.transaction():
        threads = {one.id: one for one in archive.threads()}
        if not campaign and thread_id not in threads:
            raise Refusal("unknown-thread", thread=thread_id, name=archive.address.name)
        name = campaign_named(archive, campaign) if campaign else threads[thread_id].campaign
        annals = lookups.annals(archive, name) if name else lookups.annals_of_thread(archive, thread_id)
        aliases = lookups.aliases(archive)
    annals.sort(key=lambda one: threads[one.thread].imported)
    chapters = [_chapter(threads[one.thread], one, aliases[one.thread]) for one in annals]
    scope = _scope(name, thread_id)
    return Story(name, chapters, page_of=lambda character: link("archive", **scope, character=character))


def scope_of(story: Story) -> dict[str, str]:
    """How an address names it."""
    return _scope(story.campaign, next(iter(story.chapters)))


def fight_address(thread_id: str, number: int) -> str:
    return link("threads", thread_id, fight=number)


def _scope(campaign: str | None, thread_id: str) -> dict[str, str]:
    return {"campaign": campaign} if campaign else {"thread": thread_id}


def _chapter(thread: Listed, annals: Annals, aliases: Sequence[Alias]) -> Chapter:
    parts = {entry.part.fight: entry.part for entry in annals.entries}
    wounds = (wound for entry in annals.entries for wound in entry.part.injuries)
    return Chapter(
        id=thread.id,
        title=thread.title,
        page=link("threads", thread.id),
        post_ids="lines" if annals.by_line else "source",
        posts=thread.posts,
        began=next((part.began for part in parts.values() if part.began), None),
        unread=False,
        battles=[_battle(thread, number, parts.get(number)) for number in range(1, thread.fights + 1)],
        annals=annals,
        aliases=aliases,
        wound_addresses={wound.post: link("threads", thread.id, "posts", wound.post) for wound in wounds},
    )


def _battle(thread: Listed, number: int, part: Part | None) -> Battle:
    """`part` is anyone's in that fight."""
    return Battle(
        title=thread.title,
        number=number,
        page=fight_address(thread.id, number),
        first_post=part.first_post if part else "",
        posts_address=link("threads", thread.id, "posts"),
        began=part.began if part else None,
        rules=part.rules if part else None,
        rounds=0,
        verdict=None,
        violations=0,
    )
