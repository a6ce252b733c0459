"""Fantasy Grounds' `chatlog.html`, Classic and Unity: a `font` element an entry, with real dice after it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from html import unescape
from pathlib import PurePath

from msgspec import Struct

from domain import dice
from domain.patterns import lazy
from domain.posts import Gap, Mode, Post, Roll, Thread
from ingest.decode import storable
from ingest.source import Options, Source
from ingest.times import written_time

GM = "GM"
_OPENING_ENTRIES = 40  # enough to get past the banners, which all campaigns share

_SESSION = lazy(r"<b>(?:Chat log|Session) started at (?P<time>[^<]{1,40})</b>")
_OWN_LINE = lazy(r'^<font color="#{1,2}\w{6,8}">[^<\n]*</font>(?: \[[^\]\n]*\])?<br ?/>\r?$', re.MULTILINE)
_SIGNS = (_SESSION, _OWN_LINE)
_WHOLE_PAGE = lazy(r"<(?:!doctype|html|body|div|table)\b", re.IGNORECASE)
_ENTRY = lazy(r"<font\b[^<>]*>(?P<words>[^<]*)(?P<closed></font>(?: ?(?P<dice>\[[^\[\]<]*\]))?)?")

_NAME = r"[^\[\]:\n]{1,80}"
_WHISPER = lazy(rf"(?:\[w\] ?)?(?P<name>[^\[\]:\n]{{0,80}}?) ?(?P<text>-> ?{_NAME}: .*)", re.DOTALL)
_ASIDE = lazy(rf"(?:[^\s\[\]:]{{1,40}} )?\((?P<name>{_NAME})\):(?P<text>.*)", re.DOTALL)
_SAID = lazy(rf"(?P<whispered>\[w\] ?)?(?P<name>{_NAME})(?:\[[^\[\]\d']{{1,30}}\])?:(?P<text>(?: .*)?)", re.DOTALL)
_ROLLED_BY = lazy(r"(?P<name>[^\n]{1,80}?):(?P<text> \[[A-Z].*)", re.DOTALL)
_TURN = lazy(r"\[TURN\] (?P<name>.+)")
_ACCOUNT = lazy(r"'(?P<name>.+)' connected")
_RESULT = lazy(r"\[(?:(?P<formula>[^\[\]=]{0,200}) = )?(?P<total>-?\d{1,6})\]$")
_TAG = lazy(r"\[[A-Z]{4}")
_DIE = lazy(r"(?<![a-z])[a-z](?=\d)")  # a coloured die has its colour's letter in place of `d`
_DROPPED = lazy(r"\[DROPPED (\d\d?)\]")
_LONE_D20 = lazy(r"1d20(?=[-+]|$)")
_HIDDEN = ("[TOWER]", "[GM]")


class _Entry(Struct, frozen=True):
    id: str
    words: str
    dice: str
    session: datetime | None
    whole: bool


def recognises(source: Source) -> bool:
    head = source.text[:20_000].lstrip()
    return head.startswith("<") and not _WHOLE_PAGE.search(head) and any(sign.search(head) for sign in _SIGNS)


def read(sources: Sequence[Source], options: Options) -> Thread:
    entries = list(_entries(sources))
    speakers = _Speakers(entries)
    posts: list[Post] = []
    gaps: dict[str | None, Gap] = {}
    for entry in entries:
        if entry.whole:
            posts.append(speakers.post(entry))
        else:
            after = posts[-1].id if posts else None
            gaps[after] = Gap(after=after, reason="entry-cut", values={"line": entry.id})
    opening = "\n".join(f"{entry.session} {entry.words} {entry.dice}" for entry in entries[:_OPENING_ENTRIES])
    return Thread(
        key=hashlib.sha256(opening.encode()).hexdigest()[:16],
        reader="fantasy-grounds",
        title=storable(PurePath(sources[0].name).name),
        posts=tuple(posts),
        gaps=tuple(gaps.values()),
        marks_rolls=True,
    )


def _entries(sources: Sequence[Source]) -> Iterator[_Entry]:
    session = None
    lines = (line for source in sources for line in source.text.removesuffix("\n").split("\n"))
    for number, line in enumerate(lines, start=1):
        if started := _SESSION.search(line):
            session = written_time(started["time"])
        for place, found in enumerate(_ENTRY.finditer(line), start=1):
            # A line break is an entity in Classic and the two characters `\r` in Unity.
            words = storable(unescape(found["words"])).replace("\\r", "\n").replace("\r", "\n").strip()
            whole = bool(found["closed"]) and not line[found.end() : found.end() + 2].lstrip().startswith("[")
            yield _Entry(f"{number}.{place}" if place > 1 else str(number), words, found["dice"] or "", session, whole)


class _Speakers:
    """Colours follow the theme, so only its words tell an entry's kind, and an emote only by a known name."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        self._accounts = {found["name"] for entry in entries if (found := _ACCOUNT.fullmatch(entry.words))}
        named = (_said(entry) if entry.dice else _TURN.fullmatch(entry.words) for entry in entries)
        self._characters = {found["name"].strip() for found in named if found}

    def post(self, entry: _Entry) -> Post:
        author, text, mode, whispered = self._frame(entry)
        author, text = author.strip(), f"{text.strip()} {entry.dice}".strip()
        return Post(
            id=entry.id,
            author=author,
            text=text,
            mode=Mode.ROLL if entry.dice else mode,
            rolls=tuple(_rolls(text, author, real=bool(entry.dice))),
            time=entry.session,
            by_gm=author == GM,
            secret=whispered or text.startswith(_HIDDEN),
        )

    def _frame(self, entry: _Entry) -> tuple[str, str, Mode, bool]:
        """Author, text, mode, and whether it is whispered."""
        said = _said(entry)
        name = said["name"].strip() if said else ""
        if said and (entry.dice or name in self._characters):
            return name, said["text"], Mode.SPEECH, entry.words.startswith("[w]")
        if whisper := _WHISPER.fullmatch(entry.words):
            return whisper["name"] or GM, whisper["text"], Mode.SPEECH, True  # the log is the host's
        if (aside := _ASIDE.fullmatch(entry.words)) and name.partition("(")[0].strip() in ("", *self._accounts):
            return aside["name"], aside["text"], Mode.OOC, False
        if emoter := self._emoter(entry.words):
            return emoter, entry.words[len(emoter) :], Mode.ME, False
        if said:
            return name, said["text"], Mode.OOC if name in self._accounts else Mode.SPEECH, bool(said["whispered"])
        return "", entry.words, Mode.NOTICE, False

    def _emoter(self, text: str) -> str:
        words = text.split(" ", 8)
        names = (" ".join(words[:size]) for size in reversed(range(1, len(words))) if words[size][:1].islower())
        return next((name for name in names if name in self._characters), "")


