"""Cookie files, as browser extensions export them: Netscape's cookies.txt, or a JSON list."""

from http.cookiejar import Cookie, CookieJar
from pathlib import Path

import msgspec

from domain.errors import Refusal
from ingest import limits
from ingest.decode import decode
from ingest.load import Document


class _Exported(msgspec.Struct):
    domain: str
    name: str
    value: str
    path: str = "/"
    secure: bool = False


def load_cookies(file: Path) -> CookieJar:
    try:
        with file.open("rb") as stream:
            data = limits.read_within(stream, limits.COOKIES_MEGABYTES, "cookies-too-large", str(file))
    except OSError as error:
        raise Refusal("cookies-unreadable", name=str(file), cause=error.strerror or "") from error
    # Only ASCII can be sent, so any encoding will do: UTF-16 is ASCII with NULs, which decoding drops.
    text = decode(Document(str(file), data.lstrip(b"\xff\xfe")), "utf-8")
    jar = CookieJar()
    for exported in _listed(text) if text.lstrip().startswith("[") else _in_lines(text):
        pair = exported.name + exported.value
        if pair.isascii() and pair.isprintable():  # nothing else can go into a header
            jar.set_cookie(_cookie(exported))
    if not jar:
        raise Refusal("cookies-unknown", name=str(file))
    return jar


def _listed(text: str) -> list[_Exported]:
    try:
        return msgspec.json.decode(text, type=list[_Exported])
    except (msgspec.DecodeError, RecursionError):
        return []


def _in_lines(text: str) -> list[_Exported]:
    """MozillaCookieJar would want a heading and tabs, drop session cookies, and quote secrets in its errors."""
    rows = [line.strip().removeprefix("#HttpOnly_").split(None, 6) for line in text.splitlines()]
    return [
        _Exported(domain=row[0], path=row[2], secure=row[3].upper() == "TRUE", name=row[5], value="".join(row[6:]))
        for row in rows
        if len(row) >= 6 and row[1].upper() in ("TRUE", "FALSE") and not row[0].startswith("#")
    ]


def _cookie(exported: _Exported) -> Cookie:
    """With no expiry: whether a login still holds is for the site to say."""
    dotted = exported.domain.startswith(".")
    return Cookie(
        version=0,
        name=exported.name,
        value=exported.value,
        port=None,
        port_specified=False,
        domain=exported.domain.lower(),
        domain_specified=dotted,
        domain_initial_dot=dotted,
        path=exported.path,
        path_specified=True,
        secure=exported.secure,
        expires=None,
        discard=True,
        comment=None,
        comment_url=None,
        rest={},
    )
