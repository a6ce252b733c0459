"""A bot's post as lines. Exports keep Markdown and pastes lose it, so everything is read without."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from domain.posts import Post, Roll

LONGEST = 1100  # Discord allows an embed's field 1024 characters
_LINE = re.compile(r"[^\r\n]+")
_MARKUP = re.compile(r"```(?:md\b)?|\*\*|~~|__|`|\|\||[\u200b\u2060\ufe0f]|\\(?=\W)|\(edited\)$|\(изменено\)$")


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    post: Post
    start: int
    end: int
    text: str
    rolls: tuple[Roll, ...] = ()

    @property
    def quote(self) -> str:
        return self.post.text[self.start : self.end].strip()


def lines_of(post: Post) -> list[Line]:
    rolls = sorted((roll for roll in post.rolls if roll.span), key=_start)
    lines = []
    for found in _LINE.finditer(post.text):
        if words := _MARKUP.sub("", found[0][:LONGEST]).split():
            start, end = found.span()
            own = rolls[bisect_left(rolls, start, key=_start) : bisect_left(rolls, end, key=_start)]
            lines.append(Line(post, start, end, " ".join(words), tuple(own)))
    return lines


def _start(roll: Roll) -> int:
    return roll.span[0] if roll.span else 0
