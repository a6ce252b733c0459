"""A Discord export from a short form, for examples that need a bot's rolls or an edit mark.

A message is `Name: text`. `Name [bot]: text` is a bot's answer to the message above it, and
`Name [edited]: text` was changed after the last message. `Name [deleted]: text` is only in an earlier
export, and so is a bot's answer to it.
"""

import json
import re
from datetime import UTC, datetime, timedelta

_MESSAGE = re.compile(r"(?m)^(?P<name>.+?)(?: \[(?P<mark>bot|edited|deleted)])?: (?P<text>.*)")
_START = datetime(2025, 3, 1, 19, tzinfo=UTC)


def export(log: str, *, earlier: bool = False) -> str:
    lines = list(_MESSAGE.finditer(log))
    accounts = list(dict.fromkeys(line["name"] for line in lines))
    messages: list[dict[str, object]] = []
    is_deleted = False
    for number, line in enumerate(lines, start=1):
        by_bot = line["mark"] == "bot"
        is_deleted = line["mark"] == "deleted" or (by_bot and is_deleted)
        if is_deleted and not earlier:
            continue
        author = {"id": str(100 + accounts.index(line["name"])), "name": line["name"], "nickname": line["name"]}
        messages.append(
            {
                "id": str(number),
                "type": "Reply" if by_bot else "Default",
                "timestamp": _time(number),
                "timestampEdited": _time(len(lines) + 1) if line["mark"] == "edited" else None,
                "content": line["text"],
                "author": {**author, "discriminator": "0000", "isBot": by_bot},
                "embeds": [],
                **({"reference": {"messageId": str(number - 1)}} if by_bot else {}),
            }
        )
    header = {"guild": {"id": "1", "name": "Letopis"}, "channel": {"id": "2", "name": "example"}}
    return json.dumps({**header, "messages": messages, "messageCount": len(messages)}, ensure_ascii=False)


def _time(number: int) -> str:
    return (_START + timedelta(seconds=20 * number)).isoformat()
