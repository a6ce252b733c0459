"""Adding the names of a fight to the roster, each in the nominative."""

from collections import Counter

from parser import strangers
from parser.dnd.cast.heads import creatures_in, end_of_name, heads_in, is_nickname, mounts_in, name_goes_on
from parser.dnd.cast.sheets import CLASSES
from parser.dnd.lines.says import Say
from parser.roster import Roster
from parser.text import Text
from parser.vocabulary import Word


def find_names(says: list[Say], roster: Roster) -> None:
    shapes = {word.text for say in says for word in shapes_in(say)}
    capitalised = _capitalised(says)
    for say in says:
        text = say.text
        mentions = None
        for at in sorted({*heads_in(say), *creatures_in(say), *mounts_in(say)}):
            last = at + (name_goes_on(text, at) and text.words[at + 1].capital)
            mentions = roster.mentions(text, ()) if mentions is None else mentions
            is_known = any(found.at <= last and at < found.end for found in mentions)
            if not is_known and shapes.isdisjoint(word.text for word in text.words[at : end_of_name(text, at)]):
                if is_nickname(say, at):
                    _add_nickname(roster, text.words[at].written)
                else:
                    _add(roster, *_in_nominative(capitalised, says, text, at))
                mentions = None
    titled = Counter(
        word.written
        for say in says
        for at, word in enumerate(say.text.words)
        if word.capital and say.text.word(at - 1).text == "the"
    )
    for name, count in titled.items():
        text = Text(name, says[0].text.vocabulary)
        if count > 2 and not roster.mentions(text, ()) and set(text.words[0].senses) <= {"gm-name", "beast", *CLASSES}:
            roster.add(name)


def shapes_in(say: Say) -> list[Word]:
    """The beast that its writer turns into."""
    text = say.text
    nearby = [text.words[place] for at in text.places("form") for place in text.clause(at) if place > at]
    return [word for word in nearby if strangers.is_being(word)][:1]


def _in_nominative(capitalised: dict[str, tuple[int, int]], says: list[Say], text: Text, at: int) -> tuple[Text, int]:
    """A roll's label declines a name that another line may give in the nominative."""
    word = text.words[at]
    if word.text.isascii() or word.is_likely("nomn") or _is_unlisted(word):
        return text, at
    places = [capitalised[lemma] for lemma in word.lemmas[1:] if lemma in capitalised]
    return (says[min(places)[0]].text, min(places)[1]) if places else (text, at)


def _capitalised(says: list[Say]) -> dict[str, tuple[int, int]]:
    """The line and the place at which each capitalised word first stands."""
    first: dict[str, tuple[int, int]] = {}
    for line, say in enumerate(says):
        for at, word in enumerate(say.text.words):
            if word.capital:
                first.setdefault(word.text, (line, at))
    return first


def _is_unlisted(word: Word) -> bool:
    """A name that the dictionary lacks may be spelt like the genitive plural of another word."""
    return word.is_likely("plur", "gent") and not word.text.endswith(("ов", "ев", "ей", "х"))


def _add_nickname(roster: Roster, name: str) -> None:
    """The dictionary cannot decline it."""
    person = roster.add(name)
    for ending in ("я", "ю", "ем"):
        roster.call(person, name[:-1] + ending)


def _add(roster: Roster, text: Text, at: int) -> None:
    word = text.words[at]
    name = " ".join(one.written for one in text.words[at : end_of_name(text, at)])
    if word.text.isascii():
        is_one = not (word.text.endswith("s") and "beast" in word.senses)
    else:
        is_one = _is_unlisted(word) or (not word.is_likely("plur") and (word.may_be("nomn") or not word.known))
    if is_one and not roster.known_as(name):
        is_titled = (
            " " in name and word.may_be("NOUN", "anim") and not word.is_likely("Name") and text.word(at + 1).capital
        )
        roster.call(roster.add(name.partition(" ")[2] if is_titled else name[0].upper() + name[1:]), name)
