"""Whose line each line is."""

from collections import Counter
from itertools import chain

from domain.cast import Cast
from domain.events import Kind
from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.bounds import d20_total
from parser.chat.creatures import meet_plainly_named, meet_voiced
from parser.chat.gms import find_gms
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.unrolled import unrolled_deeds
from parser.roster import Mention, Person, Roster
from parser.text import Text
from parser.vocabulary import Vocabulary, Word

_NEAR = 8
_OPENING = 4  # words
_COMPANY = 40  # lines


def assign_voices(lines: list[Line], roster: Roster, cast: Cast) -> None:
    authors = dict.fromkeys(line.author for line in lines if line.author)
    meet_plainly_named(lines, roster, " ".join(authors))
    gms = find_gms(lines, cast, roster)
    people = {author: roster.speaker(author) for author in authors if author not in gms}
    for person in roster.people.values():
        person.creature = _is_creature(person, gms, lines[0].vocabulary)
    meet_voiced(lines, gms, roster)
    playing_several = {player for player, parts in Counter(one.player for one in cast.character).items() if parts > 1}
    played: list[Person] = []
    for before, line in zip(chain([None], lines), lines, strict=False):
        line.person = people.get(line.author)
        if line.author in gms:
            line.mark_as_gm()
        line.mode = _mode_meant(line)
        if (line.by_gm or line.author in playing_several) and line.mode in (Mode.TRY, Mode.ROLL, Mode.ME):
            voices = _subjects(line, roster, played)
            if not voices and before and before.post is line.post and before.quote.endswith(":"):
                voices = _subjects(before, roster, played)  # a name typed before the command
            if voices:
                _speak_for(line, voices)
                played = _with_first(voices[0], played)
    _voice_bare_rolls(lines, roster)
    _voice_nameless_tries(lines, roster)


def choose_voice(scene: Scene, line: Line) -> None:
    """Of the several creatures that a line could be for, take the one that the fight calls for."""
    standing = [person for person in line.voices if person in scene.present and scene.is_up(person)]
    due = scene.fight.turns.due()
    expected = [person for person in standing if scene.present[person] is due]
    line.person = (expected or standing or line.voices)[0]
    if expected or len(standing) == 1:
        line.voices = ()


def _mode_meant(line: Line) -> Mode:
    """A GM's short line of dice is a roll, and a player's /do that tells their own deed is a /me."""
    if line.by_gm:
        is_dice = line.mode is Mode.PROSE and line.throws and not line.figures and d20_total(line) is not None
        return Mode.ROLL if is_dice else line.mode
    return Mode.ME if line.mode is Mode.DO and line.person and _tells_own_deed(line, line.person) else line.mode


def _tells_own_deed(line: Line, person: Person) -> bool:
    opening = Text(" ".join(line.quote.split(" ", _OPENING)[:_OPENING]), line.vocabulary)
    verb = opening.word(opening.word(0).text in person.parts)
    if not (verb.is_likely("VERB", "sing") or (verb.text.isascii() and verb.text.endswith("s") and verb.senses)):
        return False  # it has a subject of its own
    sure = (deed for deed in unrolled_deeds(line.text, 0) if not deed.doubts)
    is_a_deed = any(deed.distance or deed.kind is not Kind.MOVE for deed in sure)
    return is_a_deed and not line.text.any("hurt", "miss", "dodge")


def _is_creature(person: Person, gms: set[str], vocabulary: Vocabulary) -> bool:
    """One who posts is a creature only by a number or a beast's name, and «Лев» is also a man's."""
    if person.sheet.player:
        return person.sheet.player in gms or not (person.speaks or gms)
    words = Text(person.name, vocabulary).words
    is_beast = any("beast" in word.senses for word in words) and not any(word.may_be("Name") for word in words)
    return not person.speaks or person.number is not None or is_beast


def _speak_for(line: Line, voices: tuple[Person, ...]) -> None:
    line.person, line.voices = voices[0], voices if len(voices) > 1 and line.mode is not Mode.ROLL else ()


def _with_first(person: Person, played: list[Person]) -> list[Person]:
    return [person, *(one for one in played if one is not person)][:_NEAR]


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
        word = text.words[mention.at]
        heads = mention.at <= (start or 0) and (
            line.mode is Mode.ROLL or not line.by_gm or not _is_declined(word, mention)
        )
        voiced = tuple(person for person in mention.people if not person.speaks or heads)
        if mention.at < max(verb, (start or 0) + 1) and voiced and not (is_new_number and _takes_numbers(voiced, line)):
            return voiced
    may_be_new = (
        line.by_gm
        and line.mode is not Mode.ME
        and not any(found.at == start and found.people[0].speaks for found in roster.mentions(text, ()))
    )
    return (strangers.meet(roster, text, start),) if start is not None and may_be_new else ()


def _is_declined(word: Word, mention: Mention) -> bool:
    return not word.is_likely("nomn") and not any(word.text in person.parts for person in mention.people)


def _takes_numbers(people: tuple[Person, ...], line: Line) -> bool:
    """A number after a creature's name tells one of a pack. On a line of dice it may be the result instead."""
    return not people[0].speaks and (line.mode is not Mode.ROLL or people[0].number is not None)


def _voice_bare_rolls(lines: list[Line], roster: Roster) -> None:
    """A GM's bare roll is for whom they have just named, or else for the next creature that they play."""
    for at, line in enumerate(lines):
        if line.by_gm and line.mode is Mode.ROLL and not line.person:
            taken = {one.person for one in lines[max(0, at - _NEAR) : at + _NEAR] if one.mode is Mode.ROLL}
            before = [one for one in lines[max(0, at - 1) : at] if one.by_gm and one.mode is not Mode.ROLL]
            named = [
                person for one in (line, *before) for found in roster.mentions(one.text, ()) for person in found.people
            ]
            played = [one.person for one in lines[at : at + 4 * _NEAR] if one.by_gm and one.person]
            line.person = next((one for one in (*named, *played) if not one.speaks and one not in taken), None)


def _voice_nameless_tries(lines: list[Line], roster: Roster) -> None:
    """A GM's /try with no name, or with an epithet for one, is for a creature that they have lately played."""
    played: list[Person] = []
    for at, line in enumerate(lines):
        if not line.by_gm:
            continue
        if line.mode is Mode.TRY and played and line.person not in played and not _is_known(lines, at, roster):
            _speak_for(line, tuple(played))
        if line.person and line.person.creature:
            played = _with_first(line.person, played)


def _is_known(lines: list[Line], at: int, roster: Roster) -> bool:
    """The line's subject is more than a word of the GM's: someone rolls for it, strikes it or gives its HP."""
    person, author = lines[at].person, lines[at].author
    if not person or person.speaks or person.sheet.player or person.sheet.hp or person.number:
        return person is not None
    return any(
        person in found.people
        for one in lines[max(0, at - _COMPANY) : at + _COMPANY]
        if one.has_digit or one.mode is Mode.ROLL or (one.mode is Mode.TRY and one.author != author)
        for found in roster.mentions(one.text, ())
    )
