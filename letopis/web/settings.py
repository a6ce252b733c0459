"""How the app was asked to run."""

from dataclasses import dataclass, field

from ingest.fetch.guard import Guard
from letopis.messages import Language


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    names: frozenset[str] = frozenset()  # of this server, besides loopback's, in lower case
    language: Language | None = None  # until a visitor chooses one; None follows the browser
    upload_megabytes: int = 256
    guard: Guard = field(default_factory=Guard)
