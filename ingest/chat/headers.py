"""Logs in which a speaker stands on a line above their words, as in text copied from a messenger."""

import re

from ingest.chat.entries import Entry, Origin, read_entries
from ingest.chat.names import NAME
from ingest.chat.stamps import Stamps
from ingest.chat.words import HEADINGS
from ingest.pasted.messages import all_messages, opening_messages

_SAMPLED_ENTRIES = 200
_OPENING_LINES = 10_000
_LINES_TO_A_HEADER = 5
_NAME_ALONE = re.compile(rf"({NAME}):")


def entries_with_speakers(lines: list[str], first_number: int, stamps: Stamps) -> list[Entry]:
    """Each line with its speaker before it. Any other kind of log gives its entries as they are."""
    if opening_messages(_text(lines[:_OPENING_LINES])) and (messages := all_messages(_text(lines))):
        return read_entries(lines[: messages[0].first], first_number, stamps) + [
            Entry(first_number + index, _said(message.author, line), Origin.PLAIN, message.time, message.clock)
            for message in messages
            for index, line in message.lines
            if line
        ]
    return _under_names(read_entries(lines, first_number, stamps))


def _text(lines: list[str]) -> str:
    return "\n".join(line.replace("\r", " ") for line in lines)


def _said(author: str, line: str) -> str:
    return f"<{author}> {line}" if author else line


def _under_names(entries: list[Entry]) -> list[Entry]:
    """For headers that are a name and a colon."""
    sample = entries[:_SAMPLED_ENTRIES]
    speakers = [name for entry in sample if (name := _speaker(entry))]
    # A few sheets are headed by names too, but there no name comes twice.
    if len(speakers) * _LINES_TO_A_HEADER < len(sample) or len(set(speakers)) == len(speakers):
        return entries
    labelled = []
    header = None
    for entry in entries:
        if name := _speaker(entry):
            header = Entry(entry.number, name, entry.origin, entry.time, entry.clock)
        elif header:
            labelled.append(
                Entry(entry.number, f"<{header.body}> {entry.body}", entry.origin, header.time, header.clock)
            )
        else:
            labelled.append(entry)
    return labelled


def _speaker(entry: Entry) -> str:
    found = _NAME_ALONE.fullmatch(entry.body)
    return found[1] if found and found[1].lower() not in HEADINGS else ""
