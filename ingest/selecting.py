"""CSS selection for what is done once a post. A selector library tries every rule on every element, and is slow."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from domain.patterns import lazy

if TYPE_CHECKING:
    from bs4 import Tag

_MOST_ASKED = 50  # each question climbs to the top of the page, so for more of them one search is cheaper
_ATTRIBUTES = lazy(r"\[[^\]]*\]")
_LAST_WORD = lazy(r"\.?[\w-]+\Z")


def select(root: "Tag", selector: str) -> list["Tag"]:
    return list(matching(root, selector))


def select_one(root: "Tag", selector: str) -> "Tag | None":
    return next(matching(root, selector), None)


def matching(root: "Tag", selector: str) -> Iterator["Tag"]:
    """As `root.css.iselect`, which here is asked only about the elements that have a fitting class or name."""
    from bs4 import Tag

    if (clues := _clues(selector)) is None:
        yield from root.css.iselect(selector)
        return
    names, classes, is_enough = clues
    asked = found = 0
    for tag in root.descendants:
        if isinstance(tag, Tag) and (tag.name in names or not classes.isdisjoint(tag.attrs.get("class", ()))):
            if (asked := asked + (not is_enough)) > _MOST_ASKED:
                yield from islice(root.css.iselect(selector), found, None)
                return
            if is_enough or tag.css.match(selector):
                found += 1
                yield tag


@cache
def _clues(selector: str) -> tuple[set[str], set[str], bool] | None:
    """The names and classes of which a match must have one, and whether that is all. None if they cannot be told."""
    rules = [rule.strip() for rule in _ATTRIBUTES.sub("", selector).split(",")]
    words = [found[0] for rule in rules if (found := _LAST_WORD.search(rule))]
    if ":" in selector or "#" in selector or len(words) < len(rules) or " [" in selector:
        return None
    classes = {word[1:] for word in words if word.startswith(".")}
    return {word for word in words if not word.startswith(".")}, classes, words == rules and "[" not in selector
