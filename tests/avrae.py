"""Invented Avrae logs, as an export holds them and as the Discord client copies them."""

import json
import re

from domain.cast import Cast
from ingest.load import from_bytes
from ingest.read import read_thread
from parser.reading import read
from projections.replay import replay

BEGIN = "Everyone roll for initiative!\nIf you have a character set up with SheetManager: `!init join`"
END = "Combat ended."


def embed(title, *fields, text="", footer=""):
    parts = [{"name": name, "value": value} for name, value in fields]
    return {"title": title, "description": text, "fields": parts, "footer": {"text": footer}}


def says(author, text):
    return (author, text)


def joins(name, total):
    return embed(
        f"{name} makes an Initiative check!", text=f"1d20 ({total}) + 0 = `{total}`", footer="Added to combat!"
    )


def added(name, total):
    return f"{name} was added to combat with initiative 1d20 ({total}) + 0 = `{total}`."


def turn(initiative, number, name, *status):
    return f"**Initiative {initiative} (round {number})**: {name} (@someone)\n```md\n" + "\n".join(status) + "```"


def hit(actor, target, damage, figure, weapon="Spear"):
    lines = f"**To Hit**: 1d20 (15) + 4 = `19`\n**Damage**: 1d4 (2) + {damage - 2} [piercing] = `{damage}`"
    rule_text = ("Effect", "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 9 (2d6 + 2) piercing damage.")
    return embed(f"{actor} attacks with a {weapon}!", (target, lines), rule_text, footer=f"{target}: {figure}")


def miss(actor, target):
    return embed(f"{actor} attacks with a Spear!", (target, "**To Hit**: 1d20 (3) + 4 = `7`\n**Miss!**"))


def death_save(name, face, tally, footer=""):
    roll = f"1d20 ({face}) + 0 = `{face}`"
    return embed(f"{name} makes a Death Save!", ("Death Saves", tally), text=roll, footer=footer)


def exported(messages):
    def one(number, message):
        author, body = message if isinstance(message, tuple) else ("Avrae", message)
        return {
            "id": str(number),
            "author": {"id": author, "name": author, "isBot": author == "Avrae"},
            "content": body if isinstance(body, str) else "",
            "embeds": [] if isinstance(body, str) else [body],
        }

    export = {"guild": {"id": "1"}, "messages": [one(*pair) for pair in enumerate(messages, 1)]}
    return from_bytes(json.dumps(export).encode(), "log.json")


def pasted(messages):
    """Markup is lost, and a run of the bot's messages shares one header."""
    lines, last = [], None
    for message in [says("Rook", "ready"), says("Wynn", "me too"), *messages]:
        author, body = message if isinstance(message, tuple) else ("Avrae", message)
        if author != last:
            lines.append(("Avrae\nAPP\n" if author == "Avrae" else author) + " — 3/2/2025 6:04 PM")
        last = author
        if isinstance(body, dict):
            fields = [part for field in body["fields"] for part in field.values()]
            body = "\n".join(filter(None, [body["title"], body["description"], *fields, body["footer"]["text"]]))
        lines.append(re.sub(r"```md\n|\*\*|~~|`", "", body))
    return from_bytes("\n".join(lines).encode(), "log.txt")


def fights_in(source, cast=None):
    cast = cast or Cast()
    return replay(read(read_thread([source]), cast), cast).fights
