"""The report of an audit as one web page."""

from collections.abc import Sequence

from letopis.audited import Audit
from letopis.formats.verdict import verdict
from letopis.html.pages import render_page
from letopis.messages import Catalogue


def render(
    audit: Audit,
    say: Catalogue,
    *,
    title: str | None = None,
    nav: Sequence[tuple[str, str]] = (),
    only_fight: int | None = None,
) -> str:
    """`nav` is the text and relative address of each link above it. `only_fight` counts from 1."""
    return render_page("report.html", say, title=title or audit.title, nav=nav, verdict=verdict(audit.report, say))
