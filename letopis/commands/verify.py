"""`letopis verify`: is the store as Letopis left it?"""

import re
from argparse import Namespace
from typing import TYPE_CHECKING

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.formats.times import minute_in_utc
from letopis.messages import Catalogue
from letopis.output import show
from letopis.page import Page

if TYPE_CHECKING:
    from letopis.store.inspection import Damage

MOST_LISTED = 100


def declare(parser: Parser) -> None:
    parser.option("--digest", value="DIGEST")
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.store.verification import verify

    # A forum may have broken the line.
    published = None if arguments.digest is None else "".join(arguments.digest.lower().split())
    if published is not None and not re.fullmatch("[0-9a-f]{64}", published):
        raise Refusal("digest-invalid")
    with archive_of(arguments) as archive:
        verdict = verify(archive, published)
    page = Page()
    if verdict.damage:
        page.write(say("store.damaged", count=len(verdict.damage)), "bold red")
        for damage in verdict.damage[:MOST_LISTED]:
            page.write(_described(damage, say), label="- ")
        if any(damage.kind not in ("view", "digest") for damage in verdict.damage):
            page.write(say("store.damaged-advice"))
    else:
        page.write(say("store.whole", events=verdict.events, sources=verdict.sources), "bold green")
        if verdict.published_at:
            page.write(say("store.digest-held", time=minute_in_utc(verdict.published_at)))
        if verdict.digest:
            page.write(say("store.digest"))
            page.write_unbroken(verdict.digest)
    show(page)
    return 1 if verdict.damage else 0


def _described(damage: "Damage", say: Catalogue) -> str:
    from letopis.store.chain import JOURNAL

    where = "in-thread" if damage.thread else "in-journal" if damage.stream == JOURNAL else "in-stream"
    place = say(f"damage.{where}", thread=damage.thread, stream=damage.stream)
    values = {"version": damage.version, "count": damage.count, "digest": damage.detail, "cause": damage.detail}
    return say(f"damage.{damage.kind}", place=place, **values)
