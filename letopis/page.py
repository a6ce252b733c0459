"""Lines of text for a terminal. Nothing put on a page is read as markup, and no control character gets through.

Rich does only the colours: its own layout would take longer than the audit on a log of many fights.
"""

import shutil
import textwrap
from collections.abc import Sequence
from typing import TextIO

from letopis.printable import printable

NARROWEST, WIDEST = 40, 100


class Page:
    def __init__(self) -> None:
        # One short of the edge, where the Windows console would add an empty line.
        self.width = min(max(shutil.get_terminal_size().columns - 1, NARROWEST), WIDEST)
        self._lines: list[tuple[str, str]] = []

    def write(self, text: str, style: str = "", *, indent: int = 0, label: str = "") -> None:
        """Add a paragraph, whose further lines hang under the end of `label`."""
        first, text = " " * indent + printable(label), printable(text)
        if len(first) + len(text) <= self.width:
            self._lines.append(((first + text).rstrip(), style))
            return
        rest = " " * min(len(first), self.width // 2)
        lines = textwrap.wrap(text, self.width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
        self._lines += [(line, style) for line in lines or [first.rstrip()]]

    def write_unbroken(self, text: str) -> None:
        """Add a line that is to be copied whole."""
        self._lines.append((printable(text), ""))

    def skip(self) -> None:
        if self._lines and self._lines[-1][0]:
            self._lines.append(("", ""))

    def heading(self, text: str) -> None:
        self.skip()
        self.write(text, "bold")
        self.write("─" * self.width, "dim")

    def table(self, rows: Sequence[Sequence[str]], *, indent: int = 0, widest: int = 24) -> None:
        """Add rows in aligned columns, of which the last wraps."""
        cells = [[printable(cell) for cell in row[:-1]] for row in rows]
        widths = [min(max(map(len, column)), widest) for column in zip(*cells, strict=True)]
        for row, leading in zip(rows, cells, strict=True):
            label = "".join(f"{cell:{width}}  " for cell, width in zip(leading, widths, strict=True) if width)
            if indent + len(label) > self.width * 2 // 3 and indent + len(label) + len(row[-1]) > self.width:
                self.write(label, indent=indent)
                self.write(row[-1], indent=indent + 4)
            else:
                self.write(row[-1], indent=indent, label=label)

    def plain(self) -> str:
        return "".join(f"{line}\n" for line, _ in self._lines)

    def print(self, stream: TextIO) -> None:
        if not stream.isatty():
            stream.write(self.plain())
            return
        from rich.console import Console
        from rich.segment import Segment, Segments
        from rich.style import Style

        console = Console(file=stream)
        coloured = not console.no_color
        styled = (Segment(f"{line}\n", Style.parse(style) if coloured else None) for line, style in self._lines)
        console.print(Segments(styled), crop=False)
