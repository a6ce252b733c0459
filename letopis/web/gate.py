"""What every request must pass before any route sees it, and the headers that every answer gets."""

import hashlib
import hmac
import ipaddress
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Refusal
from letopis.web import failures
from letopis.web.settings import Settings
from letopis.web.visit import SCRIPT, STYLE, Visit, see_other

HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; style-src {STYLE.source}; script-src {SCRIPT.source}; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With `no-referrer` a browser would send the app's own forms from the origin "null".
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
PASS_COOKIE = "letopis-pass"
PASS_SECONDS = 30 * 24 * 3600
LONGEST_TOKEN = 1024

_HOST = re.compile(r"(?:\[(?P<six>[\da-f:.]+)]|(?P<name>[\w.-]+))(?::\d{1,5})?")


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            await (await _turned_away(request) or self.app)(scope, receive, send_with_headers)
        except Exception as error:
            await failures.answer(request, error)(scope, receive, send_with_headers)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


async def _turned_away(request: Request) -> Response | None:
    visit = Visit(request)
    if not _is_own(host := request.headers.get("host", "").lower(), visit.settings):
        raise Refusal("web-foreign-host")
    if request.method not in ("GET", "HEAD") and not all(_signs_of_own_page(request, host)):
        raise Refusal("web-cross-site")
    token = visit.settings.token
    if token is None:
        return None
    if (request.method, request.scope["path"]) == ("POST", "/login"):
        return await _login(visit, token)
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and _same(given.strip(), token):
        return None
    return None if _same(request.cookies.get(PASS_COOKIE, ""), _pass(token)) else _ask_for_token(visit)


def _is_own(host: str, settings: Settings) -> bool:
    """Another site can point its own name at this computer, but it cannot pass for an address in figures."""
    if not (found := _HOST.fullmatch(host)):
        return False
    name = found["six"] or found["name"]
    return is_loopback(name) or name in settings.names or bool(settings.token and _address(name))


def _signs_of_own_page(request: Request, host: str) -> Iterator[bool]:
    """A browser always says where a form came from. A program says nothing, and has no cookies to be abused."""
    yield request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if source := request.headers.get("origin") or request.headers.get("referer"):
        yield source.lower().split("/")[2:3] == [host]


async def _login(visit: Visit, token: str) -> Response:
    async with visit.request.form(max_files=0, max_fields=2, max_part_size=4 * LONGEST_TOKEN) as form:
        given = str(form.get("token", "")).strip()
    if not _same(given, token):
        return _ask_for_token(visit, visit.say("web.login.wrong"))
    # Back to the page that asked. Only its path is taken, so this can lead to no other site.
    asked = urlsplit(visit.request.headers.get("referer", ""))
    path = "/" + asked.path.lstrip("/\\") if asked.path != "/login" else "/"
    response = see_other(path + (f"?{asked.query}" if asked.query else ""))
    secure = visit.request.headers.get("origin", "").startswith("https:")
    response.set_cookie(PASS_COOKIE, _pass(token), max_age=PASS_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response


def _ask_for_token(visit: Visit, problem: str = "") -> Response:
    if failures.wants_json(visit.request):
        response = failures.answer(visit.request, Refusal("web-token"))
    else:
        response = visit.page("app/login.html", 401, problem=problem)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _pass(token: str) -> str:
    """What a browser keeps in place of the token. It lapses when the token is changed."""
    return hmac.new(token.encode(), PASS_COOKIE.encode(), hashlib.sha256).hexdigest()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
