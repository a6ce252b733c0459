"""What the API takes and gives, besides the report. It is public: add fields, never rename or remove."""

from typing import Annotated

from msgspec import Meta, Struct

from letopis.cast_file import RULEBOOKS
from letopis.formats import FORMATS
from letopis.store.archive import Listed

# Listed for the document only: a wrong one is refused where the commands refuse it, with the choices.
Rulebook = Annotated[str, Meta(extra_json_schema={"enum": ["auto", *RULEBOOKS]})]
Format = Annotated[str, Meta(extra_json_schema={"enum": list(FORMATS)})]


class Submission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    text: str | None = None
    url: str | None = None
    title: str | None = None
    rules: Rulebook = "auto"
    cast: str | None = None
    encoding: str | None = None


class AuditRequest(Submission, frozen=True, kw_only=True):
    at: str | int | None = None
    format: Format = "json"
    with_secrets: bool = False


class ImportRequest(Submission, frozen=True, kw_only=True):
    campaign: str | None = None


class ReportRequest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Format = "json"
    with_secrets: bool = False


class PostCounts(Struct, frozen=True, kw_only=True):
    added: int
    edited: int
    vanished: int


class ImportResult(Struct, frozen=True, kw_only=True):
    schema: int = 1
    id: str
    title: str
    new: bool
    changed: bool
    posts: PostCounts
    page: str


class ThreadList(Struct, frozen=True, kw_only=True):
    schema: int = 1
    threads: list[Listed]
