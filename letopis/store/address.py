"""Where a store is: a file's path or a database's URL."""

import os
import re
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from domain.errors import Refusal

_URL = re.compile(r"[A-Za-z][\w+]+://")
_DRIVERS = {
    **dict.fromkeys(("postgresql", "postgres"), "postgresql+psycopg"),
    "sqlite": "sqlite",
}


@dataclass(frozen=True, slots=True)
class Address:
    url: URL = field(repr=False)
    is_default: bool = False

    @property
    def file(self) -> Path | None:
        if self.url.drivername != "sqlite" or self.url.database in (None, "", ":memory:"):
            return None
        return Path(str(self.url.database).removeprefix("file:" if "uri" in self.url.query else ""))

    @property
    def name(self) -> str:
        """Fit to show: a password may stand in the query as well as before the host."""
        url = self.url
        shown = URL.create(url.get_backend_name(), url.username, None, url.host, url.port, url.database)
        return str(self.file or shown)

    def without_password(self, text: str) -> str:
        passwords = [self.url.password, *self.url.normalized_query.get("password", ())]
        for password in filter(None, passwords):
            text = text.replace(password, "***")
        return text


def address_of(db: str | PathLike[str] | None) -> Address:
    """`db`, else `LETOPIS_DB`, else one file in the user's data folder."""
    given = os.fspath(db or os.environ.get("LETOPIS_DB", "")).strip()
    if not given:
        from platformdirs import user_data_path

        file = user_data_path("letopis", appauthor=False) / "letopis.db"
        return Address(URL.create("sqlite", database=str(file)), is_default=True)
    if _URL.match(given):
        return Address(_parsed(given))
    # A mistyped URL would otherwise become a file's name, password and all.
    if re.search(r"password\s*=|://|^postgres\S*:", given, re.IGNORECASE):
        raise Refusal("store-url-invalid")
    return Address(URL.create("sqlite", database=str(Path(given).expanduser())))


def _parsed(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise Refusal("store-url-invalid") from None
    if url.get_backend_name() not in _DRIVERS:
        raise Refusal("store-kind-unknown", kind=url.get_backend_name())
    # An unescaped @ or / in a password spills the rest of it into the host or the database's name.
    if url.get_backend_name() != "sqlite" and "@" in f"{url.host}{url.database}":
        raise Refusal("store-url-invalid")
    return url.set(drivername=_DRIVERS[url.get_backend_name()])
