"""Who the GM is, and who plays whom."""

from collections import Counter

from domain.cast import Cast
from parser.dnd.cast.heads import mounts_in
from parser.dnd.cast.naming import find_names, shapes_in
from parser.dnd.cast.packs import find_packs
from parser.dnd.cast.sheets import CLASSES, hp_totals
from parser.dnd.lines.marking import is_anonymous
from parser.dnd.lines.says import Say
from parser.roster import Person, Roster
from parser.text import Text

_OWN_SHEET = 10  # outweighs any number of sentences that open with a name


def cast_says(says: list[Say], roster: Roster, cast: Cast) -> None:
    authors = {say.author for say in says}
    first_parts = {character.player: roster.people[character.name] for character in reversed(cast.character)}
    for author in sorted(authors - set(cast.gm)):
        if author in first_parts:
            roster.call(first_parts[author], author)
        if not is_anonymous(author):
            roster.speaker(author)
    find_packs(says, roster)
    find_names(says, roster)
    gms = _gms(says, roster, cast)
    played = {author: roster.known_as(author) for author in authors - gms}
    _link_players(says, roster, played)
    for say in says:
        say.by_gm = say.author in gms or say.post.account in cast.gm
        by_account = roster.known_as(say.post.account) if say.post.account and say.post.author == say.author else None
        say.person = None if say.by_gm else by_account or played.get(say.author)
        for shape in shapes_in(say):
            if say.person and not roster.known_as(shape.text):
                roster.call(say.person, shape.lemmas[0])
    mounts = {
        person
        for say in says
        for at in (mounts_in(say) if say.person else ())
        for found in roster.mentions(say.text, ())
        for person in found.people
        if found.at == at
    }
    classed = _with_a_class(says, roster)
    for person in roster.people.values():
        is_played = person.speaks or person in mounts or person.sheet.player not in (None, *cast.gm)
        person.creature = not is_played and person not in classed


def _gms(says: list[Say], roster: Roster, cast: Cast) -> set[str]:
    """Named as one, or giving others' numbers while nobody gives theirs."""
    counted: set[Person] = set()
    rulings: Counter[str] = Counter()
    for say in says:
        if say.marked("ac") or hp_totals(say) or "order" in say.text:
            named = {person for found in roster.mentions(say.text, ()) for person in found.people}
            counted |= named
            rulings[say.author] += len(named - {roster.known_as(say.author)})
    gms = {say.author for say in says if say.post.by_gm and say.post.author == say.author} | set(cast.gm)
    in_cast = {name for character in cast.character for name in (character.name, character.player)}
    others = [author for author in rulings if roster.known_as(author) not in counted and author not in in_cast]
    gms.update(
        author
        for author in {say.author for say in says} - in_cast
        if roster.known_as(author) not in counted and "gm-name" in Text(author, says[0].text.vocabulary)
    )
    keeper = max(others, key=rulings.__getitem__, default="")
    if not gms & {say.author for say in says} and rulings[keeper] >= 2 and not _speaks_of_own_sheet(keeper, says):
        gms.add(keeper)
    return gms


def _speaks_of_own_sheet(author: str, says: list[Say]) -> bool:
    return any(
        say.author == author and say.marked("ac") and say.text.any("mine") and say.text.any(*CLASSES) for say in says
    )


def _link_players(says: list[Say], roster: Roster, played: dict[str, Person | None]) -> None:
    """An author whom no stat line names plays the character whom their own lines open with."""
    named = {
        person
        for say in says
        if say.marked("ac") or hp_totals(say)
        for found in roster.mentions(say.text, ())
        if not say.text.within(range(found.end, found.end + 3), "playing")
        for person in found.people
    }
    unnamed = dict.fromkeys(author for author, own in played.items() if own not in named)
    claims = _claims([say for say in says if say.author in unnamed], roster, named, played)
    for author in unnamed:  # a handle may hold the character's name
        for found in roster.mentions(Text(author.replace("_", " "), says[0].text.vocabulary), named):
            claims.update((author, person) for person in found.people if person in named and person.number is None)
    for (author, person), _ in (+claims).most_common():
        if author in unnamed and not person.speaks:
            played[author], person.speaks = person, True
            del unnamed[author]


def _claims(
    says: list[Say], roster: Roster, named: set[Person], played: dict[str, Person | None]
) -> Counter[tuple[str, Person]]:
    """How strongly each author's lines point to a character as theirs."""
    claims: Counter[tuple[str, Person]] = Counter()
    takes_part = {say.author for say in says if say.markers or hp_totals(say)}  # an onlooker plays nobody
    for say in says:
        text, own = say.text, played[say.author]
        for at, end, people in roster.mentions(text, ()) if say.author in takes_part else ():
            person = next((one for one in people if one in named), people[0])
            is_claimed = text.within(range(at - 3, at), "me", "mine", "playing")
            is_claimed |= at == 0 and text.within(range(end, end + 4), *CLASSES)
            opens = at == text.sentence(at).start + say.is_command and text.word(end).text != ","
            opens &= person.number is None and "beast" not in text.words[at].senses
            if not (own and own.sheet_known):
                claims[say.author, person] += opens + _OWN_SHEET * (is_claimed and len(say.marked("ac")) == 1)
    return claims


def _with_a_class(says: list[Say], roster: Roster) -> set[Person]:
    return {
        person
        for say in says
        if say.text.any(*CLASSES) and (say.marked("ac") or hp_totals(say))
        for found in roster.mentions(say.text, ())
        if say.text.within(range(found.end, found.end + 4), *CLASSES)
        for person in found.people
    }
