"""What went wrong, as a page for a person or as JSON for a program."""

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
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
    "unknown-thread": 404,
    "unknown-campaign": 404,
    "web-method": 405,
    "web-too-large": 413,
    "web-busy": 503,
}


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
        code = error.key.removeprefix("web-") if isinstance(error, Refusal) else "fault"
        return JSONResponse({"schema": 1, "error": code, "message": cause}, status)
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
