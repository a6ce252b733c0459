"""The forms that a report can take. To add one, write its module and name it here."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from letopis.messages import Catalogue
from letopis.output import Json, Output

if TYPE_CHECKING:
    from letopis.audited import Audit
    from letopis.formats.document import Document

Format = Callable[["Audit", Catalogue], Output]


def _render_of(module: str) -> Callable[..., Output]:
    """Imported when it is used, so that a command loads only the format that it writes."""

    def render(*given: object) -> Output:
        output: Output = import_module(f"letopis.{module}").render(*given)
        return output

    return render


def _posting(form: str) -> Format:
    def render(audit: "Audit", say: Catalogue) -> Output:
        from letopis.formats.posting import document_of

        return DOCUMENT_FORMATS[form](document_of(audit, say))

    return render


DOCUMENT_FORMATS: dict[str, Callable[["Document"], Output]] = {
    "text": _render_of("formats.terminal"),
    "md": _render_of("formats.markdown"),
    "bbcode": _render_of("formats.bbcode"),
}
FORMATS: dict[str, Format] = {
    "text": lambda audit, say: _render_of("formats.text")(audit.report, say),
    "json": lambda audit, _: Json(audit.report),
    "html": _render_of("html.report"),
    "md": _posting("md"),
    "bbcode": _posting("bbcode"),
    "csv": _render_of("formats.rows"),
}
# These are made to be passed on, so they leave secrets out unless asked.
SHARED_FORMATS = frozenset({"html", "md", "bbcode", "csv"})
