"""Finding the creatures that someone plays, where their names are everyday words."""

from collections import defaultdict

from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.lines import Line
from parser.roster import Roster
from parser.text import Text


def meet_plainly_named(lines: list[Line], roster: Roster, authors: str) -> None:
    """An everyday word is a name where one person's /try opens with it, and another's gives it a capital or "the"."""
    tries = [line for line in lines if line.mode is Mode.TRY]
    writers: defaultdict[str, set[str]] = defaultdict(set)
    for line in tries:
        text, has_articles = line.text, "the" in line.quote.lower()
        for at, word in enumerate(text.words):
            if (word.capital or has_articles) and _is_written_as_a_name(text, at):
                for lemma in word.lemmas:
                    writers[lemma].add(line.author)
    for line in tries:
        text = line.text
        places = (1, 2) if text.word(0).text == "the" else (0,) if text.word(0).written.istitle() else ()
        at = next((at for at in places if is_subject(text, at)), -1)
        if at < 0 or strangers.may_name(word := text.words[at]) or word.text in authors.lower():
            continue
        is_known = any(mention.at <= at for mention in roster.mentions(text, ()))
        if not is_known and any(writers[lemma] - {line.author} for lemma in word.lemmas):
            name = " ".join(one.written for one in text.words[bool(at) : at + 1])
            roster.add(name[0].upper() + name[1:]).creature = True


def _is_written_as_a_name(text: Text, at: int) -> bool:
    word = text.words[at]
    if word.capital and not word.written.isupper():
        return not text.word(at - 1).pause
    return "the" in (text.word(at - 1).text, text.word(at - 2).text) and not text.means(at, *deeds.MEANS, "body")


def meet_voiced(lines: list[Line], gms: set[str], roster: Roster) -> None:
    """A GM's /try gives a creature's name undeclined, as a roll made for it may not. It needs no capital."""
    for line in lines:
        if line.author in gms and line.mode is Mode.TRY and is_subject(text := line.text, 0):
            noun = text.word(0)
            is_plain = noun.may_be("NOUN") and not noun.senses and (not noun.capital or noun.may_be("anim"))
            if is_plain and not any(mention.at == 0 for mention in roster.mentions(text, ())):
                strangers.meet(roster, text, 0)


def is_subject(text: Text, at: int) -> bool:
    word, verb = text.word(at), text.word(at + 1)
    if word.text.isascii():
        return verb.text.endswith("s") and not verb.text.endswith("'s")
    return word.may_be("nomn") and verb.may_be("VERB") and not verb.is_likely("1per")
