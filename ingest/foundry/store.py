"""`messages.db`, earlier `chat.db`: JSON, a message a line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from domain.errors import Refusal
from domain.patterns import lazy
from domain.posts import Gap, Mode, Post, Roll, Thread
from ingest.decode import storable
from ingest.foundry.entries import Message, messages_of
from ingest.foundry.speakers import Speakers
from ingest.foundry.stored_rolls import stored_roll
from ingest.markup import OwnText, own_text
from ingest.source import Options, Source
from ingest.tabletop_rolls import NUMBER, tidy, typed_by_hand, with_rolls
from ingest.times import machine_time

_MODES: dict[int | str, Mode] = {1: Mode.OOC, 2: Mode.SPEECH, 3: Mode.ME, 4: Mode.SPEECH, 5: Mode.ROLL}
# Flags are named after the game system or the add-on that set them.
_SYSTEMS = frozenset({"dnd5e", "pf2e", "pf1", "sfrpg", "D35E", "dnd4e", "sw5e", "a5e", "swade", "archmage", "CoC7"})
_ROLL_TYPES = frozenset({"attack", "damage", "healing", "death"})
_TOTAL = lazy(NUMBER)
_SNIFFED = 1 << 18


def recognises(source: Source) -> bool:
    lines = (line.strip() for line in source.text[:_SNIFFED].split("\n", 5)[:5])
    return any(
        line.startswith('{"') and all(f'"{key}"' in line for key in ("_id", "timestamp", "speaker")) for line in lines
    )


def read(sources: Sequence[Source], options: Options) -> Thread:
    messages, damage = messages_of(sources)
    if not messages:
        raise Refusal("tabletop-without-messages", name=sources[0].name)
    speakers = Speakers(messages)
    held = {message.id for message in messages}
    gaps = tuple(
        Gap(
            after=one.after if one.after in held else None,
            reason="line-damaged",
            values={"name": one.name, "line": one.line},
        )
        for one in damage
    )
    systems = Counter(system for message in messages for system in _systems(message))
    return Thread(
        key=storable(f"foundry-{messages[0].id}"),
        reader="foundry-db",
        posts=tuple(_post(message, speakers) for message in messages),
        gaps=gaps,
        marks_rolls=True,
        system=storable(max(systems, key=systems.__getitem__, default="")),
    )


def _systems(message: Message) -> Iterator[str]:
    yield from (flag for flag in message.flags or () if flag in _SYSTEMS)
    if system := (message.stats or {}).get("systemId"):
        yield str(system)


def _post(message: Message, speakers: Speakers) -> Post:
    mode = _MODES.get(message.type if message.style is None else message.style, Mode.NOTICE)
    mode = Mode.ROLL if message.stored_rolls else mode
    text, rolls = _contents(message, speakers.roller(message.speaker))
    if not rolls and mode in (Mode.OOC, Mode.SPEECH, Mode.ME):
        rolls = typed_by_hand(text)
    return Post(
        id=storable(message.id),
        author=speakers.author(message),
        text=text,
        mode=mode,
        rolls=rolls,
        time=machine_time(f"{message.timestamp:.0f}"),
        account=storable(message.account),
        by_gm=message.account in speakers.gms,
        secret=bool(message.whisper or message.blind),
    )


def _contents(message: Message, roller: str) -> tuple[str, tuple[Roll, ...]]:
    flavor, body = _words(message.flavor or "").text, _words(str(message.content or ""))
    label = _label(message, flavor)
    results = [result for stored in message.stored_rolls if (result := stored_roll(stored, label, roller))]
    only_repeats = results and (_TOTAL.fullmatch(body.text) or tidy(body.text) == results[0][1].expression)
    opening = "\n".join(filter(None, (flavor, "" if only_repeats else body.text)))
    text, rolls = with_rolls(opening, results)
    return text, (*_inline_rolls(body, len(opening) - len(body.text), label, roller), *rolls)


def _inline_rolls(body: OwnText, shift: int, label: str, roller: str) -> Iterator[Roll]:
    for mark in body.marks:
        if result := stored_roll(unquote(str(mark.element["data-roll"])), label, roller):
            yield replace(result[1], span=(mark.span[0] + shift, mark.span[1] + shift))


def _words(html: str) -> OwnText:
    if "<" not in html and "&" not in html:
        return OwnText(storable(html).strip())
    return own_text(storable(html), leave_out="button, .dice-tooltip", marked=".inline-result[data-roll]")


def _label(message: Message, flavor: str) -> str:
    """The flavor, with what the flags say of the roll where a translated flavor does not."""
    kind = "initiative" if _flag(message, "core", "initiativeRoll") else _flag(message, "dnd5e", "roll", "type")
    kind = str(kind or _flag(message, "pf2e", "context", "type")).removesuffix("-roll")
    label = " ".join(flavor.split())
    return f"{label} ({kind})".lstrip() if kind in (*_ROLL_TYPES, "initiative") and kind not in label.lower() else label


def _flag(message: Message, *path: str) -> object:
    value: object = message.flags
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
