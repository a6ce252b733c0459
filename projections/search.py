"""A thread's index of words and characters, and how a query is answered from it. Language is the lemmatiser's job."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Protocol

from domain.cast import Cast
from domain.events import ActionDeclared, Event, InitiativeRolled, RollMade
from domain.posts import Post
from domain.record import Record
from projections.identities import Identities, plain

WORD = re.compile(r"[^\W_]+(?:['’\u00ad\u0301\u0306\u0308]+[^\W_]+)*[\u0306\u0308]?")
OWN = "@"  # before a word of the name of one who wrote a post or acts in it
LONGEST_KEY = 64
VERSIONS = 4096  # a place is a post's number in `Record.ever` times this, plus the version's age
BEFORE, AFTER = 60, 140  # letters of an excerpt, from its first match

Index = Mapping[str, Collection[int]]  # places by key
Keys = frozenset[str]  # a post must bear one of these
Phrase = tuple[Keys, ...]  # it must meet all of these
Query = list[list[Phrase]]  # it must meet one phrase of each list


class Lemmatiser(Protocol):
    def spelling(self, word: str) -> str: ...
    def lemmas(self, word: str) -> set[str]: ...
    def sought(self, word: str) -> set[str]: ...
    def is_proper(self, word: str) -> bool: ...


def index_of(record: Record, events: Iterable[Event], cast: Cast, language: Lemmatiser) -> Index:
    """Each stage works on what is distinct, so that a word is looked up once however long the log."""
    texts = dict(_versions(record))
    current = {kept.post.id: number * VERSIONS for number, kept in enumerate(record.ever) if not kept.missing_from}
    chunks: defaultdict[str, list[int]] = defaultdict(list)
    for place, post in texts.items():
        for chunk in post.text.split():
            chunks[chunk].append(place)
    words: defaultdict[str, list[int]] = defaultdict(list)
    for chunk, places in chunks.items():
        for word in WORD.findall(chunk.lower()):
            words[word] += places
    index: defaultdict[str, set[int]] = defaultdict(set)
    for word, places in words.items():
        for lemma in language.lemmas(word):
            index[_key(lemma)].update(places)
    for name, own in _posts_by_name(texts, current, events, cast).items():
        for word in WORD.findall(name):
            index[_key(OWN + language.spelling(word))].update(own)
    return index


def _versions(record: Record) -> Iterator[tuple[int, Post]]:
    for number, kept in enumerate(record.ever):
        yield number * VERSIONS, kept.post
        for age, version in zip(range(1, VERSIONS), reversed(kept.earlier), strict=False):
            yield number * VERSIONS + age, version.post


def _posts_by_name(
    texts: Mapping[int, Post], current: Mapping[str, int], events: Iterable[Event], cast: Cast
) -> dict[str, list[int]]:
    """What each wrote or acts in. `current` gives the place of each post that the events were read from."""
    roles = Counter(one.player for one in cast.character)
    played = {
        plain(one.player): one.name
        for one in cast.character
        if one.player and roles[one.player] == 1 and one.player not in cast.gm
    }
    own: defaultdict[str, list[int]] = defaultdict(list)
    for place, post in texts.items():
        own[post.author].append(place)
    for author in [author for author in own if plain(author) in played]:
        own[played[plain(author)]] += own[author]
    for event in events:
        if isinstance(event, ActionDeclared | RollMade | InitiativeRolled) and event.post in current:
            own[event.actor].append(current[event.post])
    return own


def query_of(text: str, character: str | None, identities: Identities, language: Lemmatiser) -> Query:
    query = [_word_or_name(word, identities, language) for word in dict.fromkeys(WORD.findall(text))]
    if character is not None:
        names = identities.names_of(character)
        query.append([phrase for name in names for phrase in (_own(name, language), *_mentions(name, language))])
    return query


def keys_in(query: Query) -> set[str]:
    return {key for phrases in query for phrase in phrases for keys in phrase for key in keys}


def matches(query: Query, index: Index) -> list[int]:
    """The place of each post's latest version that matches."""

    def meeting(phrase: Phrase) -> set[int]:
        return _common([{place for key in keys for place in index.get(key, ())} for keys in phrase])

    places = _common([set[int]().union(*map(meeting, phrases)) for phrases in query])
    return sorted({place // VERSIONS: place for place in sorted(places, reverse=True)}.values())


def excerpt(text: str, keys: Collection[str], language: Lemmatiser) -> str:
    """The words round the first that bears one of the keys."""
    at = next((word.start() for word in _bearing(text, keys, language)), 0)
    start, end = max(0, at - BEFORE), at + AFTER
    if start:
        start = text.find(" ", start, at) + 1 or at
    if end < len(text) and (space := text.rfind(" ", at, end)) > 0:
        end = space
    return ("…" if start else "") + " ".join(text[start:end].split()) + ("…" if end < len(text) else "")


def cut_at_matches(text: str, keys: Collection[str], language: Lemmatiser) -> list[str]:
    """Every second piece is a word that bears one of the keys."""
    cuts = [0, *(edge for word in _bearing(text, keys, language) for edge in word.span()), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _bearing(text: str, keys: Collection[str], language: Lemmatiser) -> Iterator[re.Match[str]]:
    return (word for word in WORD.finditer(text) if any(_key(one) in keys for one in language.lemmas(word[0])))


def _word_or_name(word: str, identities: Identities, language: Lemmatiser) -> list[Phrase]:
    forms = language.sought(word)
    names = {name for form in forms for name in identities.names_of(form)} - forms
    keys = frozenset(_key(mark + form) for form in forms for mark in ("", OWN))
    return [(keys,), *(_own(name, language) for name in names)]


def _own(name: str, language: Lemmatiser) -> Phrase:
    return tuple(frozenset({_key(OWN + language.spelling(word))}) for word in WORD.findall(name))


def _mentions(name: str, language: Lemmatiser) -> Iterator[Phrase]:
    """By the whole name, or by its first word where that is a given name."""
    words = WORD.findall(name)
    whole = tuple(frozenset(map(_key, language.sought(word))) for word in words)
    yield whole
    if len(words) > 1 and words[-1].isalpha() and language.is_proper(words[0]):
        yield whole[:1]


def _common(sets: Sequence[set[int]]) -> set[int]:
    return set.intersection(*sets) if sets else set()


def _key(word: str) -> str:
    """PostgreSQL cannot index a long text."""
    return word if len(word) <= LONGEST_KEY else hashlib.sha256(word.encode()).hexdigest()
