"""Logs in which a speaker stands on a line above their words, as in text copied from a messenger."""

from ingest.chat.entries import Entry
from ingest.chat.stamps import HEADER, Stamps
from ingest.chat.words import HEADINGS

_SAMPLED_ENTRIES = 200
_LINES_TO_A_HEADER = 5


def under_their_headers(entries: list[Entry]) -> list[Entry]:
    """Each line with its speaker before it. Any other kind of log comes back as it is."""
    sample = entries[:_SAMPLED_ENTRIES]
    speakers = [name for entry in sample if (name := _speaker(entry))]
    # A few sheets are headed by names too, but there no name comes twice.
    if len(speakers) * _LINES_TO_A_HEADER < len(sample) or len(set(speakers)) == len(speakers):
        return entries
    stamps = Stamps()
    labelled = []
    header = None
    for entry in entries:
        if name := _speaker(entry):
            header = Entry(entry.number, name, entry.origin, entry.time, entry.clock)
            if (found := HEADER.fullmatch(entry.body)) and found["stamp"]:
                _, header.time, header.clock = stamps.cut(f"[{found['stamp']}]")
        elif header:
            labelled.append(
                Entry(entry.number, f"<{header.body}> {entry.body}", entry.origin, header.time, header.clock)
            )
        else:
            labelled.append(entry)
    return labelled


def _speaker(entry: Entry) -> str:
    found = HEADER.fullmatch(entry.body)
    return found["name"] if found and found["name"].lower() not in HEADINGS else ""
