"""Whom a word is said of."""

from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.roster import Person


def subjects(story: Story, say: Say, at: int, *, whole_line: bool = False) -> list[Person]:
    """Whom the word at `at` is said of: the names before it, listed together."""
    text = say.text
    before = story.mentions(say, range(0 if whole_line else text.sentence(at).start, at))
    listed = before[-1:]
    for found in reversed(before[:-1]):
        between = text.words[found.end : listed[-1].at]
        if len(between) > 1 or (between and between[0].text != "," and "and" not in between[0].senses):
            break
        listed.append(found)
    return list(dict.fromkeys(person for found in reversed(listed) for person in found.people))
