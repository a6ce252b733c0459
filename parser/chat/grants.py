"""Permissions: given outright, or in answer to a request or an objection."""

from collections.abc import Sequence

from domain.events import Doubt, GrantMade
from domain.posts import Mode
from parser.chat.lines import Line
from parser.roster import Mention, Person
from parser.text import Text

SENSES = ("grant", "permit", "agree", "time-skip", "twice", "extra", "bids", "again")
_ONE_MORE = (
    "extra-action",
    "repeated-roll",
    "extra-bonus-action",
    "extra-reaction",
    "extra-legendary-action",
    "double-dash",
    "double-concentration",
)
_FURTHER = ("move-too-far", "double-dash")
# What a grant speaks of, and the rules that it then sets aside. One that speaks of none of these sets aside any.
_WAIVERS = {
    ("recovery", "time-skip"): ("fights-while-recovering",),
    ("reroll", "again", "advantage"): ("repeated-roll", "stacked-advantage", "extra-action"),
    ("bonus", "free"): ("wrong-action-cost", "extra-bonus-action", "extra-action"),
    ("twice", "extra", "ordinal-2", "more", "main"): _ONE_MORE,
    ("dodge",): ("dodge-roll", "ignored-hit"),
    ("unit", "speed", "dash"): _FURTHER,
    ("initiative", "order", "round"): ("out-of-turn", "joined-mid-round", "no-initiative", "unresolved-tie"),
    ("reaction", "opportunity"): ("extra-reaction", "unprovoked-attack", "dodge-roll", "out-of-turn"),
    ("legendary",): ("extra-legendary-action",),
    ("concentration",): ("double-concentration", "missing-concentration-check", "effect-after-lost-concentration"),
    ("temporarily-dead",): ("raised-too-late", "fights-while-recovering"),
    ("no-roll",): ("damage-without-roll", "no-initiative", "missing-disadvantage-roll", "unresolved-tie"),
}


def grant_in(
    line: Line, earlier: Sequence[Line], mentions: list[Mention], *, fight: int | None, lasting: bool
) -> GrantMade | None:
    text = line.text
    if ("refuse" in text and "grant" not in text) or not (line.out_of_character or "time-skip" in text):
        return None
    asked = next((one for one in reversed(earlier) if _asks_leave(one, line)), None)
    if not (text.any("permit", "grant") or text.means(0, "agree")):
        asked = None
    waives = _waivers([text, asked.text] if asked else [text])
    if lasting and any(text.word(at + 1).number for at in text.places("speed")) and "dash" not in text:
        waives = tuple(rule for rule in waives if rule not in _FURTHER)  # a stated speed is a sheet's, and binds
    offers = bool(waives) and not text.any("order", "round", "initiative", "legendary") and "?" not in line.quote
    calls_for_roll = (
        "bids" in text and text.any("reroll", "again", "dodge", "twice") and not text.any("advantage", "disadvantage")
    )
    offers = offers and (
        (line.by_gm and "permit" in text and not line.losses)
        or (calls_for_roll and not lasting)
        or (text.any("twice", "extra") and ("you" in text or bool(mentions)))
    )
    if not (text.states("grant") or asked or offers or "time-skip" in text) or (lasting and not waives):
        return None
    if not (line.by_gm or asked or waives) and _only_waves_on(line, earlier):
        return None
    subject = None if "time-skip" in text else _subject(line, asked, mentions, earlier if not waives else ())
    return GrantMade(
        fight=fight,
        post=line.post.id,
        quote=line.quote,
        actor=line.author,
        by_gm=line.by_gm,
        doubts=() if line.by_gm or asked or text.any("grant", "time-skip") else (Doubt.ACTOR,),
        subject=subject.name if subject else "",
        waives=waives,
        lasting=lasting or "lasting" in text or "fights-while-recovering" in waives,
    )


def _only_waves_on(line: Line, earlier: Sequence[Line]) -> bool:
    """A player's "go ahead" after their own aside resumes play, unless another has asked for something."""
    if "resumes" not in line.text or line.text.places("grant") != line.text.places("resumes") or not earlier:
        return False
    asides = [one for one in earlier if one.out_of_character]
    is_asked = any("?" in one.quote or _waivers([one.text]) for one in asides if one.author != line.author)
    return earlier[-1].author == line.author and earlier[-1].out_of_character and not is_asked


def _asks_leave(line: Line, answer: Line) -> bool:
    """Anyone may be asked for leave. Only a GM rules on an objection."""
    if line.author == answer.author or line.by_gm or line.mode not in (Mode.OOC, Mode.SPEECH, Mode.PROSE):
        return False
    text = line.text
    overruled = answer.by_gm and "permit" in answer.text and line.mode is Mode.OOC and "hp" not in text
    return ("may" in text and "?" in line.quote) or (overruled and bool(_waivers([text])))


def _subject(line: Line, asked: Line | None, mentions: list[Mention], earlier: Sequence[Line]) -> Person | None:
    if "bids" in line.text:
        mentions = [found for found in mentions if len(line.text.clause(found.at)) == 1]  # the one who is addressed
    if mentions and len(mentions[0].people) == 1 and (mentions[0].at <= 2 or (len(mentions) == 1 and not asked)):
        return mentions[0].people[0]
    if asked and "may" in asked.text and not asked.text.any("you", "him", "her"):
        return asked.person
    acted = (
        one.person for one in reversed(earlier) if one.mode in (Mode.TRY, Mode.ME) and one.person is not line.person
    )
    return next(acted, None)


def _waivers(texts: Sequence[Text]) -> tuple[str, ...]:
    found = (rules for senses, rules in _WAIVERS.items() if any(text.any(*senses) for text in texts))
    return tuple(dict.fromkeys(rule for rules in found for rule in rules))
