"""A first pass over a log, to learn who speaks in it and what its unmarked lines are."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct

from domain.posts import Mode
from ingest.chat import names
from ingest.chat.commands import split_command
from ingest.chat.entries import Entry, Origin
from ingest.chat.name_ends import common_name
from ingest.chat.openings import Opening
from ingest.chat.speakers import Speakers, signature, without_title
from ingest.chat.words import GAME_EVENT, HEADINGS, SPEECH_VERB
from ingest.dice_lines import dice_line
from ingest.outcomes import Setting, find_outcomes, only_outcomes

_PROOF_AFTER_NAME = re.compile(rf" ?\[\d{{1,4}}\]| /(?:me|do|try)\b| (?:{SPEECH_VERB}) [\"«]", re.IGNORECASE)
_LATER_LABEL = re.compile(r"[.)] ([^:.()]{1,40}): ")
_ENOUGH = 12  # lines of one speaker or one first word; more teach nothing new


class Habits(Struct, frozen=True):
    speakers: Speakers
    bare_mode: Mode  # what "Name words" is, with no marker and no outcome
    slashless: bool
    has_try_command: bool


def survey(lines: Sequence[tuple[Entry, Opening]], known: Iterable[str]) -> Habits:
    speakers = Speakers(known)
    labelled: defaultdict[str, list[tuple[Entry, Opening]]] = defaultdict(list)
    for line in lines:
        if label := line[1].label:
            labelled[label.name].append(line)
    for name, uses in labelled.items():
        if any(_proves_speaker(opening) for _, opening in uses[: _ENOUGH * 4]) and not _has_lead_in(name, labelled):
            speakers.add(name)
    for name in sorted(labelled, key=lambda name: name.count(" ")):
        if name not in speakers.names and _is_label_of_speaker(name, labelled[name], speakers):
            speakers.add(name)
    unlabelled = [line for line in lines if not (line[1].label and speakers.named(line[1].label.name))]
    _learn_from_tags(unlabelled, speakers)
    _learn_from_first_words(unlabelled, speakers)
    _learn_from_signatures(unlabelled, speakers)
    return _habits(lines[:: len(lines) // 3000 + 1], speakers)


def _proves_speaker(opening: Opening) -> bool:
    label = opening.label
    if label is None or (label.name.lower() in HEADINGS and not opening.said.startswith("/")):
        return False
    return label.certain or split_command(opening.said)[0] is not None


def _has_lead_in(label: str, labels: Container[str]) -> bool:
    """Whether it is a heading run together with a speaker, as "Round 2 Name"."""
    words = label.split()
    if len(words) > 1 and words[0].lower() in HEADINGS and words[-1].istitle():
        return True
    for cut in range(1, len(words)):
        if " ".join(words[cut:]) in labels and words[cut][0].isupper():
            return not all(map(names.continues_name, words[1:cut]))
    return False


def _is_label_of_speaker(name: str, uses: list[tuple[Entry, Opening]], speakers: Speakers) -> bool:
    first, *others = name.split()
    if first.lower() in HEADINGS and not (first.lower() in ("игрок", "player") and len(uses) > 1):
        return False
    if uses[0][0].origin is Origin.CONSOLE and len(uses) == 1 and not names.is_russian(name):
        return False
    if not others:
        return len(uses) > 2 or names.may_open_name(first)
    if not names.may_open_name(first):
        return False
    if all(map(names.continues_name, others)):
        return True
    # "Name strikes home: success" and "Name rolls: 14" have a colon too.
    is_talk = not any(only_outcomes(opening.said) or opening.said[:1].isdigit() for _, opening in uses[:_ENOUGH])
    return is_talk and len(uses) > 2 and not speakers.opening(name) and uses[0][0].origin is not Origin.CONSOLE


def _learn_from_tags(lines: list[tuple[Entry, Opening]], speakers: Speakers) -> None:
    """Names written as "[Name] /try …"."""
    tagged = [opening for _, opening in lines if opening.tag and names.has_name_shape(opening.tag)]
    proved = {opening.tag for opening in tagged if split_command(opening.rest)[0]}
    counts = Counter(opening.tag for opening in tagged if not speakers.opening(opening.rest))
    for tag, count in counts.items():
        if tag in proved or ((proved or count > 1) and names.names_somebody(tag) and not tag.isupper()):
            speakers.add(tag)


def _learn_from_first_words(lines: list[tuple[Entry, Opening]], speakers: Speakers) -> None:
    """Names that only a space parts from the words after them."""
    groups: defaultdict[str, list[tuple[Entry, Opening]]] = defaultdict(list)
    for line in lines:
        if line[1].mode is not Mode.DO and line[1].tag not in speakers.names:
            first, _, after = without_title(line[1].rest).partition(" ")
            second = after.partition(" ")[0]
            groups[f"{first} {second}" if second[:1].isupper() or second[:1].isdigit() else first].append(line)
    for key in sorted(groups, key=lambda key: " " in key):
        group = [line for line in groups[key][: _ENOUGH * 4] if not _is_explained(line[1], speakers)]
        texts = [without_title(opening.rest) for _, opening in group]
        if (name := common_name(texts)) and _is_vouched_for(name, group, texts):
            speakers.add(name)


def _is_explained(opening: Opening, speakers: Speakers) -> bool:
    if found := speakers.opening(opening.rest):
        # "Goblin 2 strikes" is not Goblin's line.
        number, _, after = found[1].partition(" ")
        return not (number.isdigit() and opening.marker and after[:1].islower())
    label = _LATER_LABEL.search(opening.rest, 0, 120)
    if label and (speakers.named(label[1]) or split_command(opening.rest[label.end() :])[0]):
        return True
    signed = signature(opening.rest)
    return bool(signed and (speakers.named(signed["name"]) or signed["bracket"] == "(("))


def _is_vouched_for(name: str, group: list[tuple[Entry, Opening]], texts: list[str]) -> bool:
    proper = name[0].isupper() or not names.is_russian(name)
    marked = bare = 0
    for (entry, opening), text in zip(group, texts, strict=True):
        after = text[len(name) :]
        if _PROOF_AFTER_NAME.match(after) or (opening.mode in (Mode.ME, Mode.TRY, Mode.ROLL) and proper):
            return True
        if proper and (opening.outcome or dice_line(after.strip()) or find_outcomes(after, Setting.AFTER_DASH)):
            return names.is_russian(name) or not only_outcomes(after) or names.names_somebody(name)
        if opening.marker and opening.marker not in "-–—+=#":
            marked += 1
        elif (entry.clock or entry.time or names.is_nickname(name)) and entry.origin is not Origin.CONSOLE:
            bare += not opening.tag
    if names.names_somebody(name):
        return marked > 0 or bare > (0 if "_" in name else 1)
    if names.is_russian(name):
        return proper and (marked > 2 or bare > 4)
    # Only Minecraft shows account names, which may be in lower case.
    is_name = name[0].isupper() or group[0][0].origin is not Origin.PLAIN
    return is_name and not name.endswith(("ed", "ing")) and (marked > 1 or bare > 4)


def _learn_from_signatures(lines: list[tuple[Entry, Opening]], speakers: Speakers) -> None:
    counts: Counter[str] = Counter()
    for _, opening in lines:
        may_be_signed = ")" in opening.rest[-8:] or opening.mode is Mode.DO
        if may_be_signed and (signed := signature(opening.rest)) and not speakers.opening(opening.rest):
            is_do = opening.mode is Mode.DO or bool(opening.marker) or signed["bracket"] == "(("
            counts[signed["name"]] += 2 if is_do else 1
    for name, count in counts.items():
        if name not in speakers.names and not only_outcomes(name):
            is_word = name[0].isupper() and not name.isupper() and " " not in name and not names.is_russian(name)
            if names.names_somebody(name) or (count > 1 and is_word and names.may_open_name(name)):
                speakers.add(name)


def _habits(lines: Sequence[tuple[Entry, Opening]], speakers: Speakers) -> Habits:
    modes: Counter[Mode] = Counter()
    bare = bare_tries = slashless = 0
    for _, opening in lines:
        if opening.label and speakers.named(opening.label.name):
            mode = split_command(opening.said)[0]
            modes[mode or Mode.SPEECH] += 1
            slashless += mode in (Mode.TRY, Mode.ME, Mode.DO) and opening.said[0].isalpha()
        elif (found := speakers.opening(opening.rest)) and not GAME_EVENT.match(found[1]):
            if opening.marker or opening.mode is Mode.ME:
                modes[Mode.ME] += 1
            elif not (opening.mode or dice_line(found[1]) or only_outcomes(found[1])):
                bare += 1
                bare_tries += bool(find_outcomes(found[1], Setting.AFTER_DASH))
    origin = lines[0][0].origin if lines else Origin.PLAIN
    if origin is Origin.CLIENT and not bare_tries and bare > modes[Mode.SPEECH]:
        bare_mode = Mode.SPEECH
    else:
        bare_mode = Mode.ME if bare_tries or bare > modes[Mode.ME] + modes[Mode.TRY] else Mode.NOTICE
    return Habits(speakers, bare_mode, slashless > 0, modes[Mode.TRY] > 0)
