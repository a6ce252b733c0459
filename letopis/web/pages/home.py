"""The first page, with its one box, and the page of progress that may follow it."""

from collections.abc import Mapping
from functools import partial

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from domain.cast import Cast
from domain.errors import Refusal
from letopis.archiving.importing import Wishes
from letopis.cast_file import RULEBOOKS
from letopis.examples import example
from letopis.sources import Capture, address_in
from letopis.web import intake, workers
from letopis.web.failures import cause_of, status_of
from letopis.web.jobs import Job
from letopis.web.uploads import Upload, upload_of
from letopis.web.visit import Fields, Visit, Visiting, link, see_other

RECENT = 5

router = APIRouter()


@router.get("/")
def first_page(visit: Visiting, campaign: str = "") -> Response:
    return _page({"campaign": campaign}, visit)


@router.post("/threads")
async def submit(visit: Visiting) -> Response:
    upload = await upload_of(visit)
    job = Job(partial(_imported, visit, upload), partial(_page, upload.fields))
    return await run_in_threadpool(visit.jobs.start, job, visit)


@router.post("/examples")
def try_example(visit: Visiting, fields: Fields) -> Response:
    if (rules := fields.get("rules")) not in RULEBOOKS:
        raise Refusal("web-no-page")
    file = example(rules, visit.say.language)
    captured = intake.of_text(file.read_text(encoding="utf-8"), visit.say(f"web.examples.{rules}.thread"))
    return see_other(link("threads", workers.store(visit.archive, captured, Wishes()).thread))


@router.get("/jobs/{job_id}")
def progress(visit: Visiting, job_id: str) -> Response:
    job = visit.jobs.find(job_id)
    if job.outcome is None:
        return visit.page("app/progress.html", job=job)
    return see_other(job.outcome) if isinstance(job.outcome, str) else job.failed(visit, job.outcome)


def _page(typed: Mapping[str, str], visit: Visit, error: Exception | None = None) -> Response:
    try:
        threads = visit.archive.threads()
    except Refusal as refusal:  # what was typed must come back even so
        threads, error = [], error or refusal
    return visit.page(
        "app/home.html",
        status_of(error) if error else 200,
        typed=typed,
        problem=cause_of(error, visit.say) if error else "",
        rulebooks=RULEBOOKS,
        encodings=intake.ENCODING_CHOICES,
        campaigns=sorted({thread.campaign for thread in threads if thread.campaign}),
        recent=threads[: -RECENT - 1 : -1],
    )


def _imported(visit: Visit, upload: Upload, job: Job) -> str:
    if upload.excess:
        raise upload.excess
    cast, files = intake.cast_among(upload.files)
    wishes = Wishes.checked(cast, upload.fields.get("campaign", "").strip() or None)
    captured = _captured(visit, upload.fields, files, cast, job)
    job.reading()
    imported = workers.store(visit.archive, captured, wishes)
    news = None if imported.is_new else "merged" if imported.is_changed else "same"
    return link("threads", imported.thread, done=news)


def _captured(visit: Visit, typed: Mapping[str, str], files: intake.Files, cast: Cast | None, job: Job) -> Capture:
    text, encoding = typed.get("text", ""), typed.get("encoding") or None
    lines = text.strip().count("\n") + 1 if text.strip() else 0
    if files:
        if lines:
            raise Refusal("web-text-and-files")
        return intake.of_files(files, encoding)
    if lines == 1 and (address := address_in(text)):
        job.fetching(0, 0)
        return intake.of_address(address, visit.settings, cast, encoding, job.fetching)
    if lines < 2 and not text.lstrip().startswith(("{", "<")):  # JSON or a page may be one line
        raise Refusal("web-one-line") if lines else Refusal("web-nothing-given")
    return intake.of_text(text, typed.get("title", "").strip() or visit.untitled)
