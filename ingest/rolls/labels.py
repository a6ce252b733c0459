"""The words that name a roll, and whom it was rolled for."""

import re

from msgspec.structs import replace

from domain.dice import DASH
from domain.patterns import lazy
from domain.posts import Roll
from ingest.rolls import words
from ingest.rolls.sighting import Sighting

_REACH = 160
_EDGES = f' ,.:;!=*_#>|•·"«»([{{⟪⟫🎲✨{DASH}'
_TAGS = lazy(r"(?:[ *✎☺🎲>:]|\[[^\]\n]{1,40}\]){0,24}+")
_MENTION = lazy(
    r"<@!?(?P<id>\d{1,20})>|@(?P<spaced>[^\n@:🎲]{1,40}?) {0,4}(?:🎲|:game_die:|: |(?= rolled\b))"
    r"|@(?P<word>[^\s:,@]{1,40})"
)
_DIE_EMOJI = lazy(r"(?:🎲|:game_die:) {0,4}$")
_NAME = r"[A-ZА-ЯЁ][\w'’.-]{0,24}"
_THROWER = lazy(
    rf"({_NAME}(?: (?:{_NAME}|\d{{1,2}})){{0,3}})(?:\[\d{{1,4}}\])? {{1,4}}(?:has |успешно )?"
    r"(?=rolled|rolls|threw|throws|(?:под|вы)?(?:бросил|бросает|кинул|кидает)|получила? число)"
)
_TAGGED = lazy(r"\[(?:roll|dice|кости|кубик|бросок)\] ([^\n:]{1,40}): {0,3}$", re.IGNORECASE)
_NOT_A_NAME = lazy(
    r"i|you|he|she|we|they|it|and|but|then|just|also|so|already|я|ты|он|она|и|а|но|ну|вот|потом|затем|тоже|снова|опять"
    rf"|уже|сейчас|теперь|тут|сам|сама|{words.ATTACK}|{words.DAMAGE}|{words.INITIATIVE}|{words.CHECK}|{words.DICE}",
    re.IGNORECASE,
)
_FILLER = lazy(
    rf"(?<!\w)(?:(?:i |я |has )?{words.THROW}(?: an?| the)?(?: {words.DICE})?"
    rf"(?: на| for)?|^ *{words.DICE}|result|результат|ooc)(?!\w)",
    re.IGNORECASE,
)
_SENTENCE_END = lazy(r"[.!?…] +(?=[^\s:])")
_KNOWN = lazy(rf"\b(?:{words.ATTACK}|{words.INITIATIVE}|{words.DAMAGE}|{words.CHECK})\b", re.IGNORECASE)
_TRAILING = lazy(rf" {{1,4}}(?:[(\[#] ?|на |for |on )?({_KNOWN.pattern})(?! {{0,2}}[:=\d⟪(dкд])", re.IGNORECASE)


def named(sighting: Sighting, text: str, floor: int) -> Roll:
    """The roll with its label and roller. Text before `floor` belongs to an earlier roll."""
    *earlier, line = text[max(floor, sighting.start - _REACH) : sighting.start].split("\n")
    above = earlier[-1].strip() if earlier else ""
    own = text[sighting.start : sighting.end]
    roller, line = _roller(line, own)
    if not roller and _DIE_EMOJI.search(above) and (mention := _MENTION.match(above)):
        roller = _mentioned(mention)
    label = sighting.roll.label or _label(line)
    if not label and not line.strip() and above.endswith(":") and "(" not in above:
        label = _label(above)
    if not label and (known := _KNOWN.search(own.partition("[")[0]) or _TRAILING.match(text, sighting.end)):
        label = known[known.lastindex or 0]
    return replace(sighting.roll, label=label, roller=roller)


def _roller(line: str, own: str) -> tuple[str, str]:
    """Who the line opens with, and the rest of it."""
    if tagged := _TAGGED.search(line):
        return tagged[1], ""
    tags = _TAGS.match(line)
    start = tags.end() if tags else 0
    if mention := _MENTION.match(line + own[:8], start):
        return _mentioned(mention), line[mention.end() :]
    if (thrower := _THROWER.match(line + own, start)) and not _NOT_A_NAME.fullmatch(thrower[1]):
        return thrower[1], line[thrower.end() :]
    return "", line


def _mentioned(mention: re.Match[str]) -> str:
    return (mention["id"] or mention["spaced"] or mention["word"]).strip()


def _label(line: str) -> str:
    sentence = _SENTENCE_END.split(line.rstrip(_EDGES) if line.rstrip(" *").endswith(":") else line + "|")[-1]
    label = " ".join(_FILLER.sub(" ", sentence).split()).strip(_EDGES).lstrip(")]} ").strip(_EDGES)
    return label if any(map(str.isalpha, label)) else ""
