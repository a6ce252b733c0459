"""The command that opens what a player typed."""

import re

from domain.posts import Mode
from ingest.chat.names import is_russian
from ingest.chat.words import COMMANDS, ENGLISH_SPEECH, MODE_TAGS, SLASHLESS_COMMANDS
from ingest.outcomes import find_outcomes

# A Latin command may be run together with Russian words: "/tryБью".
_COMMAND = re.compile(r"([/\\!.] ?)?((?:[A-Za-z]{1,7}+(?![еоу]\b)|[^\W\d_]{1,8}+\b))(?!['’-]):?\s*+")
_SLASHED = {f"/{word}": mode for word, mode in COMMANDS.items()}
_TAGGED = re.compile(r"[\[(]/?(\w{1,8})[\])]:?\s*+")


def split_command(said: str, *, slashless: bool = False) -> tuple[Mode | None, str]:
    """The mode that the words ask for, and the words. `slashless`: this log writes commands without slashes."""
    first, _, others = said.partition(" ")
    if mode := _SLASHED.get(first):
        return mode, others.lstrip(" :")
    if command := _COMMAND.match(said):
        slash, word = command.groups()
        word = word.lower()
        if mode := COMMANDS.get(word):
            text = said[command.end() :]
            if slash or (word in SLASHLESS_COMMANDS and _is_command(mode, text, slashless)):
                return mode, text
    elif said.startswith("((") and "))" not in said.rstrip(") ."):
        return Mode.OOC, said[2:].rstrip(".").removesuffix("))").strip()
    elif said.startswith("//"):
        return Mode.OOC, said[2:].strip()
    elif said.startswith("*") and "*" not in said.strip("*"):
        return Mode.ME, said.strip("* ")
    elif (tag := _TAGGED.match(said)) and (mode := MODE_TAGS.get(tag[1].lower())):
        return mode, said[tag.end() :]
    return None, said


def _is_command(mode: Mode, text: str, slashless: bool) -> bool:
    if not text or text[0] in ",.?!":
        return False
    if mode is Mode.OOC or is_russian(text[:40]) or (mode is Mode.TRY and find_outcomes(text)):
        return True
    return slashless and text.partition(" ")[0].strip(",.?!").lower() not in ENGLISH_SPEECH
