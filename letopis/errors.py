"""The public error, and the one place where a refusal is put into words."""

import os
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.errors import Refusal
from letopis.messages import Catalogue
from letopis.printable import printable

# A store's address given in the wrong place is quoted back as an unknown argument or a missing file.
_PASSWORD = re.compile(r"(?<=:/)[^\s:@]{0,200}:\S{0,200}(?=@)|(?<=password=)\S+")


class LetopisError(Exception):
    """The job could not be done. The message gives the cause and the remedy."""


@contextmanager
def refusals_worded(say: Catalogue) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LetopisError(worded(refusal, say)) from refusal


def worded(error: Exception, say: Catalogue, section: str = "errors") -> str:
    """A refusal's cause and remedy, or for any other error a request to report it. `section` may have its own words."""
    if isinstance(error, Refusal):
        key = own if (own := f"{section}.{error.key}") in say.templates else f"errors.{error.key}"
        return _PASSWORD.sub("***", printable(say(key, **error.values)))
    if os.environ.get("LETOPIS_TRACEBACK"):
        traceback.print_exception(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return say("errors.fault", cause=printable(f"{error!r:.200}, {Path(place.filename).name}:{place.lineno}"))
