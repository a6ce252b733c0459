"""What one speaker did in one entry: a mode, the words and their rolls."""

import re

from msgspec import Struct
from msgspec.structs import replace

from domain.posts import Mode, Roll
from ingest.chat.commands import split_command
from ingest.chat.words import SLASHLESS_COMMANDS
from ingest.dice_lines import dice_line
from ingest.outcomes import Setting, attempt_outcome, find_outcomes, loose_outcome, may_tell_outcome, without_outcomes
from ingest.rolls import find_rolls

_HAS_DICE = re.compile(r"[dдкDДК][\d%F]")
_FIGURE_OR_COMMAND = re.compile(r"[\d⚀-⚅/%F]")
_SLASHLESS = tuple(SLASHLESS_COMMANDS)
_FURTHER_COMMAND = re.compile(r" (?=/(?:me|do|try|roll)\b)", re.IGNORECASE)
_ATTEMPT = re.compile(r"(?:по)?пыта[ел]|(?:по)?пробу|tries|tried|attempt", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:20|100)\Z")


class Frame(Struct, gc=False):
    author: str
    mode: Mode
    text: str
    rolls: tuple[Roll, ...] = ()
    by_gm: bool = False
    issued: bool = False  # a server's record of a typed command, which its chat may then repeat


def framed(author: str, mode: Mode, text: str, least: Setting = Setting.AFTER_DASH) -> Frame:
    """The frame of words in the mode that the line shows. An outcome or dice in them may overrule that mode."""
    if mode is Mode.TRY:
        text, outcomes = without_outcomes(text, find_outcomes(text) or loose_outcome(text))
        return Frame(author, mode, text, outcomes + dice_in(text))
    if mode is not Mode.OOC and mode is not Mode.DO:
        if rolls := dice_line(text, announced=mode is Mode.ROLL):
            return Frame(author, Mode.ROLL, text, tuple([replace(roll, roller=author) for roll in rolls]))
        if outcomes := find_outcomes(text, Setting.LAST_WORD if mode is Mode.ME and _ATTEMPT.match(text) else least):
            text, outcomes = without_outcomes(text, outcomes)
            return Frame(author, Mode.TRY, text.removesuffix("*"), outcomes + dice_in(text))
        if "пыта" in text and (outcomes := attempt_outcome(text)):
            return Frame(author, Mode.TRY, text, outcomes)
    return Frame(author, mode, text, dice_in(text))


def typed(author: str, said: str, mode: Mode | None, *, slashless: bool, least: Setting) -> list[Frame]:
    """The frames of what stands after a speaker's label. `mode` is what the line's tags or marker say."""
    if mode is Mode.OOC:
        return [framed(author, mode, said)]
    frames = []
    for part in _commands(said) if " /" in said else (said,):
        command, text = split_command(part, slashless=slashless)
        if command is Mode.ME and "*" in text and part.lstrip("/ ").lower().startswith("todo"):
            speech, _, text = text.partition("*")
            frames.append(Frame(author, Mode.SPEECH, speech.strip()))
            text = text.strip()
        if command is None and part.startswith("*"):  # "*strikes* (success)"
            frame = framed(author, Mode.SPEECH, part)
            frames.append(replace(frame, text=frame.text.lstrip("* ")) if frame.mode is Mode.TRY else frame)
            continue
        frame = framed(author, command or mode or Mode.SPEECH, text, Setting.AFTER_DASH if command or mode else least)
        if command is Mode.ROLL and (not frame.rolls or _BARE_NUMBER.match(text)):
            frame = Frame(author, Mode.ROLL, part)  # a request for a roll, whose result is yet to come
        frames.append(frame)
    return frames


def is_mere_talk(said: str) -> bool:
    """It has no command, figure, dice or outcome for `typed` to find. Most of a long log is such."""
    if not said[:1].isalpha() or _FIGURE_OR_COMMAND.search(said) or may_tell_outcome(said):
        return False
    return not said.lower().startswith(_SLASHLESS)


def dice_in(text: str) -> tuple[Roll, ...]:
    return find_rolls(text) if _HAS_DICE.search(text) else ()


def _commands(said: str) -> list[str]:
    """Apart, where one line holds several. In talk, a command is only being mentioned unless it has its outcome."""
    first, *others = _FURTHER_COMMAND.split(said)
    mode = split_command(first)[0]
    if not others or mode is Mode.OOC or first.count("(") > first.count(")"):
        return [said]
    return [first, *others] if mode or find_outcomes(others[0]) or dice_line(others[0]) else [said]
