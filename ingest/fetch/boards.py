"""Imageboards. A thread is one page, so the work is to find the best address for it. arhivach has only the one."""

import re
from urllib.parse import quote

from httpx import URL

from ingest.fetch.addresses import FOURCHAN

# 2ch and vichan share this shape. vichan's `+50` is a thread's last posts alone, and a slug may follow the number.
_RES = re.compile(
    r"(?P<board>.*?/[^/]+)(?P<archive>/arch(?:/[\d-]+)?)?/res/(?P<number>\d+)(?:[-+][^/.]*)?(?:\.html?|\.json)?"
)
_THREAD = re.compile(r"(?P<board>/\w+)/thread/(?P<number>\d+)(?:\.json|\.html|/[^/]*)?")


def json_addresses(url: URL) -> list[URL]:
    if found := _RES.fullmatch(url.path):
        return [_at(url, f"{found['board']}{found['archive'] or ''}/res/{found['number']}.json")]
    if found := _THREAD.fullmatch(url.path):
        api = URL("https://a.4cdn.org") if url.host in FOURCHAN else url
        return [_at(api, f"{found['board']}/thread/{found['number']}.json")]
    return []


def archive_addresses(url: URL) -> list[URL]:
    """Where 2ch keeps a thread that has sunk."""
    found = _RES.fullmatch(url.path)
    if not found or found["archive"]:
        return []
    return [_at(url, f"{found['board']}/arch/res/{found['number']}.{suffix}") for suffix in ("json", "html")]


def _at(url: URL, path: str) -> URL:
    return url.copy_with(path=quote(path), query=None)
