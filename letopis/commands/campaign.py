"""`letopis campaign`: the campaigns, or what each character went through in one."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.formats.phrases import place_of, span_of
from letopis.formats.times import minute
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page

if TYPE_CHECKING:
    from letopis.archiving.campaigns import Campaign, Chapter, Summary
    from projections.annals import Part
    from projections.campaign import Career


def declare(parser: Parser) -> None:
    parser.operand("name", nargs="?", help="campaign")
    parser.add_store()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.archiving import campaigns

    as_json = arguments.format == "json"
    if arguments.name is not None:
        with archive_of(arguments) as archive:
            campaign = campaigns.campaign(archive, arguments.name)
        show(Json(campaign) if as_json else _history(campaign, say), arguments.output)
        return 0
    try:
        with archive_of(arguments) as archive:
            summaries = campaigns.summaries(archive)
    except Refusal as refusal:
        if refusal.key != "store-missing":
            raise
        summaries = []
    show(Json({"schema": 1, "campaigns": summaries}) if as_json else _list(summaries, say), arguments.output)
    return 0


def _list(summaries: Sequence["Summary"], say: Catalogue) -> Page:
    page = Page()
    page.write(say("campaign.count" if summaries else "campaign.none", count=len(summaries)), "bold")
    page.table(
        [(one.name, say("campaign.size", threads=one.threads, posts=one.posts, fights=one.fights)) for one in summaries]
    )
    return page


def _history(campaign: "Campaign", say: Catalogue) -> Page:
    page = Page()
    page.write(campaign.name, "bold")
    page.table([(thread.id, thread.title) for thread in campaign.threads], indent=2)
    threads = {thread.id: thread for thread in campaign.threads}
    for career in campaign.characters:
        page.heading(career.name)
        page.write(_totals(career, say))
        for part in career.parts:
            _part(page, part, threads[part.thread], say)
    if campaign.creatures:
        page.heading(say("campaign.creatures"))
        page.write(", ".join(dict.fromkeys(part.name for part in campaign.creatures)))
    if not campaign.characters and not campaign.creatures:
        page.write(say("campaign.no-fights"))
    return page


def _totals(career: "Career", say: Catalogue) -> str:
    counted = ("knockouts", "temporary_deaths", "deaths", "injuries")
    counts = [say(f"campaign.{key}", count=count) for key in counted if (count := getattr(career, key))]
    return "; ".join([say("campaign.fights", count=career.fights), _figures(career, say), *counts])


def _figures(one: "Career | Part", say: Catalogue) -> str:
    damage = say("campaign.damage", dealt=one.damage_dealt, taken=one.damage_taken)
    healing = say("campaign.healing", given=one.healing_given, received=one.healing_received)
    return f"{damage}; {healing}" if one.healing_given or one.healing_received else damage


def _part(page: Page, part: "Part", thread: "Chapter", say: Catalogue) -> None:
    span = span_of(part.first_post, part.last_post, thread.post_ids, say)
    ending = say("campaign.left") if part.left and part.life == "up" else say(f"life.{part.life}")
    line = say("campaign.part", title=thread.title, fight=part.fight, span=span, figures=_figures(part, say))
    page.write(f"{line}; {ending}", indent=2, label=f"{minute(part.began)}  " if part.began else "- ")
    for wound in part.injuries:
        place, quote = place_of(wound.post, thread.post_ids, say), say("report.quote", words=wound.quote)
        page.write(f"{say(f'injuries.{wound.kind}')} ({place}): {quote}", "yellow", indent=4)
