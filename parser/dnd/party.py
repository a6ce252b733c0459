"""Who is in a fight: the names on stat lines and in the order, the GM, and who plays whom."""

from collections import Counter
from collections.abc import Iterator

from domain.cast import Cast
from parser import strangers
from parser.dnd.says import TAG_SUFFIX, Say
from parser.dnd.sheets import CLASSES, hp_totals
from parser.roster import Person, Roster
from parser.text import Text
from parser.vocabulary import Word

_ANONYMOUS = ("аноним", "anonymous", "anon")
_NO_NAMES = ("main", "bonus", "reaction", "resource", "save", "in-all", "damage", "to-hit", "contest", "level", "healing", "left", "surge")
_OPENERS = (":", ",", ";", "|", "·", ".", "(", ")", "v", "vs", "is", "")


def cast_says(says: list[Say], roster: Roster, cast: Cast) -> None:
    authors = {say.author for say in says}
    for author in sorted(authors):
        if author.lower() not in _ANONYMOUS:
            roster.speaker(author)
    for say in says:
        for at in _name_places(say):
            _meet(roster, say, at)
    gms = _gms(says, roster, cast)
    played = {author: roster.known_as(author) for author in authors - gms}
    _link_players(says, roster, played)
    for say in says:
        say.by_gm = say.author in gms or say.post.account in cast.gm
        by_account = roster.known_as(say.post.account) if say.post.account and say.post.author == say.author else None
        say.person = None if say.by_gm else by_account or played.get(say.author)
    for person in roster.people.values():
        person.creature = not person.speaks and not _has_class(person, says, roster) and person.sheet.player in (None, *cast.gm)


def _name_places(say: Say) -> Iterator[int]:
    """Where a line names someone by giving their numbers, their place in the order, or a number of their own."""
    text = say.text
    figures = [at for at, _ in say.marked("ac")] + [figure.at for figure in hp_totals(say) if figure.maximum or not figure.bare]
    order = (text.places("order") or [len(text.words)])[0]
    for at, word in enumerate(text.words):
        if not word.capital or not _may_name(word) or text.means(at, *_NO_NAMES) or (text.word(at - 1).capital and strangers.may_name(text.word(at - 1)) and not word.text.endswith(TAG_SUFFIX)):
            continue
        after = at + 1 + (text.word(at + 1).capital and strangers.may_name(text.word(at + 1)))
        numbered = text.word(after).text in tuple("123456789") and after not in figures
        after += numbered
        opens = text.word(at - 1).text in _OPENERS or text.word(at - 1).text.isdecimal() or text.means(at - 1, "and")
        described = text.word(after).text in (":", "(", "—", "-", ",") or after in figures or after in say.markers or text.means(after, "hp")
        sentence = text.sentence(at)
        has_figures = any(at < place < sentence.stop for place in figures)
        listed = at > order and order in sentence and (text.word(after).pause or text.word(after).text.isdecimal() or after in say.markers)
        follows_name = text.word(at - 1).text in (",", "(") and text.word(at - 2).capital and text.means(at, *CLASSES)
        opens = opens and not follows_name
        is_tag = word.text.endswith(TAG_SUFFIX)
        if (has_figures and described and (opens or is_tag)) or (listed and opens) or (numbered and not is_tag and strangers.is_being(word)):
            yield at


def _may_name(word: Word) -> bool:
    """On a stat line a name may look like a verb, a class or a weapon."""
    is_noun = word.may_be("NOUN", "nomn", "anim") or (word.text.isascii() and not set(word.senses) - {*CLASSES, "sentinel"} and bool(word.senses))
    return strangers.may_name(word) or (is_noun and "gm-name" not in word.senses)


def _meet(roster: Roster, say: Say, at: int) -> None:
    text, word = say.text, say.text.words[at]
    number = text.word(at + 1).number if text.word(at + 1).text in tuple("123456789") and text.word(at + 2).text != "/" else None
    if word.text.endswith(TAG_SUFFIX) and number:
        name = f"{word.written[0]}{number}"
        person = roster.known_as(name) or roster.add(name)
        plurals = [one.written for one in text.words[:at] if one.capital and one.text[0] == word.text[0] and not one.text.endswith(TAG_SUFFIX)]
        for alias in (word.written, *plurals[:1], *(one.removesuffix("s") for one in plurals[:1])):
            roster.call(person, alias)
        return
    known = [person for found in roster.mentions(text, ()) if found.at <= at < found.end for person in found.people]
    is_another = number and strangers.is_being(word) and not any(person.speaks or person.number == number for person in known)
    is_plural = word.is_likely("plur") or (word.text.isascii() and word.text.endswith("s") and "beast" in word.senses)
    if (not known or is_another) and not is_plural:
        if number and not strangers.is_being(word) and not _counts_a_pack(text, at):
            roster.known_as(word.written) or roster.add(word.written)
        else:
            _add(roster, text, at, number)


def _add(roster: Roster, text: Text, at: int, number: int | None) -> None:
    word, after = text.words[at], text.word(at + 1)
    if number:
        strangers.meet(roster, text, at)
    elif word.text.isascii() or word.may_be("nomn") or not word.known:
        two_words = (after.capital and strangers.may_name(after)) or (word.is_likely("ADJF") and after.may_be("NOUN", "nomn"))
        name = f"{word.written} {after.written}" if two_words else word.written
        roster.known_as(name) or roster.add(name)


def _counts_a_pack(text: Text, at: int) -> bool:
    return sum(word.text == text.words[at].text for word in text.words) > 1 or text.word(at + 2).text in (":", "—")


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
    gms.update(say.author for say in says if say.author not in in_cast and roster.known_as(say.author) not in counted and "gm-name" in Text(say.author, say.text.vocabulary))
    keeper = max(others, key=rulings.__getitem__, default="")
    if not gms & {say.author for say in says} and rulings[keeper] >= 2 and not _speaks_of_own_sheet(keeper, says):
        gms.add(keeper)
    return gms


def _speaks_of_own_sheet(author: str, says: list[Say]) -> bool:
    return any(say.author == author and say.marked("ac") and say.text.any("mine") and say.text.any(*CLASSES) for say in says)


def _link_players(says: list[Say], roster: Roster, played: dict[str, Person | None]) -> None:
    """An author whom no stat line names plays the character whom their own lines open with."""
    named = {person for say in says if say.marked("ac") or hp_totals(say) for found in roster.mentions(say.text, ()) for person in found.people}
    openings: Counter[tuple[str, Person]] = Counter()
    for say in says:
        if say.author in played and played[say.author] not in named and not getattr(played[say.author], "sheet_known", False):
            for found in roster.mentions(say.text, ()):
                person = found.people[0]
                opens = found.at == say.text.sentence(found.at).start and say.text.word(found.end).text != ","
                if opens and not person.speaks and person.number is None and "beast" not in say.text.words[found.at].senses:
                    openings[say.author, person] += 1
    linked: set[str] = set()
    for (author, person), _ in openings.most_common():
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
    found = roster.mentions(earlier.text, ()) if earlier and not hp_totals(earlier) and "order" not in earlier.text else []
    person = found[-1].people[0] if found else None
    return person if person and not person.speaks and _has_class(person, says, roster) else None


def _has_class(person: Person, says: list[Say], roster: Roster) -> bool:
    return any(
        person in found.people and say.text.within(range(found.end, found.end + 4), *CLASSES)
        for say in says
        if say.text.any(*CLASSES) and (say.marked("ac") or hp_totals(say))
        for found in roster.mentions(say.text, ())
    )
