"""One page of a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from letopis.chronicle.posts import PageLinks, page_links

ON_A_PAGE = 50

Item = TypeVar("Item")


@dataclass(frozen=True)
class Leaf(Generic[Item]):
    items: Sequence[Item]
    number: int
    links: PageLinks


def leaf_of(items: Sequence[Item], asked: int, address: Callable[[int], str]) -> Leaf[Item]:
    """A list may have shrunk since it was linked to, so a page past its end is the last."""
    last = ceil(len(items) / ON_A_PAGE) or 1
    number = min(max(asked, 1), last)
    return Leaf(items[(number - 1) * ON_A_PAGE : number * ON_A_PAGE], number, page_links(number, last, address))
