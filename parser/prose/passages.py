"""Cutting a post into passages: sentences, list items and bracketed mechanics. Speech and dice are left out."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from domain.posts import Post
from parser.prose.clauses import Clause, clauses_of
from parser.text import Text
from parser.vocabulary import TOKEN, Vocabulary

SQUARE_SIGN = "§"  # stands in the text for the name of a square of the map
_SQUARE = regex.compile(r"(?<![\p{L}\d#№/])(?![xXхХrRрР]|[дa][12]\s?[:)])(\p{Lu}-?|\p{Ll})(1?\d)(?![\p{L}\d/])")
_LINE = regex.compile(r"(?m)^(?![^\S\n]*+(?:>|[!/.](?:r|roll|d\d+)\b))[^\n]+")  # but for quotes and calls to a bot
_SPOILER = regex.compile(r"(\|\||%%)([^|%\n]*)\1")
_EMOTE = regex.compile(r"(?<![*\w])\*(?=\S)([^*\n]+)\*(?!\*)")
_SLASH = regex.compile(r"(?<=[\s/])/(?!\s*\d+\b(?! ?\p{L}))|/(?=/)|(?<=\S )[·•]")
# A phrase takes its words, but these senses are wanted wherever they stand.
_UNTAKEN = frozenset({"me", "you", "they", "twice", "thrice", "again", "pair"})
_LAST_LETTER = regex.compile(r"(?r)\w")
_DIGIT = regex.compile(r"\d")
_DASH = regex.compile(r"\s*[-—–]\s*")
_BULLET = regex.compile(r"\s*[•·▪►▸]\s*|\s*\*\s+")
_REMARK = regex.compile(r"(?<=[,.!?…])\s*[-—–]\s")
_QUOTED = regex.compile(r"«([^«»\n]*)»|“([^“”\n]*)”|\"([^\"\n]*)\"")
_ITEM = regex.compile(r"(?<![\w/.,+−-])\(?([1-5])(?:(\))|\.(?!\d)|\s?[-—–:](?=\s))\s*(?=[\p{L}«\"§])")
_LIST_MARKS = (regex.compile(r"(?i)(?<![^\s\[])([абвabc])\)"), regex.compile(r"(?i)(?<![^\s\[(])[дa]([123]) ?:"))
_ITEM_NUMBERS = dict(zip("абвabc123", "123" * 3, strict=True))
_STOP = regex.compile(r"(?<![.!?…])[.!?…]++(?=\s|$)|[\[\](){}¶]|\p{Extended_Pictographic}(?=\s+\p{Lu})")
_ABBREVIATION_DOT = regex.compile(r"(?<=\b(?i:ед|ур|кл|дист|дальн|конц|действ|макс|част|dmg|conc|vs))\.(?!\s+\p{Lu})")
_ASIDE_LABEL = regex.compile(r"(?i)\s*(?:ooc|итого|мех|оос|оок|механика|действия|заявка|ход|actions?|mechanics)\s*:")
_TURN_TERM = regex.compile(
    r"(?i)\b(?:(?:перв|втор)\w\w|оба) действи|\b(?:от|за)крываю\b|\bраунд \d|\bстреляю (?:в|по|дважды)\b"
    r"|\b\w+ю(?: \w+){0,2} дважды$"
)
_LONGEST_PASSAGE = 1000  # a longer one is cut up, as the stages look through a passage for each of its clauses

_Piece = tuple[int, int, int | None, bool]  # its start and end in a line, its number in a list, and whether it is boxed


@dataclass(slots=True, eq=False)
class Passage:
    quote: str  # verbatim
    text: Text
    line: int
    place: int = 0  # among those of its post
    item: int | None = None  # its number in a list; 0 after a bare bullet
    boxed: bool = False  # set apart as mechanics, by brackets or a label
    squares: dict[int, str] = field(default_factory=dict)  # by the place of the word
    offsets: list[tuple[int, int]] = field(default_factory=list)  # of each word in the quote
    clauses: list[Clause] = field(default_factory=list)

    @property
    def has_numbers(self) -> bool:
        return any(clause.numbers() for clause in self.clauses)

    def wording(self, span: range) -> str:
        return self.quote[self.offsets[span[0]][0] : self.offsets[span[-1]][1]] if span else ""

    def is_quoted(self, at: int) -> bool:
        start = self.offsets[at][0]
        return start > 0 and self.quote[start - 1] in '«“"'


def passages(post: Post, vocabulary: Vocabulary) -> list[Passage]:
    masked = _without_dice(post).replace(SQUARE_SIGN, " ")
    masked = _ABBREVIATION_DOT.sub(" ", _QUOTED.sub(_without_speech, masked))
    masked = _SLASH.sub("|", _EMOTE.sub(_marked_emote, _SPOILER.sub(r" [\2] ", masked)))
    masked = _with_plain_numbers(masked)
    found: list[Passage] = []
    listing, last_item = False, 0
    for number, line in enumerate(_LINE.finditer(masked)):
        words, bulleted = _narration(line[0], listing)
        words = words.replace("⁋", " ")
        listing = bulleted or words.rstrip().endswith(":")
        labelled = bool(_ASIDE_LABEL.match(words))
        for start, end, item, boxed in _short_pieces(words, last_item):
            last_item = item or last_item
            quote = post.text[line.start() + start : line.start() + end]
            passage = _passage(quote, words[start:end], number, vocabulary)
            passage.item, passage.boxed = 0 if item is None and bulleted else item, boxed or labelled
            if passage.clauses:
                passage.place = len(found)
                found.append(passage)
    return found


def _without_dice(post: Post) -> str:
    if not post.rolls:
        return post.text
    letters = list(post.text)
    for start, end in (roll.span for roll in post.rolls if roll.span):
        letters[start:end] = " " * len(letters[start:end])
    return "".join(letters)


def _with_plain_numbers(text: str) -> str:
    """A list that is lettered, or labelled «Д1:» and «Д2:», becomes a numbered one. One such mark alone is no list."""
    for marks in _LIST_MARKS:
        if {_ITEM_NUMBERS[found[1].lower()] for found in marks.finditer(text)} >= {"1", "2"}:
            text = marks.sub(lambda found: f"{_ITEM_NUMBERS[found[1].lower()]})".rjust(len(found[0])), text)
    return text


def _marked_emote(emote: regex.Match[str]) -> str:
    """It ends its sentence, unless it only breaks off for a name in bold."""
    return f"⁋{emote[1]}{' ' if emote.string.startswith(' **', emote.end()) and emote[1][-1].isalpha() else '¶'}"


def _without_speech(quoted: regex.Match[str]) -> str:
    """A few words in quotation marks are a name. More, or a whole sentence, are speech."""
    words = quoted[0][1:-1]
    return " " * len(quoted[0]) if len(words.split()) > 3 or words.endswith(tuple(".,!?…")) else quoted[0]


def _narration(line: str, listing: bool) -> tuple[str, bool]:
    """The line with its speech blanked out, and whether it is a bulleted item."""
    opening = _DASH.match(line) or _BULLET.match(line)
    if not opening or line[opening.end() :][:1].isdecimal():
        return line, False
    rest = line[opening.end() :]
    spoken = rest.partition("⁋")[0]
    terse = line.lstrip()[0] == "-" and not spoken.rstrip().endswith(tuple(".!?…"))
    terse |= len(regex.findall(r"\d+", spoken)) > 1 and not _REMARK.search(rest)  # speech spells its numbers out
    if not _DASH.match(line) or terse or (listing and not rest.rstrip().endswith(tuple("!?…"))):
        return " " * opening.end() + rest, True
    cuts = [0, *(remark.end() for remark in _REMARK.finditer(line, opening.end())), len(line)]
    parts = [line[a:b] if place % 2 else " " * (b - a) for place, (a, b) in enumerate(pairwise(cuts))]
    # Mechanics in brackets may follow speech on its line.
    box = line.rfind("[" if line.endswith("]") else "(") if line.endswith(("]", ")")) else -1
    narration = "".join(parts)
    # Nor does speech with no closing dash swallow an emote, or the turn that is declared after it.
    after = line.find("⁋") if "⁋" in line else _declaration(line) if len(parts) == 1 else -1
    box = min((at for at in (box, after) if at > 0), default=-1)
    return (narration[:box] + line[box:] if box > 0 else narration), False


def _declaration(line: str) -> int:
    """Where speech gives way to a turn: after its last cry, or else its first sentence."""
    if not (term := _TURN_TERM.search(line)):
        return -1
    ends = list(_STOP.finditer(line, 0, term.start()))
    return max((stop.end() for stop in ends if stop[0][-1] in "!?"), default=ends[0].end() if ends else -1)


def _short_pieces(line: str, last_item: int) -> Iterator[_Piece]:
    for start, end, item, boxed in _pieces(line, last_item):
        while end - start > _LONGEST_PASSAGE:
            limit = start + _LONGEST_PASSAGE
            cut = line.rfind(" ", limit - _LONGEST_PASSAGE // 2, limit) + 1 or limit
            yield start, cut, item, boxed
            start, item = cut, None
        yield start, end, item, boxed


def _pieces(line: str, last_item: int) -> Iterator[_Piece]:
    items = dict(_items(line, last_item))
    stops = {stop.start(): stop for stop in _STOP.finditer(line)}
    start, item, box, inline = 0, None, 0, 0
    for at in sorted({*items, *stops}):
        if at < start:
            continue
        if at in items and not inline:
            yield start, at, item, bool(box)
            item, start = items[at]
        elif at not in stops:
            continue
        elif (sign := stops[at][0]) in "[({":
            if inline or (_LAST_LETTER.search(line, start, at) and (sign == "(" or box)):
                inline += 1
            else:
                yield start, at, item, bool(box)
                start, box = at + 1, box + 1
        elif sign in "])}":
            if inline:
                inline -= 1
            elif box:
                yield start, at, item, True
                start, box, item = at + 1, box - 1, None
        elif not inline:
            yield start, stops[at].end(), item, bool(box)
            start, item = stops[at].end(), None
    yield start, len(line), item, bool(box)


def _items(line: str, last: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Where each list item's number stands, with that number and where its words begin."""
    for found in _ITEM.finditer(line):
        number, before = int(found[1]), line[max(0, found.start() - 200) : found.start()].rstrip()
        in_brackets = before.count("(") > before.count(")") and not before.startswith("(")
        set_off = before[-1:] in ":;.,[(" or (bool(found[2]) and found[0][0] != "(" and not in_brackets)
        if not before or (set_off and number in (1, last + 1)) or (last and found[2] and number == last + 1):
            last = number
            yield found.start(), (number, found.end())


def _passage(quote: str, words: str, line: int, vocabulary: Vocabulary) -> Passage:
    words = words.replace("¶", " ")
    lead, size = len(words) - len(words.lstrip()), len(words.rstrip())
    quote, words = quote[lead:size], words[lead:size]
    squares = _SQUARE.finditer(words) if _DIGIT.search(words) else ()
    if names := {found.start(): found[1][0].upper() + found[2] for found in squares}:
        words = _SQUARE.sub(lambda found: SQUARE_SIGN.ljust(len(found[0])), words)
    offsets = [token.span() for token in TOKEN.finditer(words)]
    passage = Passage(quote, Text(words, vocabulary), line, offsets=offsets)
    passage.squares = {at: names[start] for at, (start, _) in enumerate(offsets) if start in names}
    for at, word in enumerate(passage.text.words):
        for sense in _UNTAKEN.intersection(word.senses) if word.senses else ():
            if not passage.text.means(at, sense):
                insort(passage.text.said.setdefault(sense, []), at)
    passage.clauses = clauses_of(passage)
    return passage
