"""Invented Roll20 and Foundry logs."""

import base64
import html
import json
from typing import Any

START = 1_700_000_000_000


def message(number: int, body: str, by: str = "", kind: str = "general") -> str:
    head = f'<span class="tstamp">March 03, 2024 8:05PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {kind}" data-messageid="-m{number}">{head}{body}</div>'


def rolled(command: str, total: int, *faces: int) -> str:
    dice = "+".join(f'<div class="diceroll"><div class="didroll">{face}</div></div>' for face in faces)
    return (
        f'<div class="formula">rolling {command}</div><div class="formula formattedformula">({dice})</div>'
        f'<strong>=</strong><div class="rolled">{total}</div>'
    )


def inline(formula: str, total: float, *faces: int) -> str:
    dice = "+".join(f'<span class="basicdiceroll">{face}</span>' for face in faces)
    return f'<span class="inlinerollresult" title="{html.escape(f"Rolling {formula} = ({dice})")}">{total}</span>'


def card(template: str, results: str, label: str) -> str:
    return (
        f'<div class="sheet-rolltemplate-{template}"><div class="sheet-result">{results}</div>'
        f'<div class="sheet-label">{label}</div></div>'
    )


def msgdata(messages: dict[str, Any]) -> str:
    return f'<script>var msgdata = "{base64.b64encode(json.dumps([messages]).encode()).decode()}";</script>'


def said(minute: float, alias: str, content: str, token: str = "", **fields: Any) -> dict[str, Any]:
    speaker = {"alias": alias, "actor": alias, "token": token or alias, "scene": "cellar"}
    stamp = START + int(minute * 60_000)
    return {
        "_id": f"m{minute}",
        "user": "u",
        "type": 2,
        "timestamp": stamp,
        "speaker": speaker,
        "content": content,
    } | fields


def roll(
    minute: float, alias: str, flavor: str, formula: str, total: float, *faces: int, **fields: Any
) -> dict[str, Any]:
    die = {"class": "Die", "faces": 20, "results": [{"result": face} for face in faces]}
    stored = json.dumps({"formula": formula, "terms": [die], "total": total})
    return said(minute, alias, str(total), **{"type": 5, "flavor": flavor, "rolls": [stored]} | fields)


def store(*entries: dict[str, Any]) -> str:
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)


def export(*blocks: tuple[str, str]) -> str:
    texts = (f"[3/4/2024, 8:{minute:02}:00 PM] {name}\n{body}" for minute, (name, body) in enumerate(blocks))
    return f"\n{'-' * 27}\n".join(texts)
