"""Frames to posts: ids, and what only the neighbouring lines can tell."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from domain.posts import Gap, Mode, Post
from ingest.chat.entries import Entry
from ingest.chat.frames import Frame
from ingest.chat.whispers import is_private
from ingest.dice_lines import dice_line
from ingest.outcomes import TRY, loose_outcome, only_outcomes, opening_outcome

_RESULT = re.compile(r"\W{0,4}(?:\w{5,10}:? )?\d{1,3}\W{0,2}\Z")
_ANSWER_WITHIN = 4  # posts between a /try and its outcome
# Question marks in place of a word's letters, not after them.
_LOST_TEXT = re.compile(r"(?<![\w?!])\?{4}|\?\? \?\?+ \?\?|\ufffd{3}")


class Transcript:
    def __init__(self, dice_bots: Sequence[str]) -> None:
        self.posts: list[Post] = []
        self.gaps: list[Gap] = []
        self._bots = {name.casefold() for name in dice_bots}
        self._triers: set[str] = set()
        self._awaited_until = -1
        self._issued: Post | None = None
        self._lost_until = -1

    def add(self, entry: Entry, frames: list[Frame]) -> None:
        if frames and ("??" in entry.body or "\ufffd" in entry.body) and _LOST_TEXT.search(entry.body):
            self._note_loss(entry)
        count = 0
        for written in frames:
            for frame in self._as_answer(written) if len(self.posts) <= self._awaited_until else (written,):
                count += 1
                self._append(f"{entry.number}.{count}" if count > 1 else str(entry.number), entry, frame)

    def _append(self, post_id: str, entry: Entry, frame: Frame) -> None:
        by_bot = bool(self._bots) and frame.author.casefold() in self._bots
        if by_bot:
            frame.rolls = tuple(
                replace(roll, verified=True, roller="" if roll.roller == frame.author else roll.roller)
                for roll in frame.rolls
            )
        if self._issued and not frame.issued and (self._issued.author, self._issued.text) == (frame.author, frame.text):
            self.posts.pop()  # the command as typed, which the chat now shows with its outcome
        post = Post(
            id=post_id,
            author=frame.author,
            text=frame.text,
            mode=frame.mode,
            rolls=frame.rolls,
            time=entry.time,
            clock=entry.clock,
            by_gm=frame.by_gm,
            by_bot=by_bot,
            secret=is_private(entry.body),
        )
        self.posts.append(post)
        self._issued = post if frame.issued else None
        if frame.mode is Mode.TRY:
            self._triers.add(frame.author)
            if not frame.rolls:
                self._awaited_until = len(self.posts) + _ANSWER_WITHIN
        elif frame.mode is Mode.ROLL and (not frame.rolls or frame.rolls[0].expression == TRY):
            self._awaited_until = len(self.posts)  # its result, or a second outcome for advantage, may follow at once

    def _as_answer(self, frame: Frame) -> tuple[Frame, ...]:
        """After a /try with no outcome, "Name: Success" is that outcome and not an exclamation."""
        asked = self.posts[-1]
        is_verdict = (
            asked.mode is Mode.TRY and not asked.rolls and frame.author not in self._triers and " " not in frame.text
        )
        outcomes = only_outcomes(frame.text) or (loose_outcome(frame.text) if is_verdict else ())
        if outcomes and frame.mode in (Mode.SPEECH, Mode.TRY, Mode.ROLL, Mode.NOTICE):
            if frame.mode is Mode.ROLL and frame.rolls:
                return (frame,)
            roller = frame.author if frame.author in self._triers and not frame.by_gm else ""
            return (replace(frame, mode=Mode.ROLL, rolls=tuple(replace(roll, roller=roller) for roll in outcomes)),)
        if (
            asked.mode is Mode.ROLL
            and not asked.rolls
            and frame.mode in (Mode.NOTICE, Mode.SPEECH)
            and _RESULT.match(frame.text)
        ):
            rolls = dice_line(f"{asked.text} {frame.text}", announced=True)
            return (
                replace(
                    frame, mode=Mode.ROLL, rolls=tuple(replace(roll, roller=asked.author, span=None) for roll in rolls)
                ),
            )
        unanswered = self.posts[-1].mode is Mode.TRY and not self.posts[-1].rolls
        if unanswered and (frame.by_gm or not frame.author) and (outcome := opening_outcome(frame.text)):
            end = outcome.span[1] if outcome.span else 0
            answer = replace(frame, mode=Mode.ROLL, text=frame.text[:end], rolls=(outcome,))
            return answer, replace(frame, text=frame.text[end:].lstrip(" .!,:—–"), rolls=())
        return (frame,)

    def _note_loss(self, entry: Entry) -> None:
        """One gap for each run of such lines."""
        if len(self.posts) == self._lost_until:
            gap = self.gaps[-1]
            self.gaps[-1] = replace(gap, values=gap.values | {"count": int(gap.values["count"]) + 1})
        else:
            after = self.posts[-1].id if self.posts else None
            self.gaps.append(Gap(after=after, reason="text-lost", values={"line": entry.number, "count": 1}))
        self._lost_until = len(self.posts) + 1
