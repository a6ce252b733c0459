"""Rows as a CSV file that Excel opens rightly with a double click."""

import csv
import io
from collections.abc import Iterable, Sequence

from letopis.messages import Catalogue
from letopis.printable import printable

Cell = str | int | None

LONGEST_CELL = 32_000  # Excel spills a longer one into the next row


def csv_of(header: Sequence[str], rows: Iterable[Sequence[Cell]], say: Catalogue) -> str:
    """Excel takes a file for UTF-8 only by its byte order mark, and in Russian splits it at semicolons."""
    text = io.StringIO()
    # All text is quoted, or an Excel that splits at the other mark could find a formula in mid-cell.
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in (header, *rows))
    return "\ufeff" + text.getvalue()


def _cell(value: Cell) -> str | int:
    if not isinstance(value, str):
        return "" if value is None else value
    text = printable(value).strip()[:LONGEST_CELL]
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text
