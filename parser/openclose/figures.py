"""The numbers in a clause: rounds, counts, distances and damage."""

from collections.abc import Sequence

from parser.prose.clauses import Clause, Voice
from parser.text import Text
from parser.vocabulary import Word

_COUNTED = ("blow", "stride", "times", "action", "again")
_NOT_DISTANCE = ("hp", "damage", "action", "times", "round", "blow", "stride", "of")
_NOT_BLOWS = frozenset({"hp", "damage", "cell", "action", "body", "time", "stride"})


def ordinal(text: Text, at: int) -> int | None:
    word = text.word(at)
    if word.number is None and not word.senses:
        return None
    if word.number is not None and text.word(at + 1).text in ("й", "ый", "ой", "ий", "м", "е", "st", "nd", "rd", "th"):
        return word.number
    return next((int(sense[8:]) for sense in word.senses if sense.startswith("ordinal-")), None)


def round_number(clause: Clause, marked: bool = False) -> int | None:
    """`marked`: the clause opens or closes a round, so a number needs no word for "round" beside it."""
    text = clause.text
    for at in clause.places("round", "turn", "summary"):
        after = at + 1 + (text.word(at + 1).text in ("№", "#"))
        if after in clause.span and text.word(after).number is not None and not text.means(after + 1, *_COUNTED):
            return text.word(after).number
        for place in (at - 1, at - 2, at + 1):
            if place in clause.span and (number := ordinal(text, place)) is not None and not is_slot(clause, place):
                return number
    for at in clause.span if marked else ():
        if (number := ordinal(text, at)) is not None and not is_slot(clause, at):
            return number
        if at == clause.span[-1] and text.words[at].text.isdecimal() and text.means(at - 1, "open", "close"):
            return text.words[at].number
    return None


def is_slot(clause: Clause, at: int) -> bool:
    """«Вторым», «второе действие», "second action": the ordinal numbers an action, not a round."""
    text, word = clause.text, clause.text.word(at)
    if text.means(at + 1, "round", "turn"):
        return False
    return text.means(at + 1, "action", "blow") or word.text.endswith(("ым", "им", "ое", "ье")) or word.text == "м"


def slot(clause: Clause) -> int | None:
    text = clause.text
    for at, word in enumerate(clause.words, clause.span.start):
        if word.number is None and not word.senses:
            continue
        number = ordinal(text, at)
        leads = at == clause.span.start and word.text.isascii() and not clause.has("round", "turn")
        if number and number <= 4 and (is_slot(clause, at) or leads):
            return number
        if text.means(at, "action") and at + 1 == clause.span[-1] and (number := text.word(at + 1).number):
            return number
    if _numbers_an_action(clause):
        return clause.words[0].number
    return 1 if clause.has("first") else None


def _numbers_an_action(clause: Clause) -> bool:
    """«2 действие — шаг» is the second action, where «2 действия» are two."""
    words = clause.words
    return len(words) > 1 and words[0].text.isdecimal() and words[1].text == "действие" and not clause.aside


def count(clause: Clause) -> int | None:
    text = clause.text
    if _numbers_an_action(clause) or (clause.has("stopped") and clause.has("pair")):
        return None  # it counts the enemy's blows
    if clause.has("twice", "thrice"):
        return 2 if clause.has("twice") else 3
    for at, number in _quantities(clause):
        word = text.words[at]
        if not number or number > 4 or word.sign or ordinal(text, at) is not None:
            continue
        if text.word(at - 1).text in ("x", "х", "×") or text.word(at + 1).text in ("x", "х", "×"):
            return number
        numbers_a_round = text.means(at - 1, "round") and ordinal(text, at - 2) is None
        measured = text.means(at + 1, "cell", "damage", "hp", "round") or text.means(at - 1, "distance")
        if measured or numbers_a_round or text.word(at - 1).text == "for":
            continue
        counted = any(_is_counted(text, place) for place in range(at + 1, min(at + 4, clause.span.stop)))
        if counted or (at == clause.span[-1] and text.means(at - 1, "again") and not word.text.isdecimal()):
            return number
    return None


