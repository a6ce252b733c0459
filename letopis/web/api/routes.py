"""The API's four operations. Each does what a command does, by the command's own code."""

import threading
from collections.abc import Callable

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from domain.cast import Cast
from domain.errors import Refusal
from letopis import pipeline
from letopis.archiving.importing import Wishes
from letopis.audited import audited
from letopis.cast_file import under
from letopis.formats import SHARED_FORMATS
from letopis.messages import Language, catalogue
from letopis.output import Json, as_text
from letopis.sources import Capture
from letopis.traces import without_traces
from letopis.web import downloads, workers
from letopis.web.api.receiving import Asked, Received, options, received
from letopis.web.api.shapes import AuditRequest, ImportRequest, ImportResult, PostCounts, ReportRequest, ThreadList
from letopis.web.jobs import MOST_RUNNING
from letopis.web.visit import Visit, Visiting, link

router = APIRouter(prefix="/api")

# Requests that wait for a worker must not take all the threads that serve pages.
_places = threading.Semaphore(MOST_RUNNING)


@router.post("/audit")
async def audit(visit: Visiting) -> Response:
    return await _in_a_thread(_audit, visit, await received(visit, AuditRequest))


@router.post("/threads")
async def import_thread(visit: Visiting) -> Response:
    return await _in_a_thread(_import, visit, await received(visit, ImportRequest))


@router.get("/threads")
def threads(visit: Visiting) -> Response:
    return _json(ThreadList(threads=visit.archive.threads()))


@router.get("/threads/{thread}/report")
def report(visit: Visiting, thread: str) -> Response:
    asked, stored = options(visit, ReportRequest, {}), visit.audit(thread)
    if refusal := pipeline.nothing_understood(stored.reading):
        raise refusal
    text = downloads.written(stored, visit.say, asked.format, with_secrets=asked.with_secrets)
    return Response(text, media_type=downloads.media_type(asked.format))


async def _in_a_thread(
    work: Callable[[Visit, Received[Asked]], Response], visit: Visit, given: Received[Asked]
) -> Response:
    if not _places.acquire(blocking=False):
        raise Refusal("web-busy")
    try:
        return await run_in_threadpool(work, visit, given)
    finally:
        _places.release()


def _audit(visit: Visit, given: Received[AuditRequest]) -> Response:
    cast = under(given.asked.rules, given.cast() or Cast())
    captured = given.captured(visit, cast)
    task = captured, cast, given.asked, visit.say.language
    text = workers.apart(_written, *task) if workers.is_long(captured) else _written(*task)
    return Response(text, media_type=downloads.media_type(given.asked.format))


def _written(captured: Capture, cast: Cast, asked: AuditRequest, language: Language) -> str:
    say = catalogue(language)
    with pipeline.collector_paused():
        reading = pipeline.read_capture(captured, cast)
    reading = without_traces(reading) if asked.format in SHARED_FORMATS else reading
    done = audited(reading, say, None if asked.at is None else str(asked.at))
    return downloads.written(done, say, asked.format, with_secrets=asked.with_secrets)


def _import(visit: Visit, given: Received[ImportRequest]) -> Response:
    cast = given.cast()
    wishes = Wishes.checked(cast, given.asked.campaign, rules=given.asked.rules)
    imported = workers.store(visit.archive, given.captured(visit, cast), wishes)
    result = ImportResult(
        id=imported.thread,
        title=imported.title,
        new=imported.is_new,
        changed=imported.is_changed,
        posts=PostCounts(**{kind: imported.counts[kind] for kind in PostCounts.__struct_fields__}),
        page=visit.origin + link("threads", imported.thread),
    )
    return _json(result, 201 if imported.is_new else 200)


def _json(value: object, status: int = 200) -> Response:
    return Response(as_text(Json(value)), status, media_type="application/json")
