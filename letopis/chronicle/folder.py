"""Putting a site in place of an earlier one, without touching anything else.

Each page ends with a seal: a digest of its name and content. So a page shows by itself that Letopis wrote it and
that nobody has changed it since, and there is no list of files to lose.
"""

import hashlib
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from domain.errors import Refusal
from letopis.chronicle.names import INDEX, PAGE

_UNFINISHED = ".letopis-unfinished-"
_SPARE = ".old"
# File managers drop these into any folder that is opened. They are left alone.
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini", ".directory"})


def write_site(folder: Path, pages: Iterable[tuple[str, str]]) -> int:
    """`pages` are names and contents. Nothing is replaced until all are written. Returns their number."""
    try:
        if folder.exists() and not folder.is_dir():
            raise Refusal("chronicle-not-a-folder", name=str(folder))
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            return _write(folder, pages)
        except BaseException:
            if is_new:
                with suppress(OSError):
                    folder.rmdir()
            raise
    except OSError as error:
        raise Refusal("chronicle-cannot-write", name=str(folder), cause=error.strerror or "") from error


def _write(folder: Path, pages: Iterable[tuple[str, str]]) -> int:
    _earlier_pages(folder)  # refuse before the long work
    for left in list(filter(_is_unfinished, folder.iterdir())):  # by a run that was killed
        shutil.rmtree(left)
    # Inside the folder, which may be the current one, a drive of its own, or the only place open to writing.
    # Not a `TemporaryDirectory`: on Windows its files stay private to their owner after a move.
    work, fresh = folder / f"{_UNFINISHED}{uuid4().hex[:8]}", []
    work.mkdir()
    try:
        for page, html in pages:
            content = html.encode(errors="replace").rstrip() + b"\n"
            (work / page).write_bytes(content + _seal(page, content))
            fresh.append(page)
        _exchange(folder, work, fresh, _earlier_pages(folder))
    finally:
        shutil.rmtree(work, ignore_errors=True)
    return len(fresh)


def _exchange(folder: Path, work: Path, fresh: list[str], earlier: set[str]) -> None:
    """If any step fails, those before it are undone."""
    touched = []
    try:
        for page in [*sorted(fresh, key=lambda page: page == INDEX), *sorted(earlier.difference(fresh))]:
            touched.append(page)
            if page in earlier:
                (folder / page).replace(work / (page + _SPARE))
            if (work / page).exists():
                (work / page).replace(folder / page)
    except BaseException:
        for page in touched:
            if page not in earlier:
                (folder / page).unlink(missing_ok=True)
            elif (spare := work / (page + _SPARE)).exists():
                spare.replace(folder / page)
        raise


def _earlier_pages(folder: Path) -> set[str]:
    """Refuses a folder that holds anything else."""
    entries = sorted(entry for entry in folder.iterdir() if entry.name not in _LITTER and not _is_unfinished(entry))
    for entry in entries:
        if not _is_sealed(entry):
            raise Refusal("chronicle-foreign-file", name=str(folder), file=entry.name)
    return {entry.name for entry in entries}


def _is_unfinished(entry: Path) -> bool:
    if not entry.name.startswith(_UNFINISHED) or entry.is_symlink() or not entry.is_dir():
        return False
    return all(file.is_file() and PAGE.fullmatch(file.name.removesuffix(_SPARE)) for file in entry.iterdir())


def _is_sealed(entry: Path) -> bool:
    if not PAGE.fullmatch(entry.name) or entry.is_symlink() or not entry.is_file():
        return False
    content, opening, rest = entry.read_bytes().rpartition(b"<!-- letopis ")
    return opening + rest == _seal(entry.name, content)


def _seal(page: str, content: bytes) -> bytes:
    return f"<!-- letopis {hashlib.sha256(page.encode() + content).hexdigest()} -->\n".encode()
