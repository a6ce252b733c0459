"""Line templates: "try: [Luck] {name} {text} => {outcome}". The notation is in docs/sources.md."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from domain.errors import Refusal
from domain.posts import Mode, Roll
from ingest.chat.frames import Frame, framed
from ingest.chat.openings import read_label
from ingest.chat.speakers import Speakers
from ingest.dice_lines import dice_line
from ingest.outcomes import TRY, only_outcomes

KNOWN_SERVERS = Path(__file__).with_name("servers.toml")

_KINDS = {mode.value: mode for mode in Mode if mode is not Mode.PROSE} | {"success": Mode.TRY, "failure": Mode.TRY}
_PLACEHOLDERS = {
    "name": r"(?P<name>[^\W_][\w'’.#-]{0,31}?(?: [\w#№][\w'’.#-]{0,31}?){0,3}?(?: ?\[\d{1,5}\])?)",
    "outcome": r"(?P<outcome>[^\W\d]{2,16}(?: [^\W\d]{2,16})?)",
    "roll": r"(?P<roll>\d{1,6})",
    "speech": r"(?P<speech>.{1,300}?)",
    "number": r"\d{1,9}",
    "any": r".{0,60}?",
}
_PLACEHOLDER = re.compile(r"\{(\w*)\}")
# Every placeholder but {text} is bounded, and each side of {text} is matched apart, so no line can make it slow.
_TAIL_REACH = 160
_MOST_FREE_PLACEHOLDERS = 2


class Template:
    def __init__(self, written: str) -> None:
        kind, _, shape = (part.strip() for part in written.partition(":"))
        self.kind = kind.lower()
        self.shape = shape
        _check(written, self.kind, shape)
        head, has_text, tail = shape.partition("{text}")
        self.clue = max(map(str.strip, _PLACEHOLDER.split(shape)[::2]), key=len)
        self._name_runs_into_text = bool(has_text) and head.rstrip().endswith("{name}")
        if self._name_runs_into_text:
            head = head.rstrip().removesuffix("{name}")
        self._head = re.compile(_pattern(head) + ("" if has_text else r"\Z"), re.IGNORECASE)
        self._tail = re.compile(_pattern(tail) + r"\Z", re.IGNORECASE) if tail else None

    def match(self, body: str) -> dict[str, str] | None:
        """What stands for each placeholder. A name that only a space parts from the text is left in the text."""
        if not (head := self._head.match(body)):
            return None
        if self._tail is None:
            return head.groupdict() | {"text": body[head.end() :].strip()}
        if not (tail := self._tail.search(body, max(head.end(), len(body) - _TAIL_REACH))):
            return None
        return head.groupdict() | tail.groupdict() | {"text": body[head.end() : tail.start()].strip()}

    def frames(self, body: str, parts: dict[str, str], speakers: Speakers) -> list[Frame] | None:
        """None if the line fits only by chance."""
        author, text = name_in(parts), parts["text"]
        if self._name_runs_into_text:
            first, _, others = text.partition(" ")
            author, text = speakers.opening(text) or (first, others)
        author = speakers.named(author) or author
        if self.kind == "ignore":
            return []
        mode = _KINDS[self.kind]
        if mode is Mode.NOTICE:
            return [Frame("", mode, body)]
        if mode is Mode.ROLL and "roll" in parts:
            total = int(parts["roll"])
            expression = next((roll.expression for roll in dice_line(body, announced=True) if roll.total == total), "")
            return [Frame(author, mode, text or body, (Roll(expression=expression, total=total, roller=author),))]
        successes = [roll.success for roll in only_outcomes(parts.get("outcome", ""))]
        if self.kind in ("success", "failure"):
            successes = [self.kind == "success"]
        elif "outcome" in parts and not successes:
            return None
        if successes:
            roll = Roll(expression=TRY, success=successes[0], roller="" if text else author)
            return [Frame(author, Mode.TRY if text else Mode.ROLL, text or body, (roll,))]
        frame = Frame(author, mode, text) if mode is Mode.SPEECH else framed(author, mode, text or body)
        return [Frame(author, Mode.SPEECH, parts["speech"]), frame] if "speech" in parts else [frame]

    def holds_name_in_text(self) -> bool:
        return self._name_runs_into_text


def name_in(parts: dict[str, str]) -> str:
    label = read_label(parts.get("name", ""))
    return label.name if label else ""


def first_fit(templates: Iterable[Template], body: str) -> tuple[Template, dict[str, str]] | None:
    for template in templates:
        if (parts := template.match(body)) is not None and ("outcome" not in parts or only_outcomes(parts["outcome"])):
            return template, parts
    return None


@cache
def known_templates(group: str) -> tuple[Template, ...]:
    servers = tomllib.loads(KNOWN_SERVERS.read_text(encoding="utf-8"))
    return tuple(Template(line) for server in servers.values() for line in server.get(group, ()))


def _check(written: str, kind: str, shape: str) -> None:
    if (kind not in _KINDS and kind != "ignore") or not shape:
        raise Refusal("template-kind", template=written, kinds=", ".join([*_KINDS, "ignore"]))
    used = _PLACEHOLDER.findall(shape)
    for name in used:
        if name != "text" and name not in _PLACEHOLDERS:
            known = ", ".join(f"{{{name}}}" for name in ["text", *_PLACEHOLDERS])
            raise Refusal("template-placeholder", template=written, placeholder=f"{{{name}}}", known=known)
        if name != "number" and used.count(name) > (_MOST_FREE_PLACEHOLDERS if name == "any" else 1):
            raise Refusal("template-repeats", template=written, placeholder=f"{{{name}}}")


def _pattern(shape: str) -> str:
    pieces = _PLACEHOLDER.split(shape)
    return "".join(
        _PLACEHOLDERS[piece] if index % 2 else r"\s{1,8}+".join(map(re.escape, re.split(r"\s+", piece)))
        for index, piece in enumerate(pieces)
    )
