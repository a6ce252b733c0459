"""Where a line names someone: at the head of a stat line, in the order of turns, or as a creature or a mount."""

from collections.abc import Iterator

from parser import strangers
from parser.dnd.cast.sheets import CLASSES, hp_totals
from parser.dnd.lines.says import TAG_SUFFIX, Say
from parser.text import Text
from parser.vocabulary import Word

# A capitalised word with one of these senses heads a line of mechanics, and names nobody.
_TERMS = frozenset(
    {"main", "bonus", "reaction", "resource", "save", "in-all", "damage", "to-hit", "contest", "level", "healing"}
    | {"left", "surge", "hp", "round", "order", "initiative", "sheet", "me", "mine", "him", "her", "you", "everyone"}
    | {"and", "each", "at", "turn", "success", "failure", "cite", "move", "temporary", "death-save", "skill", "speed"}
    | {"from", "not", "if", "hit-call", "style", "not-a-name"}
)
_OPENERS = (":", ",", ";", "|", "·", ".", "(", ")", "→", ">", "->", "v", "vs", "is", "")
_DEEDS = ("bonus-deed", "reaction-deed", "attack-spell", "halves", "negates", "surge", "healing", "riding")
_LONGEST_NAME = 3


def mounts_in(say: Say) -> list[int]:
    """Where a rider's stat line names their mount."""
    text = say.text
    return [
        at
        for at in (range(1, len(text.words)) if say.marked("ac") and text.any("riding", "steed") else ())
        if text.within(range(at - 2, at), "riding", "steed") and is_name(text.words[at]) and not text.words[at].senses
        if any(place > at for place, _ in say.marked("ac", text.sentence(at)))
    ]


def is_name(word: Word) -> bool:
    """On a stat line a name may look like a verb, a class or a weapon."""
    if not word.capital or word.number is not None or not _TERMS.isdisjoint(word.senses):
        return False
    return (
        not word.grammemes or not word.known or word.may_be("NOUN") or (word.may_be("ADJF") and not word.may_be("Apro"))
    )


def heads_in(say: Say) -> Iterator[int]:
    """Where a line names someone by giving their numbers or their place in the order."""
    text = say.text
    armours = [at for at, _ in say.marked("ac") if not text.means(at - 1, "against")]
    figures = armours + [figure.at for figure in hp_totals(say) if (figure.maximum or not figure.bare) and figure.value]
    if not (figures or say.marked("ac") or "order" in text):
        return
    for at, word in enumerate(text.words):
        goes_on = is_name(text.word(at - 1)) and not text.means(at - 1, "me", "mine")
        is_class = text.means(at, *CLASSES) and text.word(at - 1).text in (",", "(") and text.word(at - 2).capital
        if is_nickname(say, at):
            yield at
            continue
        if not is_name(word) or goes_on or is_class or text.means(at, *_DEEDS) or word.text.endswith(TAG_SUFFIX):
            continue
        before = text.word(at - 1).text
        opens = before in _OPENERS or before.isdecimal() or text.means(at - 1, "and", "order")
        if _has_sheet(say, at) or (opens and (_has_figures(say, at, figures) or _is_in_order(say, at))):
            yield at


def is_nickname(say: Say, at: int) -> bool:
    """It heads a stat line, though the dictionary knows it only as an order, as with «Гуляй»."""
    text, word = say.text, say.text.words[at]
    marker = say.markers.get(at + 2)
    heads_sheet = marker is not None and marker.kind == "ac" and text.word(at + 1).text in (":", "(")
    is_an_order = word.is_likely("impr") and word.text.endswith(("ь", "й")) and not word.senses
    return heads_sheet and is_an_order and word.capital and not is_name(word)


def _has_sheet(say: Say, at: int) -> bool:
    """A class or an AC comes straight after it."""
    text, before, after = say.text, say.text.word(at - 1), end_of_name(say.text, at)
    armours = [place for place, _ in say.marked("ac")]
    if not armours or text.word(after).text not in ("(", ",", ":", "—"):
        return False
    stands_out = strangers.may_name(text.words[at]) or not (before.pause or {"style", "level"} & set(before.senses))
    return text.means(after + 1, *CLASSES) or (after + 1 in armours and stands_out and not say.marked("roll"))


def _has_figures(say: Say, at: int, figures: list[int]) -> bool:
    text, after, sentence = say.text, end_of_name(say.text, at), say.text.sentence(at)
    if not any(at < place < sentence.stop for place in figures):
        return False
    if text.word(after).text == ",":
        return strangers.may_name(text.words[at]) or text.within(sentence, *CLASSES)
    is_described = text.word(after).text in (":", "(", "—", "-") or text.means(after, "hp")
    return is_described or after in figures or after in say.markers


def _is_in_order(say: Say, at: int) -> bool:
    text, word, after = say.text, say.text.words[at], end_of_name(say.text, at)
    is_item = text.word(after).pause or text.word(after).text.isdecimal() or after in say.markers
    may_name = strangers.may_name(word) or text.means(at - 1, "order") or word.is_likely("ADJF")
    return is_item and may_name and text.within(range(text.sentence(at).start, at), "order")


def creatures_in(say: Say) -> Iterator[int]:
    """Where a line gives the AC of a being that needs no capital."""
    text = say.text
    armours = [at for at, _ in say.marked("ac") if not text.means(at - 1, "against")]
    for at in armours:
        start = max([text.sentence(at).start, *(place for place in armours if place < at)])
        for being in [place for place in range(start, at) if strangers.is_being(text.words[place])][:1]:
            is_described = text.word(at - 1).text == "(" or "beast" in text.words[being].senses
            if is_described and not text.within(text.sentence(at), *CLASSES, "form"):
                yield being
    if (
        len(armours) == 1
        and not text.any(*CLASSES, "form")
        and not text.within(text.sentence(armours[0]), "me", "mine")
    ):
        yield from _introduced(text, text.sentence(armours[0]).start, armours[0])


def _introduced(text: Text, start: int, armour: int) -> list[int]:
    """A creature comes on in one sentence, and the next gives its AC without naming it again."""
    if any(word.capital and strangers.may_name(word) for word in text.words[start:armour]):
        return []
    beings = [at for at in range(armour) if strangers.is_being(text.words[at])]
    return [at for at in beings if text.words[at].text.isascii() or text.words[at].is_likely("nomn", "sing")][:1]


def end_of_name(text: Text, at: int) -> int:
    end = at + 1
    while end - at < _LONGEST_NAME and name_goes_on(text, end - 1):
        end += 1
        if not text.words[end - 1].capital:
            break
    return end


def name_goes_on(text: Text, at: int) -> bool:
    word, after = text.words[at], text.word(at + 1)
    of_a_kind = not after.senses or "beast" in after.senses
    return (
        is_name(after)
        or (word.is_likely("ADJF") and after.may_be("NOUN", "nomn"))
        or (word.text.isascii() and of_a_kind and strangers.is_being(after))
    )
