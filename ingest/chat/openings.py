"""What stands before a line's own words: tags, a marker, and a label that may be the speaker."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from domain.posts import Mode
from ingest.chat.names import NAME, has_name_shape
from ingest.chat.words import COMMANDS, GM_TITLES, MODE_TAGS, SERVER_TITLES, SPEECH_VERB
from ingest.outcomes import only_outcomes

_TAG = re.compile(r"\[([^\[\]]{1,40})\]:?\s*+|\(([^()]{1,24})\):?\s*+|\{([^{}]{1,40})\}:?\s*+")
_SERVER_LABEL = re.compile(rf"(?:{'|'.join(sorted(SERVER_TITLES))}) ?[:>»]\s*+", re.IGNORECASE)
_MARKER = re.compile(r"(?:[^\w\s(\[{<\"«'/\\@?.]|_){1,4}+\s*+")
_BARE_COMMAND = re.compile(r"/ ?([^\W\d]{1,8})\b:?\s*+")
_ANGLED = re.compile(r"<([^<>]{1,64})>:?\s*+")
_DECORATION = re.compile(r"\[([^\]]{0,120}+)\]|\(([^)]{0,120}+)\)|\{([^}]{0,120}+)\}")
_VERB = re.compile(rf" (?:(?:тихо|громко) )?(?:{SPEECH_VERB})(?: (?:в|по|to|into) .*| ш[её]потом| quietly)?\Z")
_ASIDE_THEN_NAME = re.compile(r"\w \([^()]{8,}\) [A-ZА-ЯЁ]")
_LINE_NUMBER = re.compile(r"\A(?:#\d{1,6}|\d{1,6}[.)]) ")
_ISSUED = " issued server command"
_STAFF = re.compile(r"\A(?:Администратор|Модератор|Хелпер|Admin|Moderator) (?=[A-Z])")
_TITLED = re.compile(r"(?:GM|DM|ГМ|ДМ) (?=[^\W\d])")
_SEPARATOR = re.compile(rf"({NAME}?)(?: ?\[\d+\])?( ?[^\w\s(\[{{/\\*\"«'’.,!?#№@+-]{{1,3}}| ->?(?= )|\t)\s*+(\S+)")
_SAMPLED_LINES = 2000
_LONGEST_LABEL = 120
_MOST_DECORATIONS = 6


class Label(Struct, frozen=True, gc=False):
    name: str
    mode: Mode | None = None
    by_gm: bool = False
    certain: bool = False  # only a speaker is written in this way
    issued: bool = False  # a server's record of a command as it was typed


class Opening(Struct, gc=False):
    rest: str  # the line after its tags and marker
    label: Label | None = None
    said_from: int | None = None  # where the label ends
    mode: Mode | None = None
    marker: str = ""
    tag: str = ""  # the last tag that means nothing known, and so may be a name
    by_gm: bool = False
    outcome: str = ""  # an outcome written as a tag

    @property
    def said(self) -> str:
        """The line after its label. It is cut when asked for, so that a long log is not held twice."""
        return "" if self.said_from is None else self.rest[self.said_from :]


class Openings:
    """Splits the lines of one log, by the separators that this log puts after a speaker."""

    def __init__(self, bodies: Sequence[str]) -> None:
        self.separators = _learn_separators(bodies[:: len(bodies) // _SAMPLED_LINES + 1])
        self.separator = "|".join(map(re.escape, self.separators))
        stops = re.escape("".join({separator.strip(" ")[0] for separator in self.separators} - {"-"}))
        piece = rf"[^\[({stops} ]{{1,40}}+|\[[^\]]{{0,32}}\]|\([^)]{{0,32}}\)| "
        self._has_separator = re.compile(self.separator).search
        self._labelled = re.compile(rf"((?:{piece}){{1,14}}?)(?:{self.separator})\s*+")
        self._known: dict[str, Label | None] = {}  # by what stands before ": ", where that is a label and no more

    def split(self, body: str) -> Opening:
        head, _, said = body.partition(": ")
        if head in self._known and said[:1].strip():
            return Opening(body, self._known[head], len(head) + 2)
        opening = self._split(body)
        if opening.said_from == len(head) + 2 and opening == Opening(body, opening.label, opening.said_from):
            self._known[head] = opening.label
        return opening

    def _split(self, body: str) -> Opening:
        opening = _decorated(body)
        rest = opening.rest
        if rest.startswith("<") and (angled := _ANGLED.match(rest)):
            opening.label, opening.said_from = read_label(angled[1], True), angled.end()
        elif self._has_separator(rest, 0, _LONGEST_LABEL) and (labelled := self._labelled.match(rest)):
            opening.label, opening.said_from = read_label(labelled[1]), labelled.end()
            if opening.marker == "**" and opening.said.startswith("** "):
                opening.marker, opening.said_from = "", labelled.end() + 3
            elif labelled[1].endswith(opening.marker or "\n"):
                opening.marker = ""  # a name in bold
        return opening


@lru_cache(maxsize=4096)
def read_label(written: str, certain: bool = False) -> Label | None:
    """The bare name in "[VIP] Name[12] (GM) says"."""
    if _ASIDE_THEN_NAME.search(written):
        return None
    notes = [next(filter(None, parts), "").strip().lower() for parts in _DECORATION.findall(written)]
    name = " ".join(_DECORATION.sub(" ", _LINE_NUMBER.sub("", written)).split()).strip("*@~ ")
    issued = name.endswith(_ISSUED)
    name, verbs = _VERB.subn("", _STAFF.sub("", name.removesuffix(_ISSUED)))
    name, titles = _TITLED.subn("", name, 1) if _TITLED.match(name) else (name, 0)
    if not (has_name_shape(name) or (certain and name)):
        return None
    mode = next((MODE_TAGS[note] for note in notes if note in MODE_TAGS), None)
    by_gm = bool(titles) or not GM_TITLES.isdisjoint([*notes, name.lower()])
    return Label(name, mode, by_gm, certain or issued or by_gm or bool(verbs), issued)


def _decorated(body: str) -> Opening:
    opening = Opening(body)
    for _ in range(_MOST_DECORATIONS):
        rest = opening.rest
        if rest[:1].isalpha():
            if not (server := _SERVER_LABEL.match(rest)):
                break
            rest = rest[server.end() :]
        elif rest.startswith("((") and rest.endswith("))") and "))" not in rest[:-3]:
            opening.mode, rest = Mode.OOC, rest[2:-2].strip()
        elif (tag := _TAG.match(rest)) and tag.end() < len(rest):
            _note_tag(opening, (tag[1] or tag[2] or tag[3]).strip())
            rest = rest[tag.end() :]
        elif (command := _BARE_COMMAND.match(rest)) and command[1].lower() in COMMANDS and not opening.tag:
            opening.mode, rest = COMMANDS[command[1].lower()], rest[command.end() :]
        elif not opening.marker and (marker := _MARKER.match(rest)):
            opening.marker, rest = marker[0].strip(), rest[marker.end() :]
            if opening.marker == "🎲" and rest[-1:].isdigit():
                opening.mode = Mode.ROLL
        else:
            break
        opening.rest = rest
    return opening


def _note_tag(opening: Opening, tag: str) -> None:
    word = tag.lower().lstrip("/")
    if word in MODE_TAGS:
        opening.mode = MODE_TAGS[word]
    elif only_outcomes(tag):
        opening.outcome = tag
    elif word in GM_TITLES:
        opening.by_gm, opening.tag = True, tag
    elif word not in SERVER_TITLES and not word.isdigit():
        opening.tag = tag


def _learn_separators(bodies: Sequence[str]) -> tuple[str, ...]:
    """The colon, and whatever else stands between a name and a command, or after the same names again and again."""
    uses: Counter[tuple[str, str]] = Counter()
    separators = {":"}
    for body in bodies:
        if found := _SEPARATOR.match(_decorated(body).rest):
            name, separator, word = found.groups()
            uses[separator, name] += 1
            if word.startswith("/") and word[1:].lower() in COMMANDS:
                separators.add(separator)
    repeated: Counter[str] = Counter()
    for (separator, name), count in uses.items():
        repeated[separator] += count if count > 1 and name.count(" ") < 2 else 0
    separators.update(separator for separator, count in repeated.items() if count >= max(3, len(bodies) / 5))
    return tuple(sorted(separators, key=lambda separator: (-len(separator), separator)))
