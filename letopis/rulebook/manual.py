"""Writes docs/rules.md from the rule pages: `uv run python -m letopis.rulebook.manual`."""

from pathlib import Path
from textwrap import fill

from letopis.rulebook import Book, RulePage, books

PREFACE = """\
# Rules

<!-- Generated from letopis/rulebook/*.toml by `uv run python -m letopis.rulebook.manual`. Edit those files. -->

`letopis rules` lists these rules in English or Russian, and `letopis rules RULE` shows one. A [cast file](cast.md)
can turn any of them off.

## Levels

A finding takes the level that its evidence supports, whatever its rule.

| level | means |
| --- | --- |
| violation | The log, with the cast file if there is one, proves it. |
| question | It depends on a doubtful reading or on something outside the log. The finding says what would settle it. |
| note | Etiquette or bookkeeping. It changes neither HP nor the exit status. |

## How a log is judged

- **The GM is the authority.** What a GM knowingly allows is lawful. Narrating a slip does not allow it, and a
  miscount is not a gift.
- **State follows play.** A slip that the table let stand keeps its effect and gets a finding. An action that was
  voided or taken back has neither.
- **One slip gets one finding,** under the most specific rule.
- **Talk is not action.** Speech, threats, plans and retellings spend nothing.
- **Nobody is accused across a gap.** What depends on a missing or unread post is a question.
"""


def markdown() -> str:
    return "\n".join([PREFACE, *map(_book, books())])


def _book(book: Book) -> str:
    decided = "\n".join(fill(point, 120, initial_indent="- ", subsequent_indent="  ") for point in book.decided)
    index = "\n".join(f"| [`{rule.id}`](#{rule.id}) | {rule.title['en']} |" for rule in book.rule)
    return "\n".join(
        [
            f"## {book.title['en']}\n\n{book.summary}\n",
            f"The original rules are silent on these points, so they are **our decisions**:\n\n{decided}\n",
            f"| rule | about |\n| --- | --- |\n{index}\n",
            *map(_rule, book.rule),
        ]
    )


def _rule(rule: RulePage) -> str:
    parts = [f"### {rule.id}\n", fill(f"**{rule.title['en']}.** {rule.explanation['en']}", 120) + "\n"]
    if rule.cast:
        parts.append(f"With this cast file:\n\n```toml\n{rule.cast}```\n")
    opening = "A log in Discord begins" if rule.discord else "A log begins"
    for title, log in ((opening, rule.opening), ("Unlawful ending", rule.unlawful), ("Lawful ending", rule.lawful)):
        parts.append(f"{title}:\n\n```text\n{log}```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    Path("docs", "rules.md").write_text(markdown(), encoding="utf-8", newline="\n")
