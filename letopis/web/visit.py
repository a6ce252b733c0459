"""One request, with all that a route needs to answer it."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote, unquote, urlencode

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from ingest.decode import storable
from letopis.html.pages import inline, render_page
from letopis.messages import LANGUAGES, Catalogue, Language, catalogue
from letopis.store.archive import Archive
from letopis.web.settings import Settings

if TYPE_CHECKING:
    from letopis.audited import Audit
    from letopis.web.jobs import Jobs

# Every page has the same style and script, so that one Content-Security-Policy fits them all.
STYLE = inline(
    "page.css", "report.css", "stepper.css", "app.css", "reference.css", "cast.css", "chronicle.css", "archive.css"
)
SCRIPT = inline("stepper.js", "app.js")
LANGUAGE_COOKIE = "letopis-lang"
SIGNER_COOKIE = "letopis-by"
YEAR = 365 * 24 * 3600
MOST_FIELDS = 200


@dataclass(frozen=True)
class Visit:
    request: Request

    @property
    def settings(self) -> Settings:
        settings: Settings = self.request.app.state.settings
        return settings

    @property
    def archive(self) -> Archive:
        archive: Archive = self.request.app.state.archive
        return archive

    @property
    def jobs(self) -> "Jobs":
        jobs: Jobs = self.request.app.state.jobs
        return jobs

    @cached_property
    def say(self) -> Catalogue:
        chosen = self.request.query_params.get("lang"), self.request.cookies.get(LANGUAGE_COOKIE)
        accepted = re.findall(r"(?:^|,)\s*([a-z]+)", self.request.headers.get("accept-language", "").lower())
        return catalogue(_first_known(*chosen, self.settings.language, *accepted))

    @property
    def origin(self) -> str:
        """This server as the visitor reached it, for an address that is used outside the app."""
        return str(self.request.base_url).rstrip("/")

    @property
    def signer(self) -> str:
        """The name under which this browser last made a ruling."""
        return unquote(self.request.cookies.get(SIGNER_COOKIE, ""))

    @property
    def untitled(self) -> str:
        """What to call a pasted log that was given no title."""
        return self.say("web.home.untitled", time=datetime.now().strftime(self.say("html.time")))

    def audit(self, thread_id: str) -> "Audit":
        """Of a stored thread as it stands now. It holds the thread's secrets, and is shared: never change it."""
        audit: Audit = self.request.app.state.audits.of(thread_id, self.say)
        return audit

    def page(self, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
        """Any template that extends `base.html`, in the app's frame."""
        html = render_page(template, self.say, app=self, link=link, app_style=STYLE, app_script=SCRIPT, **values)
        response = HTMLResponse(html, status)
        if self.request.query_params.get("lang") in LANGUAGES:
            remember(response, LANGUAGE_COOKIE, self.say.language)
        return response

    def in_language(self, language: Language) -> str:
        """This page's address. The answer to a form cannot be asked for again, so it leads to the first page."""
        if self.request.method != "GET":
            return link(lang=language)
        return "?" + self.request.url.include_query_params(lang=language).query


async def _visit(request: Request) -> Visit:
    return Visit(request)


async def _fields(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        return {name: storable(str(value)).strip() for name, value in form.items()}


Visiting = Annotated[Visit, Depends(_visit)]
Fields = Annotated[dict[str, str], Depends(_fields)]


def link(*steps: str | int, anchor: str = "", **query: str | int | None) -> str:
    """An address within the app. Each step and value stays text, whatever it holds."""
    path = "/" + "/".join(quote(str(step), safe="") for step in steps)
    asked = urlencode({name: value for name, value in query.items() if value is not None})
    return path + (f"?{asked}" if asked else "") + (f"#{quote(anchor)}" if anchor else "")


def see_other(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def remember(response: Response, cookie: str, value: str) -> None:
    response.set_cookie(cookie, quote(value), max_age=YEAR, httponly=True, samesite="lax")


def _first_known(*wanted: str | None) -> Language | None:
    return next((language for one in wanted for language in LANGUAGES if language == one), None)
