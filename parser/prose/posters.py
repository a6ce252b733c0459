"""Who wrote each post: a GM, a character, or an anonymous poster whom only the fight can tell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from domain.cast import Cast
from domain.posts import Post
from parser import names
from parser.prose.headings import Naming, leading_words, naming
from parser.prose.passages import Passage, passages
from parser.roster import Person, Roster
from parser.text import Text
from parser.vocabulary import Vocabulary

_OPENER = "OP"  # a mark that its bearer may leave off, so it tells nothing of an unmarked post


@dataclass(slots=True, eq=False)
class Entry:
    """A post, cut up, with what is known of its writer."""

    post: Post
    place: int
    passages: list[Passage]
    signature: str = ""  # what the source tells its writer by; empty for an anonymous one
    person: Person | None = None
    by_gm: bool = False
    guessed: bool = False  # `person` comes from reply links alone
    parents: list["Entry"] = field(default_factory=list)
    _said: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self._said = {sense for passage in self.passages for sense in passage.text.said}

    def has(self, *senses: str) -> bool:
        return not self._said.isdisjoint(senses)


class Posters:
    def __init__(self, cast: Cast, vocabulary: Vocabulary, is_sheet: Callable[[Sequence[Passage]], bool]) -> None:
        self.roster = Roster(cast)
        self.signed: set[Person] = set()  # have a name field, tripcode or poster id of their own
        self._cast, self._vocabulary, self._is_sheet = cast, vocabulary, is_sheet
        self._gms = {name.casefold() for name in cast.gm}
        self._by_signature: dict[str, Person] = {}

    def entries(self, posts: Sequence[Post]) -> list[Entry]:
        entries = [Entry(post, place, passages(post, self._vocabulary)) for place, post in enumerate(posts)]
        by_id = {entry.post.id: entry for entry in entries}
        for entry in entries:
            post = entry.post
            parents = (by_id[parent] for parent in post.replies_to if parent in by_id)
            entry.parents = [parent for parent in parents if parent.place < entry.place]
            entry.signature = post.account if self.is_anonymous(post) else post.author
            entry.signature = entry.signature or (_OPENER if post.opener else "")
        shown = set(filter(self._shows_gm, entries))
        gms = {entry.signature for entry in shown} - {""}
        for entry in entries:
            entry.by_gm = entry.signature in gms or entry in shown
            if not entry.by_gm and not entry.post.by_bot:
                self._identify(entry)
        return entries

    def is_anonymous(self, post: Post) -> bool:
        name = Text(post.author, self._vocabulary)
        return not name.words or name.means(0, "anonymous")

    def _shows_gm(self, entry: Entry) -> bool:
        post = entry.post
        if post.by_gm or not self._gms.isdisjoint((post.author.casefold(), post.account.casefold())):
            return True
        if self.roster.known_as(post.author) or self.roster.known_as(post.account):
            return False
        if "gm-name" in Text(post.author, self._vocabulary):
            return True
        for passage in entry.passages:
            text = passage.text
            heads = text.means(0, "gm-name") and text.word(1).text in (":", "") and passage is entry.passages[0]
            if heads or (text.states("gm-self") and not self._cast.gm):
                return True
        return False

    def _identify(self, entry: Entry) -> None:
        post, roster = entry.post, self.roster
        author = "" if self.is_anonymous(post) else post.author
        known = roster.known_as(post.account) or self._by_signature.get(entry.signature) or roster.known_as(author)
        headed = self._headed(entry)
        named = naming(entry.passages, self._is_sheet(entry.passages))
        if headed and (not known or headed is known or headed not in self.signed):
            entry.person = headed
        elif named and named.declared and (not known or self._is_new_sheet(entry, named, known)):
            entry.person = self._person(named, author)
        elif known or author:
            entry.person = known or roster.add(author)
            introduces = not entry.person.speaks or entry.has("name-field")
            for alias in (named.name, *named.aliases) if named and named.declared and introduces else ():
                if not roster.known_as(alias):
                    roster.call(entry.person, alias)
        elif named and len(named.name) > 2 and not any(word.senses for word in entry.passages[0].text.words):
            entry.person = self._person(named, author)
        if entry.person:
            entry.person.speaks = True
            if entry.signature:
                self._by_signature[entry.signature] = entry.person
            if entry.signature not in ("", _OPENER):
                self.signed.add(entry.person)

    def _is_new_sheet(self, entry: Entry, named: Naming, known: Person) -> bool:
        """A poster who is known already brings another character."""
        own = {part for alias in (named.name, *named.aliases) for part in names.parts(alias)}
        in_cast = any(character.name == known.name for character in self._cast.character)
        return entry.has("name-field") and own.isdisjoint(known.parts) and not in_cast

    def _headed(self, entry: Entry) -> Person | None:
        """The known character whose name stands alone at the head of the post. With a comma it is an address."""
        if not entry.passages:
            return None
        first = entry.passages[0]
        lead = leading_words(first)
        if first.text.word(len(lead)).text in (",", "!", "?") or first.text.word(len(lead)).number is not None:
            return None
        return self.roster.known_as(first.wording(lead)) if lead else None

    def _person(self, named: Naming, author: str) -> Person:
        spellings = [named.name, *named.aliases]
        if set(names.parts(author)) & {part for spelling in spellings for part in names.parts(spelling)}:
            spellings.insert(0, author)
        person = next(filter(None, map(self.roster.known_as, spellings)), None) or self.roster.add(spellings[0])
        for spelling in filter(None, (*spellings, author)):
            self.roster.call(person, spelling)
        return person


def ancestors(entry: Entry, depth: int = 6) -> Iterator[Entry]:
    """The posts that this one answers, then those that they answer."""
    parents = entry.parents
    for _ in range(depth):
        yield from parents
        parents = [grandparent for parent in parents for grandparent in parent.parents][:4]
