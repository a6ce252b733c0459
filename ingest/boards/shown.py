"""A piece of an imageboard's HTML, as its reader sees it."""

from typing import TYPE_CHECKING

from ingest.decode import storable
from ingest.markup import own_text

if TYPE_CHECKING:
    from bs4 import Tag

# Ban notices, struck-out words, a browser's buttons on links and long posts, and 4chan's photo data.
_NOT_THE_AUTHORS = (
    ".post__pomyanem, .pomyanem, .public_ban, strong[style*=red], b[style*=red], span.s, strike, del,"
    ".media-expand-button, .expand-large-comment, .abbr, table.exif"
)


def shown(html: "Tag | str | None") -> str:
    if isinstance(html, str):
        if "<" not in html and "&" not in html:  # most names and subjects, which are not worth a parser
            return " ".join(storable(html).split())
        html = storable(html)
    return "" if html is None else own_text(html, leave_out=_NOT_THE_AUTHORS).text
