"""An imageboard post's text without what is not its author's act: reply links and greentext."""

from domain.patterns import lazy

_LINK = lazy(r" ?(?<!>)>>(?:>/\w{1,12}/\d{0,12}|(\d{1,12})(?: ?\((?:OP|You|ОП|Вы|Cross-thread|Dead)\)| ?→){0,3})")
_BLANK_LINES = lazy(r"\n{3,}")


def own_words(text: str) -> tuple[str, tuple[str, ...]]:
    """The words, and the posts that they answer. A link inside greentext belongs to whoever is quoted."""
    lines = []
    answered: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith(">") and not _LINK.match(line):
            line = ""
        answered += filter(None, _LINK.findall(line))
        line = _LINK.sub("", line).strip()
        lines.append("" if line.startswith(">") else line)
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip(), tuple(dict.fromkeys(answered))


def under_subject(subject: str, text: str) -> str:
    """Players name their characters in the subject. 2ch fills an empty one with the post's first words."""
    repeated = "".join(text.split()).startswith("".join(subject.split()).rstrip(".…"))
    return text if repeated else f"{subject}\n{text}".strip()
