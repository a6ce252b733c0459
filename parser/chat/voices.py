"""Who the GMs are, and whose line each line is."""

from collections import Counter

from domain.cast import Cast
from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person, Roster
from parser.text import Text

_RULINGS_OF_A_GM = 2
_NEAR = 8


def assign_voices(lines: list[Line], roster: Roster, cast: Cast) -> None:
    gms = _gms(lines, cast)
    authors = dict.fromkeys(line.author for line in lines if line.author)
    people = {author: roster.speaker(author) for author in authors if author not in gms}
    for person in roster.people.values():
        person.creature = (
            not person.speaks or person.number is not None or "beast" in Text(person.name, lines[0].vocabulary)
        )
    _meet_uncapitalised(lines, gms, roster)
    parts = Counter(character.player for character in cast.character)
    creatures: dict[Person, None] = {}
    for line in lines:
        line.by_gm, line.person = line.author in gms, people.get(line.author)
        if (line.by_gm or parts[line.author] > 1) and line.mode in (Mode.TRY, Mode.ROLL, Mode.ME):
            voices = _subjects(line, roster, list(creatures)[-_NEAR:])
            if not voices and line.by_gm and line.mode is Mode.TRY:
                voices = tuple(reversed(creatures))[:_NEAR]
            if voices:
                line.person, line.voices = voices[0], voices if len(voices) > 1 and line.mode is not Mode.ROLL else ()
                creatures.pop(voices[0], None)
                creatures[voices[0]] = None
    _voice_bare_rolls(lines, roster)


def choose_voice(scene: Scene, line: Line) -> None:
    """Of the several creatures that a line could be for, take the one that the fight calls for."""
    standing = [person for person in line.voices if person in scene.present and scene.is_up(person)]
    due = scene.fight.turns.due()
    expected = [person for person in standing if scene.present[person] is due]
    line.person = (expected or standing or line.voices)[0]
    if expected or len(standing) == 1:
        line.voices = ()


def _gms(lines: list[Line], cast: Cast) -> set[str]:
    """Named as one, tagged as one, or acting as one: ruling on others, and never rolling for themselves."""
    tagged = (line for line in lines if line.post.by_gm or (cast.gm and line.post.account in cast.gm))
    gms = {line.author for line in tagged if line.post.author == line.author}
    players = {character.name for character in cast.character}
    for line in lines:
        if line.mode is Mode.TRY and line.author not in players and not _opens_with_another(line):
            players.add(line.author)
    authors = {line.author for line in lines} - {""}
    gms.update(author for author in authors if author in cast.gm)
    first_lines = {line.author: line for line in reversed(lines) if line.author and line.mode is not Mode.SPEECH}
    gms.update(
        author
        for author, line in first_lines.items()
        if line.text.states("runs-game") and _plays_no_part(author, lines)
    )
    idle = authors - players - gms
    gms.update(author for author in idle if "gm-name" in Text(author, lines[0].vocabulary))
    rulings = Counter(line.author for line in lines if line.author in idle and _is_ruling(line))
    return gms | {author for author, count in rulings.items() if count >= _RULINGS_OF_A_GM}


def _plays_no_part(author: str, lines: list[Line]) -> bool:
    """Each of their attempts opens with someone's name, and none with a verb of their own."""
    openings = (line.text.word(0) for line in lines if line.author == author and line.mode is Mode.TRY)
    return not any(word.is_likely("VERB") or word.is_likely("INFN") or "strike" in word.senses for word in openings)


def _meet_uncapitalised(lines: list[Line], gms: set[str], roster: Roster) -> None:
    """Where a GM types no capitals, a creature is the plain noun that a /try opens with."""
    for line in lines:
        if line.author in gms and line.mode is Mode.TRY and line.quote[:1].islower():
            text, noun = line.text, line.text.word(0)
            is_subject = noun.may_be("NOUN", "nomn") and not noun.senses and text.word(1).may_be("VERB", "3per")
            if is_subject and not any(mention.at == 0 for mention in roster.mentions(text, ())):
                strangers.meet(roster, text, 0)


def _opens_with_another(line: Line) -> bool:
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
    if line.mode is Mode.ME or not line.has_digit:
        return False
    return any(not figure.bare for figure in line.figures) and not line.text.any("me", "mine")


def _subjects(line: Line, roster: Roster, creatures: list[Person]) -> tuple[Person, ...]:
    """Whom a line is spoken for: the one that it names before its verb."""
    text = line.text
    start, verb = strangers.opening_name(text), deeds.blow_at(text) or 1
    if line.mode is Mode.ROLL:
        names = (
            at
            for at, word in enumerate(text.words)
            if len(word.text) > 1 and strangers.may_name(word) and word.written not in line.author
        )
        start, verb = next(names, None), len(text.words)
    for mention in roster.mentions(text, creatures):
        is_new_number = (
            text.word(mention.end).text.isdecimal() and (line.mode is Mode.ROLL) <= text.word(mention.end + 1).pause
        )
        voiced = tuple(person for person in mention.people if not person.speaks or mention.at <= (start or 0))
        if mention.at < max(verb, (start or 0) + 1) and voiced and not (is_new_number and _takes_numbers(voiced, line)):
            return voiced
    may_be_new = line.by_gm and line.mode is not Mode.ME
    return (strangers.meet(roster, text, start),) if start is not None and may_be_new else ()


def _takes_numbers(people: tuple[Person, ...], line: Line) -> bool:
    """A number after a creature's name tells one of a pack. On a line of dice it may be the result instead."""
    return not people[0].speaks and (line.mode is not Mode.ROLL or people[0].number is not None)


def _voice_bare_rolls(lines: list[Line], roster: Roster) -> None:
    """A GM's bare roll is for whom they have just named, or else for the next creature that they play."""
    for at, line in enumerate(lines):
        if line.by_gm and line.mode is Mode.ROLL and not line.person:
            taken = {one.person for one in lines[max(0, at - _NEAR) : at + _NEAR] if one.mode is Mode.ROLL}
            before = [one for one in lines[max(0, at - 1) : at] if one.by_gm and one.mode is not Mode.ROLL]
            named = [person for one in before for found in roster.mentions(one.text, ()) for person in found.people]
            played = [one.person for one in lines[at : at + 4 * _NEAR] if one.by_gm and one.person]
            line.person = next((one for one in (*named, *played) if not one.speaks and one not in taken), None)
