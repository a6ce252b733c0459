"""Status lines and summaries: who is said to have how much HP, and who is said to be down or dead."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.events import Life
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.roster import Mention, Person
from parser.vocabulary import Word

_LINKS = (":", "—", "-", "–", "=", "(")
_ARROWS = ("→", "->", "=>", "-->", "=")
_LIVES = {"dead": Life.DEAD, "down": Life.DOWN, "alive": Life.UP}
_MEASURES = ("damage", "cell", "round", "action", "times", "measure")


class Total(NamedTuple):
    subject: Person
    hp: int
    maximum: int | None
    clause: Clause
    plain: bool  # it can be nothing but a total


class Parties(NamedTuple):
    """Whom a post's pronouns mean."""

    speaker: Person | None
    addressed: Person | None
    everyone: Sequence[Person]
    third: Person | None = None  # "he" or "she"


def totals(passage: Passage, mentions: Sequence[Mention], parties: Parties) -> Iterator[Total]:
    text, taken = passage.text, -1
    for clause in passage.clauses:
        if not clause.numbers() or clause.supposed or clause.has("bygone", "expected"):
            continue
        if (clause.has("future") or clause.voice is Voice.OFF) and not (clause.has("left") and clause.has("hp")):
            continue
        if any(text.means(at + 1, "damage") for at, _ in clause.numbers()) and not clause.has("left"):
            continue  # «6 урона в 6 хп» works a blow out
        for at, value in clause.numbers():
            if at <= taken or text.words[at].sign or _is_working(passage, at):
                continue
            maximum = text.word(at + 2).number if text.word(at + 1).text == "/" or text.means(at + 1, "of") else None
            taken = at + 2 if maximum else at
            if text.means(taken + 1, *_MEASURES) or text.means(at - 1, *_MEASURES, "given", "not"):
                continue
            if maximum and (maximum < 5 or text.word(at + 3).text == "/" or clause.has("roll", "cooldown")):
                continue
            before = at - 1 - (text.word(at - 1).text in _LINKS)
            formal = bool(maximum) or text.means(taken + 1, "hp") or text.means(before, "hp")
            if (not maximum and _is_change(clause, at)) or (not formal and _is_other_figure(clause, mentions)):
                continue
            for subject in _owners(clause, at, formal, mentions, parties):
                yield Total(subject, value, maximum, clause, bool(maximum) or _is_plain(clause, mentions))


def lives(passage: Passage, mentions: Sequence[Mention], parties: Parties) -> Iterator[tuple[Person, Life]]:
    text = passage.text
    subjects = [one for one in mentions if _may_be_subject(text.words[one.at]) or text.means(one.at - 1, "having")]
    for clause in passage.clauses:
        if clause.supposed or clause.voice is Voice.OFF or clause.has("future", "expected", "seeming", "bygone"):
            continue
        for sense, life in _LIVES.items():
            for at in clause.places(sense)[:1]:
                for subject in _named(clause, at, subjects, parties) or _last_named(clause, at, subjects, parties):
                    yield subject, life
                if sense == "down" and not mentions and parties.speaker and not passage.text.any("you", "they"):
                    yield parties.speaker, life


def _is_plain(clause: Clause, mentions: Sequence[Mention]) -> bool:
    """«14 хп» among other words may be what a blow costs or a cure gives."""
    text, named = clause.text, {at for mention in mentions for at in range(mention.at, mention.end)}
    others = [at for at in clause.span if at not in named and text.words[at].lemmas and text.words[at].number is None]
    return clause.has("having", "left") or all(
        text.means(at, "hp", "me", "you", "all", "each", "place") for at in others
    )


def _may_be_subject(word: Word) -> bool:
    return word.text.isascii() or not word.known or word.may_be("nomn") or not word.may_be("NOUN")


def _is_working(passage: Passage, at: int) -> bool:
    """A term of a sum, or the figure that an arrow starts from."""
    text = passage.text
    after, before = text.word(at + 1), text.word(at - 1)
    leads_on = after.text in (*_ARROWS, "+", "−", "-", "–") and text.word(at + 2).number is not None
    return (
        leads_on or bool(after.sign) or (before.text in ("+", "−", "-", "–") and text.word(at - 2).number is not None)
    )


