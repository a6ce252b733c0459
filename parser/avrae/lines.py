"""A bot's post as lines. Exports keep Markdown and pastes lose it, so everything is read without."""

import re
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

    @property
    def quote(self) -> str:
        return self.post.text[self.start : self.end].strip()

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll in self.post.rolls if roll.span and self.start <= roll.span[0] < self.end]


def lines_of(post: Post) -> list[Line]:
    found = ((match, _MARKUP.sub("", match[0][:LONGEST])) for match in _LINE.finditer(post.text))
    return [Line(post, match.start(), match.end(), " ".join(text.split())) for match, text in found if text.strip()]
