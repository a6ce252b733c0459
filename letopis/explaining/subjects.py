"""Which post or character is meant, however it was typed or copied."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import parse_qs, urlsplit

from domain.errors import Refusal
from domain.events import CombatantJoined
from domain.posts import Post
from letopis.pipeline import Reading
from projections.identities import plain

_MARKED = re.compile(
    r"(?:>+|[#№]|no\.?|post|line|пост|строка|\s)*+(?:p(?=\d))?(\S+?)(?: ?\((?:OP|ОП|You)\))?[.,:]?", re.I
)
_NUMBER = re.compile(r"\d+")
_POST_PARAMETERS = ("p", "pid", "post", "comment")
MOST_NAMES = 20


def is_address(words: str) -> bool:
    return words.lower().startswith(("http://", "https://"))


def post_meant(words: str, posts: Mapping[str, Post]) -> str | None:
    words = words.strip()
    if is_address(words):
        return _post_at(words, posts)
    marked = _MARKED.fullmatch(words)
    return next((one for one in (words, marked and marked[1]) if one in posts), None)


def character_meant(words: str, reading: Reading) -> str:
    """By a name, an alias or the player's nick, or by the start of a word of the name."""
    joined = [event for event in reading.events if isinstance(event, CombatantJoined)]
    wanted = plain(words).lstrip("@")
    tiers = (
        [one for one in joined if one.actor == words],
        [one for one in joined if plain(one.actor) == wanted],
        [one for one in joined if wanted in map(plain, (*one.sheet.aliases, one.sheet.player or one.actor))],
        [one for one in joined if wanted[:1].isalpha() and f" {wanted}" in f" {plain(one.actor)}"],
    )
    names = dict.fromkeys(one.actor for one in next(filter(None, tiers), []))
    if len(names) > 1:
        raise Refusal("ambiguous-character", words=words, names=_listed(names))
    if names:
        return next(iter(names))
    marked = _MARKED.fullmatch(words.strip())
    if not joined or is_address(words) or (marked and marked[1][0].isdigit()):
        raise Refusal("no-such-post", words=words)
    raise Refusal("no-such-subject", words=words, names=_listed(dict.fromkeys(one.actor for one in joined)))


def _listed(names: Collection[str]) -> str:
    return ", ".join(list(names)[:MOST_NAMES]) + ("…" if len(names) > MOST_NAMES else "")


def _post_at(address: str, posts: Mapping[str, Post]) -> str | None:
    """Hosts are not compared, since a board has mirrors."""
    numbers = _numbers(address)
    if not numbers:
        return None
    linked = [post for post in posts.values() if post.link]
    if same := next((post.id for post in linked if _numbers(post.link) == numbers), None):
        return same
    if "/t/" in address and linked:  # every Discourse topic numbers its posts from 1
        return next((post.id for post in linked if _numbers(post.link) == [*numbers, "1"]), None)
    return numbers[-1] if numbers[-1] in posts else None


def _numbers(address: str) -> list[str]:
    """The post's own number, where an address marks it; else the numbers of its path."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return []
    query = parse_qs(parts.query)
    for place in (parts.fragment, *(query[name][0] for name in _POST_PARAMETERS if name in query)):
        if found := _NUMBER.findall(place):
            return found[-1:]
    if "/t/" in parts.path:
        return [part for part in parts.path.split("/") if part.isdigit()]
    return _NUMBER.findall(parts.path)
