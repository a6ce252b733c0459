"""What was pasted, dropped or sent, as a copy of a thread. Nothing here is ever taken for a path."""

from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath

from domain.cast import Cast
from domain.errors import Refusal
from ingest.decode import ENCODINGS
from ingest.load import from_bytes, gathered, natural_order
from letopis.cast_file import cast_from
from letopis.sources import Capture, fetched
from letopis.web.settings import Settings

ENCODING_CHOICES = [name for name in ENCODINGS if name != "utf-8-sig"]
LONGEST_NAME = 200

Files = Sequence[tuple[str, bytes]]
Progress = Callable[[int, int], None]


def of_text(text: str, name: str) -> Capture:
    # A browser sends every line break as CRLF.
    return Capture([from_bytes(text.replace("\r\n", "\n").encode(), as_name(name))], "utf-8")


def of_files(files: Files, encoding: str | None = None) -> Capture:
    """They are the parts of one thread, in the order that a person would sort their names."""
    ordered = sorted(files, key=lambda file: natural_order(file[0]))
    return Capture(gathered(from_bytes(data, _file_name(name)) for name, data in ordered), encoding)


def of_address(
    address: str,
    settings: Settings,
    cast: Cast | None = None,
    encoding: str | None = None,
    progress: Progress = lambda done, total: None,
) -> Capture:
    """The only way in which the app fetches, so that the guard is never left out."""
    copy = fetched(address, cast or Cast(), encoding, progress, guard=settings.guard)
    return Capture(copy.documents, encoding, True, copy.gaps)


def cast_among(files: Files) -> tuple[Cast | None, Files]:
    """A `.toml` file that is dropped with a log is its cast file."""
    casts = [file for file in files if file[0].lower().endswith(".toml")]
    if len(casts) > 1:
        raise Refusal("web-two-casts")
    cast = cast_from(casts[0][1], _file_name(casts[0][0])) if casts else None
    return cast, [file for file in files if file not in casts]


def as_name(title: str) -> str:
    """A thread is titled by the last step of its file's name, so a title's own slashes must not look like steps."""
    return " ".join(title.replace("/", "∕").replace("\\", "∖").split())[:LONGEST_NAME]


def _file_name(name: str) -> str:
    return as_name(PureWindowsPath(name).name) or "?"
