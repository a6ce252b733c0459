"""Web addresses, and which of them belong to one site."""

import re

from httpx import URL, InvalidURL

from domain.errors import Refusal

# Hosts that are one site. Any other host is a site of its own, with or without `www.`.
DVACH = frozenset({"2ch.hk", "2ch.su", "2ch.life", "2ch.org"})
FOURCHAN = frozenset({"boards.4chan.org", "boards.4channel.org", "a.4cdn.org"})
ARHIVACH = frozenset({"arhivach.hk", "arhivach.vc"})

_SESSION = re.compile(r"(?:sid|s|PHPSESSID)=[0-9a-z]{26,}")
_HOST = re.compile(rb"[\w.:-]+")
_PORTS = range(1 << 16)


def address(text: str) -> URL:
    """The address that a user gave."""
    if url := linked(URL(), text):
        return url
    raise Refusal("address-invalid")


def linked(base: URL, link: str) -> URL | None:
    """Where a link leads, if that is on the web. Passwords and session ids are dropped, since addresses get printed."""
    try:
        url = base.join(link.strip())
        url.raw_host.decode().encode("idna")  # as the resolver will
        if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.raw_host) or (url.port or 0) not in _PORTS:
            return None
        query = "&".join(part for part in url.query.decode().split("&") if not _SESSION.fullmatch(part))
        return url.copy_with(userinfo=b"", query=query.encode() or None, fragment=None)
    except (InvalidURL, ValueError):
        return None


def site(url: URL) -> tuple[frozenset[str], int | None]:
    """Equal for the addresses of one site. The usual ports count as one, so http may lead to https."""
    host = url.host.removeprefix("www.")
    return next((hosts for hosts in (DVACH, FOURCHAN, ARHIVACH) if host in hosts), frozenset({host})), url.port
