"""Sheets as people post them in chat: a line of HP and abilities, for oneself or for the GM's creatures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.cast import House
from domain.chat.fight import DEFAULT_HP
from parser import strangers
from parser.chat.lines import Line
from parser.chat.subjects import subjects_of
from parser.figures import Figure, Role
from parser.roster import Mention, Person, Roster
from parser.sheets import MOST, with_features

FEATURES = (
    "sheet",
    "no-abilities",
    "ability",
    "legendary",
    "speed",
    "reaction",
    "bonus",
    "concentration",
    "twice",
    "extra",
)


def read_sheets(line: Line, roster: Roster, company: Sequence[Person], house: House) -> list[Person]:
    """Write what the line says into its subjects' sheets, and return whose they are."""
    text, default_hp = line.text, house.default_hp or DEFAULT_HP
    totals = [
        figure
        for figure in line.figures
        if figure.role in (Role.TOTAL, Role.AMOUNT)
        and (not figure.bare or figure.maximum)
        and not text.within(text.clause(figure.at), "heal", "potion", "gain", "strike")
    ]
    mentions = roster.mentions(text, company)
    totals = sorted([*totals, *_listed_totals(line, mentions)], key=lambda figure: figure.at)
    if "full" in text:
        for person in [one for mention in mentions for one in mention.people] or company:
            person.sheet, person.wounded = replace(person.sheet, start_hp=None), False
    parts = list(_parts(line, totals, mentions, roster, company))
    for people, span, figure in parts:
        for person in people:
            if figure and 0 < figure.value <= MOST:
                _set_hp(person, line, figure, default_hp)
            if not text.asks(span.start) or figure:
                person.sheet = with_features(person.sheet, text, span)
                if text.within(span, "extra") and not line.by_gm:
                    person.sheet = replace(person.sheet, attacks=2)
                listed = sum(text.words[at].text == "," for at in span) >= 2 and line.person is person
                person.sheet_known |= text.within(span, "no-abilities") or bool(figure and (listed or "sheet" in text))
    return list(dict.fromkeys(person for people, _, _ in parts for person in people))


def _listed_totals(line: Line, mentions: list[Mention]) -> Iterator[Figure]:
    """In «у вас по 3 хп, у него 5» one word for HP serves the whole sentence."""
    text = line.text
    taken = {figure.at for figure in line.figures if not figure.bare or figure.maximum}
    after_someone = [mention.end for mention in mentions] + [at + 1 for at in text.places("him", "her")]
    after_someone += [at + 1 for at, word in enumerate(text.words) if word.text == "has"]
    for at in after_someone:
        word, following = text.word(at), text.word(at + 1)
        if word.number and not word.sign and following.pause and at not in taken:
            sentence = text.sentence(at)
            has = text.word(at - 1).text == "has" or text.word(at - 2).text == "у"
            if (text.within(sentence, "hp") or (has and "hp" in text)) and not text.within(
                sentence, "initiative", "order", "cite"
            ):
                yield Figure(Role.TOTAL, word.number, at)


def _parts(
    line: Line, totals: Sequence[Figure], mentions: list[Mention], roster: Roster, company: Sequence[Person]
) -> Iterator[tuple[list[Person], range, Figure | None]]:
    """Who each stretch of the line is about. A stretch runs from one subject to the next."""
    text = line.text
    speaker = [line.person] if line.person and not line.by_gm else []
    if not totals:
        is_own = speaker and text.any("me", "mine")
        if text.words:
            yield list(mentions[0].people) if mentions and not is_own else speaker, range(len(text.words)), None
        return
    starts, subjects = [], []
    for figure, start in zip(totals, [0, *(figure.at + 1 for figure in totals)], strict=False):
        between = [mention for mention in mentions if start <= mention.at < figure.at]
        lead = range(max(start, text.sentence(figure.at).start), figure.at)
        people, _ = subjects_of(line, figure.at, start, mentions, company)
        if not people and not text.within(lead, "everyone") and not (speaker and "sheet" in text):
            creatures = [one.people for one in between if any(person.creature for person in one.people)]
            people = _introduced(line, lead, roster) or (list(creatures[-1]) if creatures and not speaker else [])
        subjects.append(people or speaker)
        starts.append(between[0].at if between and start else start)
    for people, start, stop, figure in zip(subjects, starts, [*starts[1:], len(text.words)], totals, strict=True):
        yield people, range(start, max(stop, start + 1)), figure


def _introduced(line: Line, lead: range, roster: Roster) -> list[Person]:
    """The new creature that the words before a figure name."""
    text, is_players = line.text, line.person and not line.by_gm
    for at in reversed(lead):
        heads_clause = text.word(at - 1).pause and strangers.may_name(text.words[at]) and not is_players
        if heads_clause or strangers.is_being(text.words[at]) or strangers.is_code(text, at):
            return [strangers.meet(roster, text, at)]
    return []


def _set_hp(person: Person, line: Line, figure: Figure, default_hp: int) -> None:
    text, sheet = line.text, person.sheet
    if person.sheet_from_cast and sheet.hp and not line.by_gm:
        return
    known = sheet.hp or (None if person.creature else default_hp)
    sets_maximum = "sheet" in text or (line.by_gm and sheet.hp is None and "hurt" not in text)
    hp = min(figure.maximum or (figure.value if sets_maximum else max(figure.value, known or 0)), MOST)
    person.give_hp(hp, figure.value, by_gm=line.by_gm)
