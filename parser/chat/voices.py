"""Who the GMs are, and whose line each line is."""

from collections import Counter

import regex

from domain.cast import Cast
from domain.posts import Mode
from parser import strangers
from parser.chat.lines import Line
from parser.figures import figures
from parser.roster import Person, Roster
from parser.text import Text

_DIGIT = regex.compile(r"\d")
_RULINGS_OF_A_GM = 2


def assign_voices(lines: list[Line], roster: Roster, cast: Cast) -> None:
    gms = _gms(lines, cast)
    people: dict[str, Person] = {}
    for line in lines:
        if line.author in gms:
            line.by_gm = True
        elif line.author:
            line.person = people.get(line.author) or people.setdefault(line.author, roster.speaker(line.author))
    for person in roster.people.values():
        name = Text(person.name, lines[0].vocabulary)
        person.creature = not person.speaks or person.number is not None or "beast" in name
    voiced: Person | None = None
    plays_others = {character.player for character in cast.character}
    for line in lines:
        if line.by_gm and line.mode in (Mode.TRY, Mode.ROLL, Mode.ME):
            line.person = _subject(line, roster, may_be_new=line.mode is not Mode.ME) or (
                voiced if line.mode is Mode.TRY else None
            )
            voiced = line.person or voiced
        elif line.mode in (Mode.TRY, Mode.ME, Mode.ROLL) and line.author in plays_others:
            line.person = _subject(line, roster, may_be_new=False) or line.person
    _voice_unlabelled_rolls(lines, roster)


def _gms(lines: list[Line], cast: Cast) -> set[str]:
    """Named as one, tagged as one, or acting as one: ruling on others, and never rolling for themselves."""
    gms = {line.author for line in lines if line.post.by_gm and line.post.author == line.author}
    gms.update(line.author for line in lines if line.post.account in cast.gm and line.post.author == line.author)
    authors = {line.author for line in lines} - {""}
    players = {line.author for line in lines if line.mode is Mode.TRY and not _opens_with_other(line)}
    named = {character.name for character in cast.character}
    for author in authors:
        name = Text(author, lines[0].vocabulary)
        alone = len(name.words) == 1 and name.words[0].text in ("гм", "gm", "дм", "dm")
        if author in cast.gm or ("gm-name" in name and author not in named and (alone or author not in players)):
            gms.add(author)
    idle = authors - players - gms - named
    rulings = Counter(line.author for line in lines if line.author in idle and _is_ruling(line))
    return gms | {author for author, count in rulings.items() if count >= _RULINGS_OF_A_GM}


def _opens_with_other(line: Line) -> bool:
    if not line.quote[:1].isupper():
        return False
    text = line.text
    at = strangers.opening_name(text)
    if at is None or text.words[at].text in line.author.lower().replace("ё", "е"):
        return False
    return any(word.is_likely("VERB") or "strike" in word.senses for word in text.words[at + 1 : at + 4])


def _is_ruling(line: Line) -> bool:
    if line.mode is Mode.TRY:
        return True
    if not _DIGIT.search(line.quote) or line.mode is Mode.ME:
        return False
    return "me" not in line.text and "mine" not in line.text and any(not one.bare for one in figures(line.text))


def _subject(line: Line, roster: Roster, *, may_be_new: bool) -> Person | None:
    text = line.text
    start = strangers.opening_name(text)
    if line.mode is Mode.ROLL:
        start = next(
            (at for at, word in enumerate(text.words) if strangers.may_name(word) and word.written not in line.author),
            None,
        )
    for mention in roster.mentions(text, ())[:1]:
        opens = (
            line.mode is Mode.ROLL
            or mention.at <= (start or 0)
            or text.word(mention.at - 1).text in ("за", "for", "the")
        )
        if opens and (len(mention.people) == 1 or line.mode is Mode.ROLL) and not _numbered_anew(text, mention.end):
            return mention.people[0]
    if start is None and text.any("ordinal-1", "ordinal-2", "ordinal-3"):
        numbered = [person for person in roster.people.values() if person.number][-4:]
        return next((found.people[0] for found in roster.mentions(text, numbered) if found.at <= 1), None)
    return strangers.meet(roster, text, start) if start is not None and may_be_new else None


def _numbered_anew(text: Text, end: int) -> bool:
    return text.word(end).text.isdecimal() and not text.word(end + 1).pause and text.word(end + 1).is_likely("VERB")


def _voice_unlabelled_rolls(lines: list[Line], roster: Roster) -> None:
    """A GM's bare roll is for whom they have just named, or else for the next creature that they play."""
    for at, line in enumerate(lines):
        if line.by_gm and line.mode is Mode.ROLL and not line.person:
            taken = {one.person for one in lines[max(0, at - 8) : at + 8] if one.mode is Mode.ROLL}
            before = [one for one in lines[max(0, at - 1) : at] if one.by_gm and one.mode is not Mode.ROLL]
            named = [person for one in before for found in roster.mentions(one.text, ()) for person in found.people]
            played = [one.person for one in lines[at : at + 30] if one.by_gm and one.person]
            line.person = next((one for one in (*named, *played) if not one.speaks and one not in taken), None)