def tally(clause: Clause) -> int | None:
    """Of a blow: its count, or how many things of any kind go into it."""
    text = clause.text
    for at, number in _quantities(clause):
        if number not in (2, 3) or text.words[at].sign or ordinal(text, at) is not None:
            continue
        if text.means(at - 1, "by", "each", "origin", "onto", "distance", "round") and text.word(at - 1).text != "в":
            continue
        things = [one for one in text.words[at + 1 : min(at + 3, clause.span.stop)] if _may_be_counted(one)]
        if things and _NOT_BLOWS.isdisjoint(things[0].senses) and not text.word(at - 1).is_likely("PREP"):
            return count(clause) or number
    return count(clause)


def _quantities(clause: Clause) -> Sequence[tuple[int, int]]:
    """Its numbers, with «оба» as two."""
    pairs = dict.fromkeys(clause.places("pair"), 2)
    return sorted((dict(clause.numbers()) | pairs).items()) if pairs else clause.numbers()


def _may_be_counted(word: Word) -> bool:
    if word.is_likely("ADJF", "plur") and not {"basic", "ranged", "melee"}.isdisjoint(word.senses):
        return True
    return word.text.endswith("s") or word.may_be("NOUN", "gent") or word.is_likely("NOUN")


def _is_counted(text: Text, at: int) -> bool:
    return not set(_COUNTED[:-1]).isdisjoint(text.words[at].senses) or text.words[at].text == "more"


def length(clause: Clause) -> int | None:
    """How many cells a move is said to cover."""
    text = clause.text
    for at in clause.places("cell"):
        number = text.word(at - 1).number
        if text.means(at - 1, "by") and not clause.squares():
            return 1
        if number is not None and text.means(at - 2, "by"):
            return number
        if number is not None and clause.has("move") and gap(clause, moving=True) is None:
            return number
    return None


def gap(clause: Clause, moving: bool = False) -> int | None:
    """The distance that the clause states. Beside a verb of moving, a bare count of cells is the move's length."""
    text = clause.text
    for at, number in clause.numbers():
        if text.words[at].sign or text.means(at + 1, *_NOT_DISTANCE) or text.word(at + 1).text == "/":
            continue
        if text.word(at - 1).text == "/" or text.means(at - 1, "not", "hp", "radius") or ordinal(text, at) is not None:
            continue
        if text.word(at + 1).text in ("→", "->") and text.word(at + 2).number is not None:
            return text.word(at + 2).number if clause.has("distance") else None
        in_cells = text.means(at + 1, "cell")
        if text.means(at - 1, "by") and not clause.has("distance"):
            continue
        labelled = text.means(clause.span.start - 2, "distance") and text.word(clause.span.start - 1).text != ","
        ends_at = text.word(at - 1).text in ("до", "to", "at") or text.means(at - 1, "left")
        if clause.has("distance") or labelled or (in_cells and not moving) or (moving and ends_at):
            return number
    return 0 if clause.has("contact") and not clause.supposed else None


def bare_number(clause: Clause) -> int | None:
    """A number with no unit. After a move, that is the distance."""
    numbers = [(at, number) for at, number in clause.numbers() if not clause.text.words[at].sign]
    others = [w for w in clause.words if w.number is None and {"again", "left", "filler"}.isdisjoint(w.senses)]
    return numbers[0][1] if len(numbers) == 1 and not others and clause.voice is not Voice.OFF else None


def amount(clause: Clause) -> int | None:
    """The damage that the clause names."""
    text = clause.text
    for at, number in clause.numbers():
        after = at + 1 + (text.word(at + 1).text == "ед")
        after += text.word(after).text == "."
        labelled = text.means(at - 1, "damage") or (text.word(at - 1).text == ":" and text.means(at - 2, "damage"))
        if text.means(after, "damage") or labelled:
            return number
        if text.word(at - 1).text in ("снимаю", "сношу", "наношу") and not clause.has("self"):
            return number
        if text.word(at - 1).text == "for" and at == clause.span[-1]:
            return number
    return None
