"""What a report for others leaves out: whispers, hidden rolls and IP addresses."""

import dataclasses
import ipaddress
import re
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from domain.events import RollMade
from domain.events.history import Witness
from domain.posts import Post
from letopis.audited import Audit
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.report import Finding, Quote
from projections.results import Replay

Value = TypeVar("Value")

_ADDRESS = re.compile(
    r"(?<!\d)(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)|(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?![\w:])",
    re.IGNORECASE,
)
# Every address holds one of these, and JSON writes them as they are.
_SIGN_OF_AN_ADDRESS = re.compile(rb"\.\d{1,3}\.\d{1,3}\.\d|:(?::|(?:[\da-fA-F]{1,4}:){6})")


class Veil:
    """Gives any structs, containers or text without this thread's secrets. A secret post keeps its place."""

    def __init__(self, reading: Reading, hidden_finding: str = "") -> None:
        self._secret = {post.id for post in reading.thread.posts if post.secret}
        self._secret_texts = {post.text for post in _every_version(reading) if post.secret}
        self._hidden_finding = hidden_finding

    def __call__(self, value: Value) -> Value:
        veiled: Value = self._veiled(value)
        return veiled

    def _veiled(self, value: Any) -> Any:
        if type(value) is str:
            return without_addresses(value)
        if isinstance(value, Struct | tuple | list) and self._has_nothing_to_hide(value):
            return value
        if isinstance(value, Struct):
            return self._struct(self._blanked(value))
        if type(value) in (tuple, list):
            return type(value)(self._veiled(item) for item in value if not self._is_dropped(item))
        if type(value) is dict:
            return {self._veiled(key): self._veiled(item) for key, item in value.items()}
        return value

    def _has_nothing_to_hide(self, value: object) -> bool:
        """Most logs have nothing, and one search costs far less than a walk through every field."""
        return not (self._secret or self._secret_texts or _SIGN_OF_AN_ADDRESS.search(json.encode(value)))

    def _struct(self, value: Struct) -> Struct:
        # A post's link has the site's own address, which may be a number.
        fields = (name for name in value.__struct_fields__ if name != "link")
        return replace(value, **{name: self._veiled(getattr(value, name)) for name in fields})

    def _is_dropped(self, item: object) -> bool:
        if isinstance(item, Witness):
            return item.text in self._secret_texts
        if isinstance(item, Quote):
            return not item.thread and (item.post in self._secret or self._is_secret_version(item))
        return isinstance(item, RollMade) and item.post in self._secret

    def _is_secret_version(self, quote: Quote) -> bool:
        return hasattr(quote, "version") and quote.quote in self._secret_texts

    def _blanked(self, value: Struct) -> Struct:
        if isinstance(value, Post):
            return Post(id=value.id, author="", text="", time=value.time, secret=True) if value.secret else value
        if isinstance(value, Finding) and (value.post in self._secret or any(map(self._is_dropped, value.evidence))):
            return replace(value, message=self._hidden_finding, settled_by=None)  # its words may give the roll away
        if hasattr(value, "quote") and getattr(value, "post", None) in self._secret:
            return replace(value, quote="")
        return value


def for_sharing(audit: Audit, say: Catalogue) -> Audit:
    veil = Veil(audit.reading, say("sharing.hidden-finding"))
    reading = dataclasses.replace(audit.reading, thread=veil(audit.reading.thread), events=veil(audit.reading.events))
    return Audit(veil(audit.report), reading, veil(audit.replay), veil(audit.title), audit.all_events)


def one_for_sharing(audit: Audit, finding: Finding, say: Catalogue) -> Audit:
    """An audit that holds only this finding and the posts that it cites."""
    cited = {finding.post, *(quote.post for quote in finding.evidence)}
    veil = Veil(audit.reading, say("sharing.hidden-finding"))
    thread = replace(audit.reading.thread, posts=tuple(audit.posts[post] for post in cited if post in audit.posts))
    report = replace(audit.report, fights=(), findings=(finding,), unread=(), gaps=(), rulings=())
    reading = dataclasses.replace(audit.reading, thread=veil(thread), events=[])
    return Audit(veil(report), reading, Replay(fights=(), findings=(), unread=()), veil(audit.title), [])


def without_addresses(text: str) -> str:
    """Letter for letter, so that places in the text still hold."""
    return _ADDRESS.sub(_masked, text) if text.count(".") > 2 or text.count(":") > 1 else text


def _masked(found: re.Match[str]) -> str:
    try:
        ipaddress.ip_address(found[0])
    except ValueError:  # a time or a version
        return found[0]
    return re.sub(r"\w", "×", found[0])


def _every_version(reading: Reading) -> list[Post]:
    return [version.post for kept in reading.stored.record.ever for version in kept.versions]
