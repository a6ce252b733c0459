"""Invented Fantasy Grounds logs. In the short form, what follows ` | ` is the dice after the `font` element."""

from html import escape

FIFTH_EDITION = "5E ruleset v3.3.9 for Fantasy Grounds"


def entry(line: str) -> str:
    if line.startswith("<"):
        return line
    words, _, dice = line.partition(" | ")
    return f'<font color="#660066">{escape(words)}</font>{dice and f" [{dice}]"}<br />'


def session(date: str = "2021-03-05") -> str:
    return f'<a name="{date}" /><b>Session started at {date} / 19:30</b>'


def chatlog(*lines: str, banner: str = FIFTH_EDITION) -> str:
    """The first of `lines` is on line 3."""
    return "".join(f"{entry(line)}\r\n" for line in (session(), banner, *lines))
