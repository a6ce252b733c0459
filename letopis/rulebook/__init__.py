"""The rule pages: each rule in plain words, with an unlawful and a lawful example. One TOML file a rulebook."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from domain.errors import Refusal
from letopis.messages import Language
from letopis.rulebook.discord import export

Words = dict[Language, str]


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    log: str
    cast: str = ""
    discord: bool = False  # the log is in the short form of `discord.py`

    def as_source(self) -> str:
        return export(self.log) if self.discord else self.log


class RulePage(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: Words
    explanation: Words
    unlawful: Example
    lawful: Example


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
