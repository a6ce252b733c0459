"""Which names are one character's, across threads."""

from collections import defaultdict
from collections.abc import Iterable

from domain.cast import Cast

Alias = tuple[str, str]  # a character's name in a cast file, and another name for them


def plain(name: str) -> str:
    return " ".join(name.casefold().replace("ё", "е").replace("_", " ").split())


def aliases_in(cast: Cast) -> list[Alias]:
    """But for those that are the name of someone else in the same cast."""
    names = {plain(one.name) for one in cast.character}
    return [(one.name, alias) for one in cast.character for alias in one.aliases if plain(alias) not in names]


class Identities:
    """An alias that two characters share, such as a rank, joins neither. The order of the aliases does not matter."""

    def __init__(self, aliases: Iterable[Alias]) -> None:
        self._groups: dict[str, frozenset[str]] = {}
        self._written: dict[str, str] = {}
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for name, alias in sorted(aliases):
            self._written.setdefault(plain(name), name)
            owners[plain(alias)].add(plain(name))
        for alias, names in sorted(owners.items(), key=lambda claim: (len(claim[1]), claim[0])):
            if len(groups := set(map(self.names_of, names))) == 1:
                joined = groups.pop() | self.names_of(alias)
                self._groups.update(dict.fromkeys(joined, joined))

    def names_of(self, name: str) -> frozenset[str]:
        """All of that character's, in plain spelling."""
        return self._groups.get(plain(name)) or frozenset({plain(name)})

    def usual(self, name: str) -> str:
        """As a cast file has it, if one does."""
        return min((self._written[one] for one in self.names_of(name) if one in self._written), default=name)
