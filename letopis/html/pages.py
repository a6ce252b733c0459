"""A template, filled in: one page that needs no other file and runs no script but its own."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from letopis.formats.document import safe_url
from letopis.messages import Catalogue

ASSETS = Path(__file__).parent / "assets"


class Inline(NamedTuple):
    text: Markup
    source: str  # how a Content-Security-Policy allows exactly this text


def render_page(template: str, say: Catalogue, **values: object) -> str:
    """A template that extends `base.html` may set `styles` and `scripts` to the names of more files in `assets/`."""
    return _environment().get_template(template).render(say=say, **values)


@cache
def inline(*names: str) -> Inline:
    text = "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
    return Inline(Markup(text), f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("letopis.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["inline"] = inline
    environment.filters.update(safe_url=safe_url, zip=zip)
    return environment
