"""A thread's copies: what each one changed, taking another, and the campaign that the thread is in."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import PureWindowsPath

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from domain.errors import Refusal
from ingest import merging
from letopis.archiving.importing import Wishes, import_capture
from letopis.archiving.keeping import amend
from letopis.chronicle.posts import public_copies
from letopis.chronicle.site import HELPERS
from letopis.formats.word_diff import diff_runs
from letopis.post_history import News, news_in
from letopis.sources import Capture
from letopis.store.archive import Archive
from letopis.store.facts import CampaignNamed, CopyTaken
from letopis.store.thread import StoredThread
from letopis.traces import public_address
from letopis.web import intake, workers
from letopis.web.failures import cause_of, status_of
from letopis.web.jobs import Job
from letopis.web.list_pages import ON_A_PAGE, leaf_of
from letopis.web.uploads import Upload, upload_of
from letopis.web.visit import Fields, Visit, Visiting, link

router = APIRouter()


@router.get("/threads/{thread}/copies")
def copies(visit: Visiting, thread: str, copy: int | None = None, page: int = 1, done: str = "") -> Response:
    return _page(thread, {}, visit, copy=copy, page=page, done=done)


@router.post("/threads/{thread}/copies")
async def add_copy(visit: Visiting, thread: str) -> Response:
    """From the files that were sent, or with `fetch` from the thread's own address."""
    upload = await upload_of(visit)
    job = Job(partial(_taken, visit, thread, upload), partial(_page, thread, upload.fields))
    return await run_in_threadpool(visit.jobs.start, job, visit)


@router.post("/threads/{thread}/campaign")
def move(visit: Visiting, thread: str, fields: Fields) -> Response:
    def moved(job: Job) -> str:
        campaign = Wishes.checked(None, "" if fields.get("leave") else fields.get("campaign", "")).campaign or None
        workers.on_store(visit.archive, _is_long(visit.archive.load(thread)), partial(_name_campaign, thread, campaign))
        return link("threads", thread, "copies", done="joined" if campaign else "left")

    return visit.jobs.start(Job(moved, partial(_page, thread, fields)), visit)


def _page(
    thread: str,
    typed: Mapping[str, str],
    visit: Visit,
    error: Exception | None = None,
    *,
    copy: int | None = None,
    page: int = 1,
    done: str = "",
) -> Response:
    audit = visit.audit(thread)
    stored = audit.reading.stored
    last = len(stored.copies)
    number = last if copy is None else copy
    if not 0 < number <= last:
        raise Refusal("web-no-page")
    counts, news = _news(stored, number)
    address, source = partial(link, "threads", thread, "copies"), _last_fetch(stored)
    listed = public_copies(stored)[::-1]
    return visit.page(
        "app/copies.html",
        status_of(error) if error else 200,
        **HELPERS,
        diff_runs=diff_runs,
        thread=stored,
        post_ids=audit.report.post_ids,
        copy=listed[last - number],
        files=[PureWindowsPath(part.name).name for part in stored.copies[number - 1].parts if not part.url],
        copies=leaf_of(listed, (last - number) // ON_A_PAGE + 1, lambda at: address(copy=last - (at - 1) * ON_A_PAGE)),
        counts=counts,
        news=leaf_of(news, page, lambda at: address(copy=number, page=at)),
        source=public_address(source.parts[0].url) if source else "",
        campaigns=sorted({one.campaign for one in visit.archive.threads() if one.campaign}),
        encodings=intake.ENCODING_CHOICES,
        typed=typed,
        doubted=isinstance(error, Refusal) and error.key == "web-other-thread",
        problem=cause_of(error, visit.say) if error else "",
        done=visit.say.templates.get(f"web.copies.done.{done}", ""),
    )


def _news(stored: StoredThread, number: int) -> tuple[Mapping[int, Counter[str]], list[News]]:
    """Every copy's counts, and one copy's own news. New posts come last, since they would bury the rest."""
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    own = []
    for one in news_in(stored.record):
        counts[one.copy][one.kind] += 1
        if one.copy == number and (number > 1 or one.kind != "added"):
            own.append(one)
    return counts, sorted(own, key=lambda one: one.kind == "added")


def _taken(visit: Visit, thread: str, upload: Upload, job: Job) -> str:
    if upload.excess:
        raise upload.excess
    stored = visit.archive.load(thread)
    if upload.fields.get("fetch"):
        capture = _fetched(visit, stored, job)
    elif upload.files:
        capture = intake.of_files(upload.files, upload.fields.get("encoding") or None)
    else:
        raise Refusal("web-no-file")
    job.reading()
    add = partial(_add, thread, capture, bool(upload.fields.get("anyway")))
    is_news = workers.on_store(visit.archive, workers.is_long(capture) or _is_long(stored), add)
    return link("threads", thread, "copies", done="partial" if capture.gaps else "taken" if is_news else "same")


def _fetched(visit: Visit, stored: StoredThread, job: Job) -> Capture:
    if not (source := _last_fetch(stored)):
        raise Refusal("web-no-address")
    job.fetching(0, 0)
    return intake.of_address(source.parts[0].url, visit.settings, stored.cast, source.encoding, job.fetching)


def _last_fetch(stored: StoredThread) -> CopyTaken | None:
    return next((copy for copy in reversed(stored.copies) if copy.fetched), None)


def _is_long(stored: StoredThread) -> bool:
    return len(stored.record.ever) > workers.MANY_POSTS


def _add(thread: str, capture: Capture, anyway: bool, archive: Archive) -> bool:
    """Whether it was kept as a copy. One cannot be taken back, and another thread's would look like forged posts."""
    stored = archive.load(thread)
    if not anyway and not merging.is_same_thread(stored.record, capture.thread(stored.cast)):
        raise Refusal("web-other-page") if capture.fetched else Refusal("web-other-thread")
    imported = import_capture(archive, capture, Wishes(thread=thread))
    return imported.is_changed and len(archive.load(thread).copies) > len(stored.copies)


def _name_campaign(thread: str, campaign: str | None, archive: Archive) -> None:
    def change(stored: StoredThread) -> None:
        if campaign != stored.campaign:
            stored.note(CampaignNamed(campaign=campaign))

    amend(archive, thread, change)
