"""Whether a clause declares anything, and which of its words it turns on."""

from typing import NamedTuple

from parser.openclose import figures
from parser.prose.clauses import Clause, Voice, verb_voice


class Act(NamedTuple):
    at: int
    noun: bool


def is_talk(clause: Clause) -> bool:
    """Words about an action, not the action."""
    text = clause.text
    leads = text.means(clause.span.start, "while") and not (clause.voice is Voice.TERSE and figures.count(clause))
    return leads or clause.has("talk", "cooling", "conceded") or clause.denies("talk", "conceded", "use")


def is_idle(clause: Clause) -> bool:
    """A supposition, words to another, or talk: only a known verb could make it a deed."""
    return clause.supposed or clause.voice is Voice.OFF or is_talk(clause)


def is_promise(clause: Clause) -> bool:
    """What the writer will do, with no condition and no word of a later round."""
    english = clause.words[0].text in ("i", "i'll", "i'm") and clause.has("future")
    own = english or any(word.is_likely("VERB", "1per", "futr") for word in clause.words)
    later = any(not {"round", "turn", "talk"}.isdisjoint(word.senses) for word in clause.words)
    return own and not later and "if" not in clause.text


def may_declare(clause: Clause) -> bool:
    """A numbered action is declared even with a proviso after it."""
    proviso = clause.places("if")
    if clause.supposed and not (proviso and proviso[0] > clause.span.start + 2 and figures.slot(clause)):
        return False
    if (clause.has("future") and not is_promise(clause)) or clause.voice is Voice.OFF:
        return False
    return clause.voice is Voice.FIRST or not is_talk(clause)


def goes_on_with_story(clause: Clause) -> bool:
    """An English verb shows its voice only beside its subject, which may stand in an earlier clause."""
    first = clause.words[0].text
    earlier = (one for one in clause.passage.clauses if one.span.start < clause.span.start)
    verbal = clause.voice is Voice.TERSE and first.isascii() and first.endswith("s")
    return verbal and any(one.voice is Voice.TOLD for one in earlier)


def act_in(clause: Clause, sense: str, noun_sense: str) -> Act | None:
    """A verb of this sense, or else a noun that is said to be done."""
    nouns = []
    for at in clause.places(sense):
        english = clause.text.words[at].text.isascii()
        act = _english(clause, at, sense, noun_sense) if english else _russian(clause, at)
        if act and not act.noun:
            return act
        if act:
            nouns.append(at)
    return Act(nouns[0], True) if nouns and _performs(clause, nouns, noun_sense) else None


def _english(clause: Clause, at: int, sense: str, noun_sense: str) -> Act | None:
    text, word, before = clause.text, clause.text.words[at], clause.text.word(at - 1)
    if text.means(at - 1, "theirs") or text.means(at - 2, "theirs") or before.text in ("the", "his", "her"):
        return None
    if sense == "strike" and _only_comments(clause, at):
        return None
    as_noun = "verb" not in word.senses or before.number is not None or before.text == "a"
    as_noun |= text.means(at - 1, "basic", "ranged")
    return Act(at, as_noun and noun_sense in word.senses)


def _only_comments(clause: Clause, at: int) -> bool:
    """A participle or an infinitive that hangs on another verb."""
    text, before = clause.text, clause.text.word(at - 1).text
    if text.words[at].text.endswith("ing"):
        return before in ("down", "out", "up", "off") or (before == "," and not figures.count(clause))
    return before == "to" and text.word(at - 2).text.endswith("ing") and not clause.has("use")


def _russian(clause: Clause, at: int) -> Act | None:
    word = clause.text.words[at]
    if verb_voice(word):
        return Act(at, False)
    if word.is_likely("INFN"):
        return Act(at, False) if clause.has("use", "future") else None
    if word.is_likely("GRND"):
        return Act(at, False) if "shoot" in word.senses and word.is_likely("perf") else None
    anothers = clause.text.within(range(max(at - 2, clause.span.start), at), "theirs", "origin")
    return None if word.may_be("PRTS") or (anothers and not clause.has("both")) else Act(at, True)


def _performs(clause: Clause, nouns: list[int], noun_sense: str) -> bool:
    words = clause.text.words
    if clause.voice is Voice.TERSE or clause.has("use", "throw", "open", "close", "again", "both"):
        return True
    if figures.slot(clause) or figures.count(clause) or words[nouns[0]].is_likely("ablt"):
        return True
    if clause.voice is not Voice.FIRST or clause.has("conceded", "stopped", "harmless", "hand", "pass", "talk", "not"):
        return False
    return any(noun_sense in words[at].senses and _is_object(clause, at) for at in nouns)


def _is_object(clause: Clause, at: int) -> bool:
    before = clause.text.words[clause.span.start : at]
    return clause.text.words[at].may_be("NOUN", "accs") and not any(one.is_likely("PREP") for one in before[-2:])
