"""A thread's cast: who is who, their HP and traits, and the table's rules."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from domain.checks import RULES
from domain.errors import Refusal
from letopis import rulebook
from letopis.audited import Audit
from letopis.cast_file import RULEBOOKS, cast_text
from letopis.casting import history
from letopis.casting.changing import change_cast
from letopis.casting.people import authors_of, members_of
from letopis.formats.verdict import verdict
from letopis.messages import Catalogue
from letopis.rulings.making import whole_number
from letopis.traces import public_title
from letopis.web import downloads, workers
from letopis.web.cast_forms import change_asked
from letopis.web.failures import cause_of, status_of
from letopis.web.jobs import Job
from letopis.web.uploads import Upload, upload_of
from letopis.web.visit import Visit, Visiting, link

PER_PAGE = 30
MOST_SUGGESTED = 500

Item = TypeVar("Item")

router = APIRouter()


@router.get("/threads/{thread}/cast")
def cast_page(visit: Visiting, thread: str, format: str = "", changed: int | None = None, page: int = 1) -> Response:
    """`changed` is the number of the change just made, or 0 if a form changed nothing."""
    if not format:
        return _page(thread, {}, visit, changed=changed, page=page)
    if format != "toml":
        raise Refusal("web-format", known="toml")
    stored = visit.archive.load(thread)
    text = visit.say("web.cast.preface") + "\n" + cast_text(stored.cast)
    return downloads.attachment(text, public_title(stored), format)


@router.post("/threads/{thread}/cast")
async def change(visit: Visiting, thread: str, page: int = 1) -> Response:
    upload = await upload_of(visit)
    job = Job(partial(_changed, visit, thread, upload, page), partial(_page, thread, upload.fields, page=page))
    return await run_in_threadpool(visit.jobs.start, job, visit)


def _changed(visit: Visit, thread: str, upload: Upload, page: int, job: Job) -> str:
    if upload.excess:
        raise upload.excess
    audit = visit.audit(thread)
    seen = whole_number("seen", upload.fields.get("seen", ""))
    # A form that is sent twice may name someone whom its first sending took away.
    earlier = [name for cast in audit.reading.stored.casts[-2:] for name in (*cast.gm, *cast.dice_bots)]
    earlier += [one.name for cast in audit.reading.stored.casts[-2:] for one in cast.character]
    asked = change_asked(upload.fields, upload.files, dict.fromkeys((*earlier, *_names(audit))))
    is_long = sum(len(post.text) for post in audit.reading.thread.posts) > workers.LONG
    number = workers.on_store(visit.archive, is_long, partial(change_cast, thread_id=thread, seen=seen, change=asked))
    return link("threads", thread, "cast", changed=number, page=page if page > 1 else None)


def _page(
    thread: str,
    typed: Mapping[str, str],
    visit: Visit,
    error: Exception | None = None,
    *,
    changed: int | None = None,
    page: int = 1,
) -> Response:
    audit, say = visit.audit(thread), visit.say
    casts = audit.reading.stored.casts
    members, authors, numbers = members_of(audit), authors_of(audit), range(len(casts) - 1, 0, -1)
    pages = max(1, ceil(max(len(members), len(authors), len(numbers)) / PER_PAGE))
    page = min(max(page, 1), pages)
    books = [book for book in RULEBOOKS if book in {casts[-1].rules, *(one.rules for one in audit.report.fights)}]
    return visit.page(
        "app/cast.html",
        status_of(error) if error else 200,
        thread=audit.reading.stored,
        cast=casts[-1],
        seen=len(casts) - 1,
        members=_part(members, page),
        authors=_part(authors, page),
        changes=_part(numbers, page),
        page=page,
        pages=pages,
        names=_names(audit)[:MOST_SUGGESTED],
        sides=sorted({one.side for one in casts[-1].character if one.side}),
        rulebooks=RULEBOOKS,
        books=books,
        titles={rule.id: rule.title[say.language] for rule in rulebook.rules().values()},
        switchable=[rule.id for rule in RULES.values() if not books or set(books) & set(rule.rulebooks)],
        known_traits=partial(known_traits, say=say),
        words_of=lambda number: history.in_words(casts[number - 1], casts[number], say),
        can_undo=partial(history.can_undo, casts),
        changed=changed if changed in (0, len(casts) - 1) else None,
        verdict=verdict(audit.report, say),
        typed=typed,
        problem=cause_of(error, say) if error else "",
    )


def known_traits(rules: str | None, say: Catalogue) -> list[str]:
    return say(f"web.cast.traits-of.{rules}").split(", ") if rules in RULEBOOKS else []


def _names(audit: Audit) -> list[str]:
    characters = [name for one in members_of(audit) for name in (one.said.name, *one.said.aliases)]
    return list(dict.fromkeys((*characters, *(one.name for one in authors_of(audit)))))


def _part(items: Sequence[Item], page: int) -> Sequence[Item]:
    return items[(page - 1) * PER_PAGE : page * PER_PAGE]
