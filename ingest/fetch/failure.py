"""A page that could not be had."""

from httpx import URL

from domain.errors import Refusal


class Failure(Refusal):
    """A refusal if nothing else was read, and otherwise a gap: its key names a message of each kind."""

    def __init__(self, key: str, url: URL, **values: str | int) -> None:
        super().__init__(key, url=str(url), **values)
