"""What went wrong, as a page for a person or as JSON for a program."""

from typing import Annotated

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from msgspec import Meta, Struct, to_builtins
from starlette.exceptions import HTTPException

from domain.errors import Refusal
from letopis.errors import worded
from letopis.messages import Catalogue
from letopis.store.failures import StoreFailure
from letopis.web.visit import Visit

_STATUSES = {
    "web-token": 401,
    "web-foreign-host": 403,
    "web-cross-site": 403,
    "web-no-page": 404,
    "web-no-job": 404,
    "web-no-post": 404,
    "web-no-finding": 404,
    "web-no-character": 404,
    "unknown-thread": 404,
    "unknown-campaign": 404,
    "web-method": 405,
    "web-too-large": 413,
    "web-busy": 503,
}
# What a program is told. These are public, and the catalogue's keys are not.
CODES = {
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    413: "too-large",
    422: "refused",
    500: "fault",
    503: "unavailable",
}


class Failure(Struct, frozen=True, kw_only=True):
    schema: int = 1
    error: Annotated[str, Meta(extra_json_schema={"enum": list(CODES.values())})]
    message: str


def cause_of(error: Exception, say: Catalogue) -> str:
    """Where a command's message would name a flag, the catalogue's `web.errors` has one for the page."""
    return worded(error, say, section="web.errors")


def status_of(error: Exception) -> int:
    if not isinstance(error, Refusal):
        return 500
    return 503 if isinstance(error, StoreFailure) else _STATUSES.get(error.key, 422)


def answer(request: Request, error: Exception) -> Response:
    visit, error = Visit(request), _as_refusal(error)
    cause, status = cause_of(error, visit.say), status_of(error)
    if wants_json(request):
        if isinstance(error, Refusal) and f"api.errors.{error.key}" in visit.say.templates:
            cause = worded(error, visit.say, section="api.errors")
        return JSONResponse(to_builtins(Failure(error=CODES[status], message=cause)), status)
    return visit.page("app/failure.html", status, problem=cause)


def wants_json(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith("/api/") or request.headers.get("accept") == "application/json"


def _as_refusal(error: Exception) -> Exception:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return Refusal("web-malformed", cause=f"{first['loc'][-1]}: {first['msg']}")
    if isinstance(error, HTTPException):
        key = {404: "web-no-page", 405: "web-method"}.get(error.status_code, "web-malformed")
        return Refusal(key, cause=str(error.detail))
    return error