def _said(entry: _Entry) -> re.Match[str] | None:
    """A roller's name may hold a colon or brackets of its own."""
    return (entry.dice and _ROLLED_BY.fullmatch(entry.words)) or _SAID.fullmatch(entry.words)


def _rolls(text: str, roller: str, *, real: bool) -> Iterator[Roll]:
    """Typed words are an imitation only if they copy the whole form: a tag first, and dice last."""
    found = _RESULT.search(text) if real or (roller and _TAG.match(text)) else None
    if found is None:
        return
    label, total = text[: found.start()].strip(), int(found["total"])
    expression = dice.parse(_DIE.sub("d", found["formula"] or ""))
    if expression and expression.terms:
        formula, faces = _with_both_d20s(expression, label, total)
        yield Roll(
            expression=formula, total=total, faces=faces, label=label, roller=roller, verified=real, span=found.span()
        )
    elif real:  # a number dropped on the chat, which no die gave
        yield Roll(expression="", total=total, label=label, roller=roller, span=found.span())


def _with_both_d20s(expression: dice.Expression, label: str, total: int) -> tuple[str, tuple[int, ...]]:
    """Under advantage the formula shows only the kept die. The label tells of the other."""
    if ("[ADV]" in label) == ("[DIS]" in label) or not _LONE_D20.match(expression.text):
        return expression.text, ()
    formula = _LONE_D20.sub("2d20kh1" if "[ADV]" in label else "2d20kl1", expression.text, count=1)
    dropped = _DROPPED.search(label)
    return formula, (total - expression.modifier, int(dropped[1])) if dropped and len(expression.terms) == 1 else ()
