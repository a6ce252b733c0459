"""Letopis as a library."""

from collections.abc import Sequence
from os import PathLike

from letopis.errors import refusals_worded
from letopis.messages import Language, catalogue
from letopis.report import Report

Source = str | PathLike[str] | bytes


def audit(
    source: Source | Sequence[Source],
    *,
    rules: str = "auto",
    cast: str | PathLike[str] | None = None,
    at: str | int | None = None,
    lang: Language | None = None,
    encoding: str | None = None,
    cookies: str | PathLike[str] | None = None,
    db: str | PathLike[str] | None = None,
) -> Report:
    """Audit a log, and return the report that `letopis audit --format json` shows.

    `source` is the path of a file or folder, a thread's URL, a log's bytes, or several that make one log;
    or the id of a thread in the store `db`.
    `cast` and `cookies` are the paths of such files. With `at`, the fights stop after that post.
    Raises `LetopisError`, whose message gives the cause and the remedy.
    """
    # Imported here so that importing the package loads neither the store nor the dictionary.
    from letopis import pipeline
    from letopis.audited import audited

    say = catalogue(lang)
    sources = [source] if isinstance(source, str | PathLike | bytes) else source
    with refusals_worded(say), pipeline.collector_paused():
        reading = pipeline.read(sources, rules=rules, cast_file=cast, encoding=encoding, cookies=cookies, db=db)
        return audited(reading, say, None if at is None else str(at)).report
