"""The order of turns, where the table lists it."""

from domain.events import InitiativeRolled, OrderStated
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.roster import Person
from parser.text import Text

_ARROWS = ("→", ">", "->")


def read_order(story: Story, say: Say) -> set[int]:
    """Read a list of the order of turns, and return the places of its numbers."""
    text = say.text
    if say.by_gm and not story.acts and len(chain := _chain(story, say)) > 2:
        story.enlist(*chain)
        story.tell(OrderStated(**story.source(say), order=tuple(person.name for person in chain)))
    first = (text.places("order", "round") or [len(text.words)])[0]
    if "order" not in text and len(story.mentions(say, range(first))) > 1 and not say.marked("ac"):
        first = 0  # the list may stand before the word "round", or with no heading
    if (story.acts and "order" not in text) or say.marked("roll"):
        return set()
    stop = text.sentence(max(first, min(first + 3, len(text.words) - 1))).stop
    mentions = story.mentions(say, range(first, stop))
    numbers = [_number_after(text, found.end) for found in mentions]
    is_bare_list = say.by_gm and all(text.word(found.end).pause and text.word(found.at - 1).pause for found in mentions)
    if len(mentions) < 2 or ("order" not in text and not all(numbers) and not (is_bare_list and "round" in text)):
        return set()
    for found, at in zip(mentions, numbers, strict=True):
        for person in found.people:
            story.enlist(person)
            if at:
                story.tell(InitiativeRolled(**story.source(say, person), total=text.words[at].number or 0))
    if not all(numbers) and not story.acts:
        names = dict.fromkeys(person.name for found in mentions for person in found.people)
        story.tell(OrderStated(**story.source(say), order=tuple(names)))
    return {at for at in numbers if at}


def _number_after(text: Text, end: int) -> int | None:
    places = (at for at in (end, end + 1) if text.word(at).text.isdecimal())
    return next((at for at in places if text.word(at + 1).text != "/" and not text.means(at + 1, "hp")), None)


def _chain(story: Story, say: Say) -> list[Person]:
    """Names joined by arrows need no heading."""
    word = say.text.word
    linked = [one for one in story.mentions(say) if word(one.end).text in _ARROWS or word(one.at - 1).text in _ARROWS]
    return list(dict.fromkeys(person for one in linked for person in one.people))
