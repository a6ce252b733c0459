"""The public error, and the one place where a refusal is put into words."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.errors import Refusal
from letopis.messages import Catalogue
from letopis.printable import printable


class LetopisError(Exception):
    """The job could not be done. The message gives the cause and the remedy."""


@contextmanager
def refusals_worded(say: Catalogue) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LetopisError(printable(say(f"errors.{refusal.key}", **refusal.values))) from refusal
