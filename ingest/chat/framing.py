"""One line to frames, by what the survey has learnt of the log."""

import re

from msgspec.structs import replace

from domain.posts import Mode
from ingest.chat.commands import split_command
from ingest.chat.entries import Entry, Origin
from ingest.chat.frames import Frame, dice_in, framed, is_mere_talk, typed
from ingest.chat.names import NAME
from ingest.chat.openings import Label, Opening
from ingest.chat.paragraphs import Paragraphs
from ingest.chat.speakers import signature
from ingest.chat.survey import Habits
from ingest.chat.words import GAME_EVENT, GM_TITLES, SPEECH_VERB
from ingest.dice_lines import dice_line
from ingest.outcomes import Setting, only_outcomes

_SIGNED_FIRST = re.compile(rf"\(\( ?({NAME}) ?\)\):?\s++")
_QUOTED_SPEECH = re.compile(rf"(?:{SPEECH_VERB})(?:,? (?=[\"«])|: ?)")
_DASHES = ("-", "–", "—")


class Framer:
    def __init__(self, habits: Habits, paragraphs: Paragraphs) -> None:
        self._habits = habits
        self._speakers = habits.speakers
        self._paragraphs = paragraphs
        # Where /try is spelt out, "my life is — a failure" is only talk.
        self._least_in_speech = Setting.MARKED if habits.has_try_command else Setting.AFTER_DASH

    def frames(self, entry: Entry, opening: Opening) -> list[Frame]:
        label = opening.label
        if label and (author := self._speakers.named(label.name)):
            frames = self._labelled(author, label, opening)
        elif self._is_tagged_speaker(opening):
            frames = self._said(opening.tag, opening.rest, opening.mode)
        else:
            frames = self._unlabelled(entry, opening)
        if frames and opening.by_gm:
            frames[0].by_gm = True
        if frames and opening.outcome and frames[0].author and not frames[0].rolls:
            frames[0].mode = Mode.TRY
            frames[0].rolls = tuple(replace(roll, span=None) for roll in only_outcomes(opening.outcome))
        return frames

    def _labelled(self, author: str, label: Label, opening: Opening) -> list[Frame]:
        said = opening.said
        if not said:
            return [Frame("", Mode.NOTICE, opening.rest)]
        if label.issued and split_command(said)[0] is None:
            return []  # not chat, and it may hold a password
        mode = opening.mode or label.mode
        if mode is None and opening.marker.startswith("*"):
            mode, said = Mode.ME, said.rstrip("* ")
        frames = self._said(author, said, mode)
        frames[0].by_gm |= label.by_gm
        if label.issued:
            frames[0].issued = True
            # The server saw the outcome typed, so it did not give it.
            frames[0].rolls = tuple(replace(roll, verified=False) for roll in frames[0].rolls)
        return frames

    def _is_tagged_speaker(self, opening: Opening) -> bool:
        if opening.tag in self._speakers.names and not opening.by_gm:
            return True
        return opening.by_gm and not (opening.marker or opening.mode in (Mode.ME, Mode.TRY, Mode.ROLL))

    def _said(self, author: str, said: str, mode: Mode | None) -> list[Frame]:
        said, later = self._paragraphs.split(said)
        frames = self._typed(author, said, mode)
        for name, words in later:
            frames += self._typed(name, words, None)
        return frames

    def _typed(self, author: str, said: str, mode: Mode | None) -> list[Frame]:
        if mode is None and is_mere_talk(said):
            return [Frame(author, Mode.SPEECH, said, by_gm=author.lower() in GM_TITLES)]
        frames = typed(author, said, mode, slashless=self._habits.slashless, least=self._least_in_speech)
        first = frames[0]
        if first.mode is not Mode.OOC and first.text and said[0] != "/" and (report := self._report(said)):
            frames = [replace(report, author=author)]
        if author.lower() in GM_TITLES:
            for frame in frames:
                frame.by_gm = True
        return frames

    def _report(self, text: str) -> Frame | None:
        """A roll told of a named player, as "@Name: success" or "Name rolled 14"."""
        if len(text) > 100 or not (found := self._speakers.opening(text)):
            return None
        roller, words = found
        if not (rolls := only_outcomes(words) or dice_line(words)):
            return None
        shift = len(text) - len(words)
        spans = [(roll.span[0] + shift, roll.span[1] + shift) if roll.span else None for roll in rolls]
        moved = tuple(replace(roll, roller=roller, span=span) for roll, span in zip(rolls, spans, strict=True))
        return Frame(roller, Mode.ROLL, text, moved)

    def _unlabelled(self, entry: Entry, opening: Opening) -> list[Frame]:
        lead, later = self._paragraphs.split(entry.body)
        if later and lead and opening.mode is None and not opening.marker:
            frames = [frame for name, words in later for frame in self._typed(name, words, None)]
            return [Frame("", Mode.NOTICE, lead, dice_in(lead)), *frames]
        if frames := self._signed(opening) or self._named_first(opening):
            return frames
        for words in (entry.body, opening.rest):
            if outcomes := only_outcomes(words):
                return [Frame("", Mode.ROLL, words, outcomes)]
        if len(opening.rest) < 80 and (mention := self._speakers.mentioned(opening.rest)):
            roller, others = mention
            if rolls := only_outcomes(others) or dice_line(others):
                return [Frame(roller, Mode.ROLL, opening.rest, tuple(replace(roll, roller=roller) for roll in rolls))]
        if entry.origin is Origin.CONSOLE and not self._is_broadcast(entry.body, opening):
            return []
        return [Frame("", Mode.NOTICE, entry.body, dice_in(entry.body))]

    def _is_broadcast(self, body: str, opening: Opening) -> bool:
        """Whether a server's line with no speaker was shown to the players."""
        if opening.marker or opening.mode or body.startswith("[Server]") or GAME_EVENT.search(body):
            return True
        return not body.isascii() or any(self._speakers.named(word.strip(".,:!")) for word in body.split())

    def _signed(self, opening: Opening) -> list[Frame]:
        rest = opening.rest
        if (
            rest.startswith("((")
            and (first := _SIGNED_FIRST.match(rest))
            and (author := self._speakers.named(first[1]))
        ):
            return [framed(author, Mode.DO, rest[first.end() :])]
        if not (signed := signature(rest)) or not (author := self._speakers.named(signed["name"])):
            return []
        is_plain = signed["bracket"] or opening.mode or opening.marker or "|" in signed[0] or "_" in author
        if not is_plain:
            return []  # "First to move — Name"
        text = rest[: signed.start()].rstrip(" |-–—").removesuffix("*").rstrip()
        if opening.marker in _DASHES:
            return [Frame(author, Mode.SPEECH, text)]
        frame = framed(author, opening.mode or Mode.ME, text, Setting.MARKED)
        if frame.mode is Mode.ME:
            frame.mode = opening.mode or Mode.DO
        elif frame.mode is Mode.TRY and self._speakers.opening(rest):
            return []  # the name at the end is the target's
        return [frame]

    def _named_first(self, opening: Opening) -> list[Frame]:
        if not (found := self._speakers.opening(opening.rest)):
            return []
        author, text = found
        if not text or GAME_EVENT.match(text):
            return []
        if text.startswith(("/", "((")):
            return self._said(author, text, opening.mode)
        if speech := _QUOTED_SPEECH.match(text):
            return [Frame(author, opening.mode or Mode.SPEECH, text[speech.end() :].strip('"«»'))]
        if outcomes := only_outcomes(text):
            return [Frame(author, Mode.ROLL, text, tuple(replace(roll, roller=author) for roll in outcomes))]
        if opening.marker.startswith("*"):
            text = text.rstrip("* ")
        frame = framed(author, opening.mode or Mode.ME, text)
        if frame.mode is not Mode.ME or opening.mode or opening.outcome:
            return [frame]
        if opening.marker and opening.marker not in _DASHES:
            return [frame] if text[:1] not in ("—", "–", "-") else []
        # "Name — 3 HP, a sword" is a sheet, and "[Arena] Name wins" the server's news.
        frame.mode = self._habits.bare_mode
        return [frame] if frame.mode is not Mode.NOTICE and text[0].isalpha() and not opening.marker else []
