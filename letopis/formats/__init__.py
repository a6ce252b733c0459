"""The forms that a report can take. To add one, write its module and name it here."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from letopis.formats import bbcode, markdown, terminal, text
from letopis.formats.document import Document
from letopis.messages import Catalogue
from letopis.output import Json, Output

if TYPE_CHECKING:
    from letopis.audited import Audit

Format = Callable[["Audit", Catalogue], Output]


def _from(module: str) -> Format:
    """Imported when it is used, so that `--help` loads neither the store nor the templates."""

    def render(audit: "Audit", say: Catalogue) -> Output:
        output: Output = import_module(module).render(audit, say)
        return output

    return render


def _posting(markup: Callable[[Document], str]) -> Format:
    def render(audit: "Audit", say: Catalogue) -> Output:
        from letopis.formats.posting import document_of

        return markup(document_of(audit, say))

    return render


DOCUMENT_FORMATS: dict[str, Callable[[Document], Output]] = {
    "text": terminal.render,
    "md": markdown.render,
    "bbcode": bbcode.render,
}
FORMATS: dict[str, Format] = {
    "text": lambda audit, say: text.render(audit.report, say),
    "json": lambda audit, _: Json(audit.report),
    "html": _from("letopis.html.report"),
    "md": _posting(markdown.render),
    "bbcode": _posting(bbcode.render),
    "csv": _from("letopis.formats.rows"),
}
# These are made to be passed on, so they leave secrets out unless asked.
SHARED_FORMATS = frozenset({"html", "md", "bbcode", "csv"})
