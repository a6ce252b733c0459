"""The one place where the app is put together."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from domain.errors import Refusal
from letopis.store.archive import Archive
from letopis.web import failures
from letopis.web.api import routes as api
from letopis.web.audits import Audits
from letopis.web.gate import Gate
from letopis.web.jobs import Jobs
from letopis.web.pages import archives, casts, copies, disputes, docs, home, posts, reports, rulings, search
from letopis.web.settings import Settings

PAGES = (home, reports, casts, rulings, disputes, docs, archives, search, posts, copies)


def create_app(archive: Archive, settings: Settings) -> FastAPI:
    # FastAPI's own pages for the API load their scripts from a CDN.
    app = FastAPI(title="Letopis", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.archive, app.state.settings = archive, settings
    app.state.audits, app.state.jobs = Audits(archive), Jobs()
    app.add_middleware(Gate)
    for kind in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, failures.answer)
    for module in (*PAGES, api):
        app.include_router(module.router, include_in_schema=False)
    return app
