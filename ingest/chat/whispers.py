"""Lines of a chat log that not everyone was shown."""

import re

_NAME = r"[^:\[\]*<>]{1,60}?"
_CHANNEL = r"pm|msg|tell|whisper|private|лс|пм|личное|личка|шепот|шёпот|sms|смс"
_SHAPES = (
    # A channel's tag, or two names with an arrow between.
    rf"(?:\[[^\]]{{1,30}}\] ?){{0,3}}[\[(]+ ?(?:{_CHANNEL})\b",
    rf"(?:{_CHANNEL})(?: (?:to|from|от|для|к)\b|:)",
    rf"\[(?!\d){_NAME}(?:\] \[?)? ?(?:->|→|»|>>) ",
    # The server's own wording.
    rf"{_NAME} (?:whispers?|шепчет|шепчете|(?:про)?шептал[аи]?|шепнул[аи]?)(?: {_NAME})?:",
    # The command as typed, which may also hold a password.
    r"(?:[^/]{1,80}[:>] )?/(?:w|whisper|m|msg|tell|pm|sms|лс|login|l|reg|register|changepassword) ",
)
_OPENINGS = ("[", "(", *_CHANNEL.split("|"))
_REACH = 250
_PRIVATE = re.compile("|".join(_SHAPES), re.IGNORECASE)


def is_private(line: str) -> bool:
    start = line[:_REACH].lower()
    may_be = "/" in start or "еп" in start or "whisper" in start or start.startswith(_OPENINGS)  # spares most lines
    return may_be and _PRIVATE.match(line) is not None
