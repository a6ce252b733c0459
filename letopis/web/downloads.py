"""A report in any of its formats, as `letopis audit` would save it."""

from urllib.parse import quote

from fastapi.responses import Response

from domain.errors import Refusal
from letopis.audited import Audit
from letopis.formats import DOCUMENT_FORMATS, FORMATS, SHARED_FORMATS
from letopis.formats.document import Document
from letopis.messages import Catalogue
from letopis.output import as_text
from letopis.sharing import for_sharing

_KINDS = {
    "html": (".html", "text/html"),
    "json": (".json", "application/json"),
    "md": (".md", "text/markdown"),
    "csv": (".csv", "text/csv"),
    "toml": (".toml", "application/toml"),
    "zip": (".zip", "application/zip"),
    "export": (".jsonl", "application/jsonl"),
    "bbcode": (".bbcode.txt", "text/plain"),
}
_PLAIN = (".txt", "text/plain")


def written(audit: Audit, say: Catalogue, form: str, *, with_secrets: bool = False) -> str:
    if form not in FORMATS:
        raise Refusal("web-format", known=", ".join(FORMATS))
    shown = for_sharing(audit, say) if form in SHARED_FORMATS and not with_secrets else audit
    return as_text(FORMATS[form](shown, say))


def replies(document: Document) -> dict[str, str]:
    """In each markup that a forum may take."""
    return {form: as_text(DOCUMENT_FORMATS[form](document)) for form in ("bbcode", "md", "text")}


def media_type(form: str) -> str:
    return _KINDS.get(form, _PLAIN)[1]


def attachment(content: str | bytes, stem: str, form: str) -> Response:
    """`stem` may be a user's text."""
    safe = "".join(letter if letter.isalnum() or letter in " -_" else "_" for letter in stem).strip()[:80]
    name = quote((safe or "letopis") + _KINDS.get(form, _PLAIN)[0])
    return Response(
        content, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}, media_type=media_type(form)
    )
