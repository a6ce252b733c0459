"""The rule pages: each rule in plain words, with an unlawful and a lawful example. One TOML file a rulebook."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from domain.errors import Refusal
from letopis.messages import Language

Words = dict[Language, str]


class RulePage(Struct, frozen=True, forbid_unknown_fields=True):
    """The two examples are one `opening` with two endings."""

    id: str
    title: Words
    explanation: Words
    opening: str
    unlawful: str
    lawful: str
    cast: str = ""
    discord: bool = False  # the examples are in the short form of `discord.py`

    def example(self, ending: str) -> str:
        """A whole log, ready to audit."""
        from letopis.rulebook.discord import export

        return export(self.opening + ending) if self.discord else self.opening + ending


class Book(Struct, frozen=True, forbid_unknown_fields=True):
    title: Words
    rule: tuple[RulePage, ...]
    summary: str  # this and `decided` are for docs/rules.md, in Markdown
    decided: tuple[str, ...]


@cache
def books() -> tuple[Book, ...]:
    paths = sorted(Path(__file__).parent.glob("*.toml"), key=lambda path: (path.stem != "shared", path.stem))
    return tuple(msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), Book) for path in paths)


@cache
def rules() -> dict[str, RulePage]:
    return {rule.id: rule for book in books() for rule in book.rule}


def find(rule: str) -> RulePage:
    if rule not in rules():
        raise Refusal("unknown-rule", rule=rule)
    return rules()[rule]
