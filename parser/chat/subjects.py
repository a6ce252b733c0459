"""Whom a figure or a state is said of."""

from collections.abc import Sequence

from parser.chat.lines import Line
from parser.roster import Mention, Person
from parser.text import Text

Subjects = tuple[list[Person], bool]  # and whether that is sure; where it is not, the people are alternatives
_LEADS_TO_OWNER = ("у", "for", "on", "to", "хп", "hp")


def subjects_of(
    line: Line, at: int, start: int, mentions: Sequence[Mention], present: Sequence[Person], *, victim: bool = False
) -> Subjects:
    """Who the words from `start` on make the subject of the word at `at`. A `victim` is acted on, and does not act."""
    text = line.text
    clause, lead = text.clause(at), range(max(start, text.sentence(at).start), at)
    named = [mention for mention in mentions if mention.at in lead]
    is_in_clause = any(mention.at in clause for mention in named)
    after = [one for one in mentions if at < one.at < clause.stop and _follows_its_figure(text, one)]
    if after and not is_in_clause:
        named = after[:1]
    elif persons := _speaker_or_hearer(line, at, lead, named, present):
        return persons
    elif text.within(clause, "everyone") and not is_in_clause:
        named = named if any(one.creature for mention in named for one in mention.people) else []
    is_shared = text.within(clause, "each") and text.within(text.sentence(at), "everyone")
    if not named and is_shared and not text.within(range(lead.start, clause.stop), "party"):
        named = [mention for mention in mentions if mention.at < at]
    if not named:
        return _unnamed(line, at, lead, mentions, present)
    if not victim and line.narrates and text.word(named[-1].at - 1).text != "у":
        acting = [mention for mention in named if _may_act(text, mention)]
        if not acting and named[-1].end < at - 2:
            return list(named[-1].people), False
        named = acting or named
    return _last_listed(text, at, named)


def _follows_its_figure(text: Text, mention: Mention) -> bool:
    before = text.word(mention.at - 1)
    return before.text in _LEADS_TO_OWNER or (before.number is not None and text.word(mention.end).pause)


def _may_act(text: Text, mention: Mention) -> bool:
    word = text.words[mention.at]
    return word.may_be("nomn") or not (word.grammemes and word.known)


def _speaker_or_hearer(
    line: Line, at: int, lead: range, named: list[Mention], present: Sequence[Person]
) -> Subjects | None:
    """Whom a player's "I" or "you" means, where it stands nearer than any name."""
    text = line.text
    pronouns = [place for place in text.places("me", "mine", "you") if place in lead or place in text.clause(at)]
    pronouns = [place for place in pronouns if place < at] or pronouns
    if line.by_gm or not (pronouns and line.person) or (named and not named[-1].at < pronouns[-1] < at):
        return None
    if not text.means(pronouns[-1], "you"):
        return [line.person, *(one for found in named if text.means(found.end, "and") for one in found.people)], True
    others = [person for person in present if person is not line.person]
    return None if named else (others, len(others) == 1)


def _unnamed(line: Line, at: int, lead: range, mentions: Sequence[Mention], present: Sequence[Person]) -> Subjects:
    """The one of an earlier sentence, or everyone."""
    text = line.text
    earlier = [mention for mention in mentions if mention.at < text.sentence(at).start]
    if earlier and not line.person and text.within(lead, "him", "her"):
        return list(earlier[-1].people), len({mention.people for mention in earlier}) == 1
    span = range(lead.start, text.clause(at).stop)
    if text.within(span, "everyone") or (text.means(at - 1, "each") and (text.within(span, "party") or not mentions)):
        return [person for person in present if not (person.creature and line.by_gm)], True
    return [], False


def _last_listed(text: Text, at: int, named: list[Mention]) -> Subjects:
    """The last name, with those that are listed together with it."""
    clause, last = text.clause(at), named[-1]
    is_for_each = text.within(clause, "each") and text.within(clause, "everyone")
    is_shared = text.within(range(last.end, clause.stop), "each", "everyone") or text.word(at).may_be("plur")
    listed = [last]
    for mention in reversed(named[:-1]):
        joint = text.means(mention.end, "and") or (is_shared and text.word(mention.end).text == ",")
        if is_for_each or (joint and listed[-1].at - mention.end <= 2):
            listed.append(mention)
    is_plural = is_shared or text.words[last.at].is_likely("plur") or text.words[last.at].text.endswith("s")
    people = list(dict.fromkeys(person for mention in listed for person in mention.people))
    return people, is_plural or all(len(mention.people) == 1 for mention in listed)
