"""Polite requests to one site. Every request, redirects included, leaves through `Client._send`."""

import ssl
import zlib
from dataclasses import dataclass
from http.cookiejar import CookieJar
from importlib.metadata import version

import httpx
from httpx import URL, codes
from socksio import SOCKSError

from domain.errors import Refusal
from ingest.fetch.addresses import linked, site
from ingest.fetch.failure import Failure
from ingest.fetch.guard import Guard, put_on_guard
from ingest.fetch.pace import Pace, retry_after
from ingest.fetch.walls import is_login, robot_check, wall

ATTEMPTS = 3
LONGEST_WAIT = 120  # seconds; a site that asks for more is left alone
MAX_REDIRECTS = 8
MAX_MEGABYTES = 32
SILENCE_SECONDS = 30.0
PAGE_SECONDS = 180  # for a server that keeps sending, but by the drop

_GZIP_MAGIC = b"\x1f\x8b"
_PASSING = {"page-busy", "page-server-error", "page-timeout", "page-dropped"}


@dataclass(frozen=True, slots=True)
class Answer:
    url: URL
    status: int
    headers: httpx.Headers
    body: bytes


class Client:
    def __init__(self, home: URL, pace: Pace, cookies: CookieJar | None = None, guard: Guard | None = None) -> None:
        self.home = home
        self._pace = pace
        self._minutes_barred = 0
        headers = {"User-Agent": f"Letopis/{version('letopis')} (role-play thread auditor)", "Accept-Encoding": "gzip"}
        try:
            self._http = httpx.Client(headers=headers, cookies=cookies, timeout=SILENCE_SECONDS)
        except (ValueError, httpx.InvalidURL, OSError) as error:
            raise Refusal("network-settings") from error  # the error's own text may hold a proxy's password
        if guard:
            put_on_guard(self._http, guard)

    def close(self) -> None:
        self._http.close()

    def get(self, url: URL) -> Answer:
        """The page at `url`, or where that redirects to on the same site. Raises `Failure`."""
        target = url
        for _ in range(MAX_REDIRECTS + 1):
            answer = self._persist(target)
            if codes.is_success(answer.status):
                return answer
            moved = linked(target, answer.headers["location"])
            if moved is None:
                raise Failure("page-refused", url, status=answer.status)
            if site(moved) != site(self.home):
                raise Failure("page-login" if is_login(moved) else "page-elsewhere", url, target=str(moved))
            target = moved
        raise Failure("page-redirect-loop", url)

    def _persist(self, url: URL) -> Answer:
        for attempt in range(1, ATTEMPTS):
            try:
                return self._attempt(url)
            except Failure as failure:
                if failure.key not in _PASSING:
                    raise
                self._pace.hold_off(url.host, 2**attempt)
        return self._attempt(url)

    def _attempt(self, url: URL) -> Answer:
        if self._minutes_barred:
            raise Failure("page-come-later", url, minutes=self._minutes_barred)
        answer = self._send(url)
        if codes.is_success(answer.status) or (codes.is_redirect(answer.status) and "location" in answer.headers):
            return answer
        wait = retry_after(answer.headers)
        if wait > LONGEST_WAIT:
            self._minutes_barred = round(wait / 60)
            raise Failure("page-come-later", url, minutes=self._minutes_barred)
        self._pace.hold_off(url.host, wait)
        raise _failure(answer)

    def _send(self, url: URL) -> Answer:
        if site(url) != site(self.home):
            raise Failure("page-elsewhere", self.home, target=str(url))
        self._pace.wait_for(url.host)
        deadline = self._pace.now() + PAGE_SECONDS
        try:
            with self._http.stream("GET", url) as response:
                return Answer(url, response.status_code, response.headers, self._body(response, url, deadline))
        except httpx.TimeoutException as error:
            raise Failure("page-timeout", url) from error
        except (httpx.ProxyError, SOCKSError) as error:
            raise Failure("page-unreachable", url) from error
        except httpx.ConnectError as error:
            raise Failure("page-certificate" if _is_distrust(error) else "page-unreachable", url) from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, zlib.error) as error:
            raise Failure("page-dropped", url) from error

    def _body(self, response: httpx.Response, url: URL, deadline: float) -> bytes:
        body = bytearray()
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > MAX_MEGABYTES << 20:
                raise Failure("page-too-large", url, megabytes=MAX_MEGABYTES)
            if self._pace.now() > deadline:
                raise Failure("page-timeout", url)
        data = bytes(body)
        if response.headers.get("content-encoding", "").lower() in ("gzip", "deflate") and data:
            data = _unpacked(data, url)
        return _unpacked(data, url) if data.startswith(_GZIP_MAGIC) else data


def _unpacked(data: bytes, url: URL) -> bytes:
    """Done here, because httpx would unpack any amount at once."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or zlib, by its header
    unpacked = unpacker.decompress(data, (MAX_MEGABYTES << 20) + 1)
    if len(unpacked) > MAX_MEGABYTES << 20:
        raise Failure("page-too-large", url, megabytes=MAX_MEGABYTES)
    if not unpacker.eof:
        raise Failure("page-dropped", url)
    return unpacked


def _failure(answer: Answer) -> Failure:
    url, status = answer.url, answer.status
    if answer.headers.get("cf-mitigated") == "challenge":
        return Failure("page-anti-bot", url)
    if status in (codes.NOT_FOUND, codes.GONE):
        return Failure("page-missing", url, status=status)
    text = answer.body.decode("utf-8", "replace")
    if status in (codes.FORBIDDEN, codes.TOO_MANY_REQUESTS, codes.SERVICE_UNAVAILABLE):
        if check := robot_check(url, text):
            return check
    if status == codes.TOO_MANY_REQUESTS:
        return Failure("page-busy", url)
    if status in (codes.UNAUTHORIZED, codes.FORBIDDEN):
        return wall(url, text) or Failure("page-login", url)
    return Failure("page-server-error" if codes.is_server_error(status) else "page-refused", url, status=status)


def _is_distrust(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
