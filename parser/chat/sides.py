"""Who says that they fight together, or takes another's side."""

from parser.chat.lines import Line
from parser.roster import Mention


def note_sides(line: Line, mentions: list[Mention]) -> None:
    text = line.text
    speaker = [line.person] if line.person and text.any("me", "we") else []
    if "against" in text:
        split = text.places("against")[0]
        first = [one for found in mentions if found.at < split for one in found.people]
        second = [one for found in mentions if split < found.at < text.sentence(split).stop for one in found.people]
        sides = [first + speaker if text.within(range(split), "me", "we") else first, second]
    else:
        sides = [[*speaker, *(one for found in mentions if text.means(found.at - 1, "siding") for one in found.people)]]
    for side in sides:
        for person in side:
            person.friends.update(side)