def _is_other_figure(clause: Clause, mentions: Sequence[Mention]) -> bool:
    """A distance or a roll. After a move, «теперь 4» is a distance unless it says whose it is."""
    owned = clause.has("me", "you", "they") or any(mention.at in clause.span for mention in mentions)
    return clause.has("distance", "roll", "cooldown", "range") or (clause.text.any("move", "distance") and not owned)


def _is_change(clause: Clause, at: int) -> bool:
    text = clause.text
    lead = range(max(clause.span.start, at - 4), at)
    if text.within(lead, "left") or text.word(at - 1).text in ("до", "to"):
        return False
    return text.within(lead, "change", "given") or text.word(at - 1).text in ("+", "−")


def _owners(clause: Clause, at: int, formal: bool, mentions: Sequence[Mention], parties: Parties) -> Sequence[Person]:
    text = clause.text
    if clause.has("all") and (formal or clause.has("having", "left")) and not clause.has("dative-all"):
        return parties.everyone
    before = at - 1 - (text.word(at - 1).text in _LINKS)
    beside = next((mention for mention in mentions if mention.end == before + 1), None)
    ends = text.word(at + 1).pause or not text.word(at + 1).lemmas or text.means(at + 1, "and", "place")
    in_digits = text.words[at].text.isdecimal()
    if beside and ends and in_digits and not text.word(beside.at - 1).is_likely("PREP"):
        return beside.people[:1]
    if parties.speaker and ends and in_digits and at == clause.span.start + 1 and text.means(before, "me"):
        return [parties.speaker]
    if not formal and text.word(at - 1).text in ("в", "к") and text.words[at].number:
        return ()  # a time of day
    after_sum = text.word(at - 1).text in _ARROWS and text.word(at - 2).number is not None
    stated = clause.has("having", "left") and (ends or text.means(at + 1, "having", "left"))
    stated &= in_digits or not clause.has("strike")
    if not (formal or stated or (after_sum and (text.any("hp") or _is_label(clause, mentions)))):
        return ()
    if named := _named(clause, at, mentions, parties):
        return _with_companions(clause, named[0], mentions) if text.means(at - 1, "each") else named
    if (earlier := _last_named(clause, at, mentions, parties)) and (not parties.speaker or _is_label(clause, mentions)):
        return earlier
    after_deed = not formal and any(one.has("strike", "each", "damage") for one in clause.passage.clauses)
    return [parties.speaker] if parties.speaker and not clause.has("they") and not after_deed else ()


def _is_label(clause: Clause, mentions: Sequence[Mention]) -> bool:
    """The passage is about someone else from its first word, and holds no deed of the speaker's."""
    earlier = [one for one in clause.passage.clauses if one.span.start <= clause.span.start]
    return bool(mentions) and mentions[0].at == 0 and all(one.voice is not Voice.FIRST for one in earlier)


def _named(clause: Clause, at: int, mentions: Sequence[Mention], parties: Parties) -> list[Person]:
    """The one whom the clause itself names, nearest before `at` or else after it."""
    owners: list[tuple[int, Person | None]] = [(m.at, m.people[0]) for m in mentions if m.at in clause.span]
    owners += [(place, parties.speaker) for place in clause.places("me")]
    owners += [(place, parties.addressed) for place in clause.places("you")]
    if clause.has("having"):
        owners += [(place, parties.third) for place in clause.places("they")]
    owners = [(place, one) for place, one in owners if not clause.text.means(place - 1, "source")]
    nearest = min(owners, key=lambda owner: (owner[0] > at, abs(owner[0] - at)), default=(0, None))[1]
    return [nearest] if nearest else []


def _last_named(clause: Clause, at: int, mentions: Sequence[Mention], parties: Parties) -> list[Person]:
    text = clause.text
    earlier: list[tuple[int, Person | None]] = [(m.at, m.people[0]) for m in mentions if m.at < at]
    earlier += [(p, parties.addressed) for p in text.places("you") if p < at and text.words[p].text in ("ты", "you")]
    earlier += [(p, parties.speaker) for p in text.places("me") if p < at and text.words[p].text in ("я", "i", "i'm")]
    last = max(earlier, key=lambda owner: owner[0], default=(0, None))[1]
    return [last] if last else []


def _with_companions(clause: Clause, owner: Person, mentions: Sequence[Mention]) -> list[Person]:
    """«У А и Б по 10»."""
    joined = [m.people[0] for m in mentions if clause.joined and m.end == clause.span.start - 1]
    return [*joined, owner]
