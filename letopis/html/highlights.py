"""A post's text, cut into the words that were read as actions, those that were not understood, and the rest."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.events import ActionDeclared, Event, Unread
from letopis.messages import Catalogue


class Piece(NamedTuple):
    text: str
    kind: str = ""  # `action` or `unread`
    title: str = ""


class _Span(NamedTuple):
    start: int
    end: int
    event: ActionDeclared | Unread


def pieces(text: str, events: Sequence[Event], say: Catalogue) -> list[Piece]:
    """Joined together, they are the text. Quotes may overlap: one sentence can hold a move and a blow."""
    spans = list(_spans(text, events))
    cuts = sorted({0, len(text), *(cut for span in spans for cut in (span.start, span.end))})
    return [
        _piece(text[start:end], [span.event for span in spans if span.start <= start < span.end], say)
        for start, end in pairwise(cuts)
    ]


def _spans(text: str, events: Sequence[Event]) -> Iterator[_Span]:
    ends: dict[str, int] = {}  # words that are said twice are two deeds
    for event in events:
        if isinstance(event, ActionDeclared | Unread) and event.quote:
            start = text.find(event.quote, ends.get(event.quote, 0))
            if (start := text.find(event.quote) if start < 0 else start) >= 0:
                ends[event.quote] = start + len(event.quote)
                yield _Span(start, ends[event.quote], event)


def _piece(text: str, events: Sequence[ActionDeclared | Unread], say: Catalogue) -> Piece:
    if actions := [_read_as(event, say) for event in events if isinstance(event, ActionDeclared)]:
        return Piece(text, "action", "; ".join(dict.fromkeys(actions)))
    return Piece(text, "unread", say("report.unread")) if events else Piece(text)


def _read_as(action: ActionDeclared, say: Catalogue) -> str:
    deed = f"{action.actor}: {action.ability or say(f'html.kinds.{action.kind}')}"
    return f"{deed} → {', '.join(action.targets)}" if action.targets else deed
