"""What a site's index and character pages tell: threads, fights and characters, each with its page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from letopis.audited import Audit
from letopis.chronicle import names
from letopis.chronicle.posts import ThreadArchive
from letopis.formats.verdict import verdict
from letopis.messages import Catalogue
from letopis.report import Fight
from projections.annals import Annals, Part
from projections.campaign import Career, careers, moment
from projections.identities import Alias, Identities, plain


@dataclass(frozen=True, slots=True)
class Battle:
    title: str  # the thread's
    number: int
    page: str
    first_post: str
    posts_address: str
    began: datetime | None
    rules: str | None
    rounds: int
    verdict: str | None  # a `Verdict.kind`; None where the fight was not replayed
    violations: int


@dataclass(frozen=True, slots=True)
class Chapter:
    """All that is remembered of a thread once its own pages are written."""

    id: str
    title: str
    page: str
    post_ids: str
    posts: int
    began: datetime | None
    unread: bool  # some of it looks like actions, and no fight was found
    battles: Sequence[Battle]
    annals: Annals
    aliases: Sequence[Alias]
    wound_addresses: dict[str, str]  # by post


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    page: str
    career: Career


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    page: str | None  # a nameless creature has none
    part: Part


class Story:
    """The threads within which one name is one character: a campaign, or a thread that is in none."""

    def __init__(
        self,
        campaign: str | None,
        chapters: Sequence[Chapter],
        mask: Callable[[str], str] = str,
        page_of: Callable[[str], str] | None = None,
    ) -> None:
        """`page_of` gives a character's address by name, in place of a file's."""
        self.campaign = campaign
        self.title = mask(campaign) if campaign else chapters[0].title
        self.chapters = {one.id: one for one in sorted(chapters, key=lambda one: _by_time(one.began))}
        identities = Identities(alias for one in chapters for alias in one.aliases)
        named, creatures = careers((one.annals for one in chapters), identities)
        scope = ("campaign", campaign) if campaign else ("thread", chapters[0].id)
        self.characters = (
            [Character(one.name, page_of(one.name), one) for one in named]
            if page_of
            else _characters(named, scope, mask)
        )
        self.fighters: dict[tuple[str, int], list[Fighter]] = {
            (one.id, battle.number): [] for one in chapters for battle in one.battles
        }
        heroes = (Fighter(one.name, one.page, part) for one in self.characters for part in one.career.parts)
        for fighter in (*heroes, *(Fighter(mask(part.name), None, part) for part in creatures)):
            self.fighters[fighter.part.thread, fighter.part.fight].append(fighter)


@dataclass(frozen=True, slots=True)
class Section:
    """Of the index: a campaign, or all the threads that are in none."""

    title: str
    anchor: str
    stories: Sequence[Story]

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for story in self.stories for chapter in story.chapters.values()]

    @property
    def timeline(self) -> list[tuple[Battle, list[Fighter]]]:
        """By date, with the undated fights last."""
        fights = (
            (battle, story.fighters[chapter.id, battle.number])
            for story in self.stories
            for chapter in story.chapters.values()
            for battle in chapter.battles
        )
        return sorted(fights, key=lambda one: _by_time(one[0].began))


def battles_of(
    audit: Audit, archive: ThreadArchive, say: Catalogue, page_of: Callable[[str, int], str]
) -> list[Battle]:
    places = {post: place for place, post in enumerate(audit.posts)}

    def battle(number: int, fight: Fight) -> Battle:
        start, end = places.get(fight.first_post, 0), places.get(fight.last_post, len(places))
        gaps = tuple(gap for gap in audit.report.gaps if start - 1 <= places.get(gap.after or "", start) <= end)
        alone = replace(audit.report, fights=(fight,), findings=(), unread=(), gaps=gaps)
        first = audit.posts.get(fight.first_post)
        return Battle(
            title=audit.title,
            number=number,
            page=page_of(archive.thread, number),
            first_post=fight.first_post,
            posts_address=archive.address(fight.first_post),
            began=first.time if first else None,
            rules=fight.rules,
            rounds=fight.rounds,
            verdict=verdict(alone, say).kind,
            violations=len(alone.violations),
        )

    return [battle(number, fight) for number, fight in enumerate(audit.report.fights, 1)]


def _characters(named: Iterable[Career], scope: tuple[str, str], mask: Callable[[str], str]) -> list[Character]:
    """A page is named after the masked name, since an IP address could be guessed from its digest."""
    seen: Counter[str] = Counter()
    characters = []
    for career in named:
        name = mask(career.name)
        seen[plain(name)] += 1
        characters.append(Character(name, names.character_page(*scope, plain(name), str(seen[plain(name)])), career))
    return characters


def _by_time(time: datetime | None) -> tuple[bool, float]:
    return not time, moment(time).timestamp() if time else 0
