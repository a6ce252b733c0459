"""Whether a GM's creature is someone, or just one of a kind."""

from domain.cast import Cast
from parser import names
from parser.lemmas import Lemmatiser
from parser.vocabulary import vocabulary


def names_one_creature(name: str, cast: Cast) -> bool:
    """«Барон Зарг» is the same in every thread. «Гоблин» and "Guard 2" are not, unless a cast gives them an alias."""
    listed = next((one for one in cast.character if one.name == name), None)
    parts = names.parts(name)
    if any(part.isdecimal() for part in parts):
        return False
    if listed and listed.aliases:
        return True
    words = [part for part in parts if len(part) > 1 and "beast" not in vocabulary("blows", "dnd")[part].senses]
    # English has no dictionary here that would tell a name from a trade.
    return any(bool(listed) if word.isascii() else Lemmatiser().is_proper(word) for word in words)
