"""Whom a figure or a state is said of."""

from collections.abc import Sequence

from domain.posts import Mode
from parser.chat.lines import Line
from parser.roster import Mention, Person


def subjects_of(
    line: Line, at: int, start: int, mentions: Sequence[Mention], present: Sequence[Person], *, victim: bool = False
) -> tuple[list[Person], bool]:
    """Who the words from `start` on make the subject of the word at `at`, and whether that is sure.

    Where it is not, the people are alternatives. For a `victim`, the one acted on is meant and not the one who acts.
    """
    text = line.text
    sentence, clause = text.sentence(at), text.clause(at)
    lead = range(max(start, sentence.start), at)
    before = [mention for mention in mentions if mention.at in lead]
    after = [
        mention
        for mention in mentions
        if at < mention.at < clause.stop
        and (
            text.word(mention.at - 1).text in ("у", "for", "on", "to", "хп", "hp")
            or (at == clause.start and text.word(mention.at - 1).number is not None and mention.end == clause.stop)
        )
    ]
    pronouns = [place for place in text.places("me", "mine", "you") if place in lead or place in clause]
    pronouns = [place for place in pronouns if place < at] or pronouns
    if after and not any(mention.at in clause for mention in before):
        before = after[:1]
    elif pronouns and line.person and not line.by_gm and (not before or before[-1].at < pronouns[-1] < at):
        if not text.means(pronouns[-1], "you"):
            named_too = [one for mention in before if text.means(mention.end, "and") for one in mention.people]
            return [line.person, *named_too], True
        others = [person for person in present if person is not line.person]
        if not before:
            return others, len(others) == 1
    if (
        text.within(clause, "everyone")
        and not any(mention.at in clause for mention in before)
        and not any(one.creature for mention in before for one in mention.people)
    ):
        before = []
    addresses_all = text.within(range(lead.start, clause.stop), "party") and not before
    if not before and not addresses_all and text.within(clause, "each") and text.within(sentence, "everyone"):
        before = [mention for mention in mentions if mention.at < at]
    if not before:
        earlier = [mention for mention in mentions if mention.at < sentence.start]
        if earlier and not line.person and text.within(range(lead.start, at), "him", "her"):
            return list(earlier[-1].people), len({mention.people for mention in earlier}) == 1
        if line.mode is Mode.OOC and line.person and text.within(range(clause.start, at), "him", "her"):
            return [person for person in present if person is not line.person], False
        is_for_all = text.within(range(lead.start, clause.stop), "everyone")
        if is_for_all or (text.means(at - 1, "each") and (addresses_all or not mentions)):
            return [person for person in present if not (person.creature and line.by_gm)], True
        return [], False
    if not victim and line.narrates and text.word(before[-1].at - 1).text != "у":
        acting = [
            mention
            for mention in before
            if text.words[mention.at].may_be("nomn")
            or not text.words[mention.at].grammemes
            or not text.words[mention.at].known
        ]
        if not acting and before[-1].end < at - 2:
            return list(before[-1].people), False
        before = acting or before
    listed = [before[-1]]
    shared_by_each = text.within(clause, "each") and text.within(clause, "everyone")
    shared = text.within(range(before[-1].end, clause.stop), "each", "everyone") or text.word(at).may_be("plur")
    for mention in reversed(before[:-1]):
        between = text.words[mention.end : listed[-1].at]
        if shared_by_each or (
            between and len(between) <= 2 and ("and" in between[0].senses or (shared and between[0].text == ","))
        ):
            listed.append(mention)
    people = list(dict.fromkeys(person for mention in listed for person in mention.people))
    plural = shared or text.words[before[-1].at].is_likely("plur") or text.words[before[-1].at].text.endswith("s")
    return people, plural or all(len(mention.people) == 1 for mention in listed)
