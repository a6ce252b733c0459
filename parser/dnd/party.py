"""Who the GM is, and who plays whom."""

from collections import Counter

from domain.cast import Cast
from parser.dnd.naming import find_names, mounts_in, shapes_in
from parser.dnd.packs import find_packs
from parser.dnd.says import Say, is_anonymous
from parser.dnd.sheets import CLASSES, hp_totals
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
    for person in roster.people.values():
        is_played = person.speaks or person in mounts or person.sheet.player not in (None, *cast.gm)
        person.creature = not is_played and not _has_class(person, says, roster)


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
        say.author
        for say in says
        if say.author not in in_cast
        and roster.known_as(say.author) not in counted
        and "gm-name" in Text(say.author, say.text.vocabulary)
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
    openings: Counter[tuple[str, Person]] = Counter()
    takes_part = {say.author for say in says if say.markers or hp_totals(say)}  # an onlooker plays nobody
    for say in says:
        if (
            say.author in played
            and say.author in takes_part
            and played[say.author] not in named
            and not getattr(played[say.author], "sheet_known", False)
        ):
            for found in roster.mentions(say.text, ()):
                person = found.people[0]
                opens = (
                    found.at == say.text.sentence(found.at).start + say.is_command
                    and say.text.word(found.end).text != ","
                )
                person = next((one for one in found.people if one in named), person)
                is_own = say.text.within(range(found.at - 3, found.at), "me", "mine", "playing") or (
                    found.at == 0 and say.text.within(range(found.end, found.end + 4), *CLASSES)
                )
                is_own &= len(say.marked("ac")) == 1
                openings[say.author, person] += _OWN_SHEET if is_own and not person.speaks else 0
                if (
                    opens
                    and not person.speaks
                    and person.number is None
                    and "beast" not in say.text.words[found.at].senses
                ):
                    openings[say.author, person] += 1
    for author, own in played.items():
        for found in (
            roster.mentions(Text(author.replace("_", " "), says[0].text.vocabulary), named) if own not in named else ()
        ):
            openings.update(
                (author, person)
                for person in found.people
                if person in named and not person.speaks and person.number is None
            )
    linked: set[str] = set()
    for (author, person), _ in (+openings).most_common():
        if author not in linked and not person.speaks:
            played[author], person.speaks = person, True
            linked.add(author)
    for say in says:
        if say.author in played and say.author not in linked and (own := played[say.author]) and own not in named:
            addressed = _addressed_before(say, says, roster)
            if addressed and say.marked("roll"):
                played[say.author], addressed.speaks = addressed, True
                linked.add(say.author)


def _addressed_before(say: Say, says: list[Say], roster: Roster) -> Person | None:
    """The one whom the post before ends by calling on."""
    earlier = next((one for one in reversed(says[: says.index(say)]) if one.author != say.author), None)
    found = (
        roster.mentions(earlier.text, ()) if earlier and not hp_totals(earlier) and "order" not in earlier.text else []
    )
    person = found[-1].people[0] if found else None
    return person if person and not person.speaks and _has_class(person, says, roster) else None


def _has_class(person: Person, says: list[Say], roster: Roster) -> bool:
    return any(
        person in found.people and say.text.within(range(found.end, found.end + 4), *CLASSES)
        for say in says
        if say.text.any(*CLASSES) and (say.marked("ac") or hp_totals(say))
        for found in roster.mentions(say.text, ())
    )
