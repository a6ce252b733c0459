"""The reader of line logs: entries, a survey of their shape, then posts."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePath

from domain.posts import Mode, Thread
from ingest.chat.entries import Entry, drained, split_lines
from ingest.chat.frames import Frame
from ingest.chat.framing import Framer
from ingest.chat.headers import entries_with_speakers
from ingest.chat.names import has_name_shape, names_somebody
from ingest.chat.openings import Opening, Openings
from ingest.chat.paragraphs import Paragraphs
from ingest.chat.sequence import Transcript
from ingest.chat.speakers import Speakers
from ingest.chat.stamps import Stamps
from ingest.chat.survey import survey
from ingest.chat.templates import Template, first_fit, known_templates, name_in
from ingest.pasted.lines import is_plain_text
from ingest.source import Options, Source

_KEY_ENTRIES = 5
_REMEMBERED_LINES = 50_000
_SEARCHED_AT_ONCE = 10_000  # lines


def recognises(source: Source) -> bool:
    """Any text that is not JSON or a web page."""
    return is_plain_text(source.text)


def read(sources: Sequence[Source], options: Options) -> Thread:
    entries = _entries(sources)
    key, bodies = _key(entries), [entry.body for entry in entries]
    exact = [*map(Template, options.line_templates), *_likely(known_templates("exact"), bodies)]
    hints = sorted(_likely(known_templates("usual"), bodies), key=lambda template: -len(template.shape))
    fits = [first_fit(exact, body) for body in bodies] if exact else [None] * len(bodies)

    openings = Openings(bodies)
    del bodies
    lines = [
        (entry, _as_opening(*fit) if fit else openings.split(entry.body))
        for entry, fit in zip(drained(entries), fits, strict=True)
    ]
    habits = survey(lines, filter(None, [*(name_in(fit[1]) for fit in fits if fit), *options.dice_bots]))
    texts = (opening.said if opening.label else opening.rest for _, opening in lines)
    framer = Framer(habits, Paragraphs(texts, openings.separator, habits.speakers, slashless=habits.slashless))

    transcript = Transcript(options.dice_bots)
    seen: dict[str, list[Frame]] = {}  # a server's notices come again and again, and are the slowest lines to frame
    for (entry, opening), fit in zip(drained(lines), fits, strict=True):
        frames = fit[0].frames(entry.body, fit[1], habits.speakers) if fit else seen.get(entry.body)
        if frames is None:
            frames = framer.frames(entry, opening)
            if len(frames) == 1 and frames[0].mode is Mode.NOTICE and not habits.speakers.opening(opening.rest):
                frames = _hinted(hints, entry.body, habits.speakers) or frames
            if len(seen) > _REMEMBERED_LINES:
                seen.clear()
            seen[entry.body] = frames
        transcript.add(entry, frames)
    return Thread(
        key=key,
        reader="chat-log",
        title=PurePath(sources[0].name).name.encode(errors="replace").decode(),
        posts=tuple(transcript.posts),
        gaps=tuple(transcript.gaps),
    )


def _likely(templates: Sequence[Template], bodies: Sequence[str]) -> list[Template]:
    """Those whose fixed words the log holds."""
    clues, found = {template.clue for template in templates}, set[str]()
    for start in range(0, len(bodies), _SEARCHED_AT_ONCE):
        stretch = "\n".join(bodies[start : start + _SEARCHED_AT_ONCE])
        found.update([clue for clue in clues - found if clue in stretch])
    return [template for template in templates if template.clue in found]


def _entries(sources: Sequence[Source]) -> list[Entry]:
    """Lines are numbered on through the files, which keeps ids unique."""
    entries: list[Entry] = []
    stamps = Stamps()
    number = 1
    for source in sources:
        lines = split_lines(source.text)
        first, number = number, number + len(lines)
        entries += entries_with_speakers(lines, first, stamps)
    return entries


def _as_opening(template: Template, parts: dict[str, str]) -> Opening:
    """Lets the survey find where the name ends, in a template that does not show it."""
    return Opening(parts["text"], mode=Mode.ME) if template.holds_name_in_text() else Opening("")


def _hinted(hints: Sequence[Template], body: str, speakers: Speakers) -> list[Frame] | None:
    for template in hints:
        if template.clue in body and (parts := template.match(body)):
            frames = template.frames(body, parts, speakers)
            if not frames or not has_name_shape(author := frames[0].author):
                continue
            if "_" in author or (template.clue and names_somebody(author)):
                return frames
    return None


def _key(entries: Sequence[Entry]) -> str:
    opening = "\n".join(f"{entry.time or entry.clock} {entry.body}" for entry in entries[:_KEY_ENTRIES])
    return hashlib.sha256(opening.encode()).hexdigest()[:16]
