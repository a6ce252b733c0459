"""Walls that a post describes."""

import regex

from domain.events import WallStated
from domain.openclose import grid
from parser.openclose.scene import Scene
from parser.prose.passages import Passage
from parser.prose.posters import Entry

_STRETCH = regex.compile(r"\b(\d\d?)\s*(?:[-–—]|по|до|to)\s*(\d\d?)\b")


def note_walls(scene: Scene, entry: Entry, passage: Passage) -> None:
    if "wall" not in passage.text:
        return
    bout = scene.running(entry.person) if entry.person else scene.bout_about(entry, [passage])
    for wall in _wall_along_a_line(scene, passage) or _between_cells(scene, passage):
        if bout and not bout.over:
            bout.tell(WallStated, entry, passage.quote, between=wall)
        else:
            scene.walls.append(wall)


def _between_cells(scene: Scene, passage: Passage) -> list[tuple[str, str]]:
    """Pairs of neighbours. Without «между», two cells beside a wall may be where the fighters stand."""
    text = passage.text
    if "between" not in text and (scene.named([passage]) or text.any("me", "you", "not", "none")):
        return []
    start = min(text.places("wall", "between"))
    names = [scene.cell(name) for at, name in passage.squares.items() if at > start]
    pairs = zip(names[::2], names[1::2], strict=False)
    return [
        (one, other)
        for one, other in pairs
        if (a := grid.cell(one)) and (b := grid.cell(other)) and grid.span(a, b) == 1
    ]


def _wall_along_a_line(scene: Scene, passage: Passage) -> list[tuple[str, str]]:
    """«Стена между столбцами C и D, в рядах 1–3», or between two rows in some columns."""
    text = passage.text
    if passage.squares or not text.any("between") or not text.any("column", "row"):
        return []
    start = text.places("between")[0]
    again = [at for sense in ("column", "row") for at in text.places(sense)[1:]]
    words = text.words[start : min(again, default=len(text.words))]
    columns = [scene.cell(word.written) for word in words if len(word.text) == 1 and word.capital]
    rows = [word.number for word in words if word.number is not None and word.text.lstrip("-–—").isdecimal()]
    between_rows = text.means(start + 1, "row")
    if not between_rows and (stretch := _STRETCH.search(passage.wording(range(start, start + len(words))))):
        rows = list(range(int(stretch[1]), int(stretch[2]) + 1))
    if between_rows and len(rows) == 2:
        return [(f"{column}{rows[0]}", f"{column}{rows[1]}") for column in columns]
    return [(f"{columns[0]}{row}", f"{columns[1]}{row}") for row in rows] if len(columns) == 2 else []
