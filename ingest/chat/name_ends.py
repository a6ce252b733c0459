"""Where a name ends, when only a space parts it from the words after it."""

import re

from ingest.chat import names

_WORDS = re.compile(rf"{names.NAME_WORD}(?: [#№]?{names.NAME_WORD}){{0,4}}")


def common_name(texts: list[str]) -> str | None:
    """The words that all the texts open with, for as long as they read as a name."""
    rows = [words[0].removesuffix("'s").split() for text in texts if (words := _WORDS.match(text))]
    if not rows or not names.may_open_name(rows[0][0]):
        return None
    name = [rows[0][0].removesuffix("'s")]
    for column in list(zip(*rows, strict=False))[1:4]:
        word = column[0]
        if len(set(column)) > 1 or "_" in name[0] or name[-1].endswith("."):
            break
        is_noun_of_adjective = names.is_adjective(name[-1]) and names.may_open_name(word) and not names.is_verb(word)
        is_constant_title = (
            len(rows) > 1 and word.istitle() and names.may_open_name(word)
        )  # a surname may look like a verb
        if not (
            is_constant_title
            or names.continues_name(word)
            or is_noun_of_adjective
            or _stands_before_verb(word, rows, len(name))
        ):
            break
        name.append(word.removesuffix("'s"))
    while names.is_particle(name[-1]) and len(name) > 1:
        name.pop()
    return " ".join(name).rstrip(".")


def _stands_before_verb(word: str, rows: list[list[str]], place: int) -> bool:
    """The rest of "Cave troll" or "Вожак стаи": every line has it, and then a verb."""
    if len(rows) < 2 or any(len(row) <= place + 1 for row in rows):
        return False
    if names.is_russian(word):
        return names.is_genitive(word) and any(names.is_verb(later) for row in rows for later in row[place + 1 :])
    return not word.endswith(("s", "ed", "ly")) and all(row[place + 1].endswith(("s", "ed")) for row in rows)
