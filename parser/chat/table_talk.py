"""What the table says about the game itself: order, rounds, passes, grants and rolls."""

from collections.abc import Sequence

from domain.events import (
    Doubt,
    EdgeGiven,
    GrantMade,
    InitiativeRolled,
    Mark,
    OrderStated,
    RollCited,
    RoundAnnounced,
    TurnClaimed,
    TurnHinted,
    TurnPassed,
)
from domain.posts import Mode
from parser.chat import results
from parser.chat.exchange import EDGES, Exchange
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person, Roster, ordinal_at
from parser.text import Text

_WAIVERS = {
    ("recovery", "time-skip"): ("fights-while-recovering",),
    ("reroll", "again", "advantage"): ("repeated-roll", "stacked-advantage", "extra-action"),
    ("bonus", "free"): ("wrong-action-cost", "extra-bonus-action", "extra-action"),
    ("twice", "ordinal-2", "more", "main"): (
        "extra-action",
        "repeated-roll",
        "extra-bonus-action",
        "extra-reaction",
        "double-dash",
        "double-concentration",
        "extra-legendary-action",
    ),
    ("dodge",): ("dodge-roll", "ignored-hit"),
    ("unit", "speed", "dash"): ("move-too-far", "double-dash"),
    ("initiative", "order", "round"): ("out-of-turn", "joined-mid-round", "no-initiative", "unresolved-tie"),
    ("reaction", "opportunity"): ("extra-reaction", "unprovoked-attack", "dodge-roll", "out-of-turn"),
    ("legendary",): ("extra-legendary-action",),
    ("concentration",): ("double-concentration", "missing-concentration-check", "effect-after-lost-concentration"),
    ("temporarily-dead",): ("raised-too-late", "fights-while-recovering"),
}


def round_announced(scene: Scene, line: Line) -> None:
    text = line.text
    for at in text.said.get("round", ()):
        clause = text.clause(at)
        if text.within(clause, "closing", "legendary", "was") or text.asks(at) or len(clause) > 5:
            continue
        after = text.word(at + 1 + (text.word(at + 1).text in ("№", "#")))
        number = after.number or ordinal_at(text, at - 1) or ordinal_at(text, at + 1)
        if not number and text.word(at - 1).text.isdecimal() and text.words[at].text in ("раунд", "круг"):
            number = text.word(at - 1).number
        if (number and number <= scene.fight.rounds + 2) or text.within(clause, "new"):
            scene.emit(RoundAnnounced(**scene.source(line), number=number))
            return


def order_stated(scene: Scene, line: Line) -> None:
    text = line.text
    arrows = sum(word.text in ("→", "->", ">", "=>") for word in text.words)
    if not (text.states("order") or arrows > 1):
        return
    first = (text.places("order") or [0])[0]
    mentions = [
        mention for mention in scene.mentions(text) if mention.at >= first and mention.at < text.sentence(first).stop
    ]
    if (
        len(mentions) < 2
        or text.any("cite", "throw", "turn")
        and text.word(first + 1).text != ":"
        and not text.means(first, "turn")
    ):
        return
    order = []
    for mention in mentions:
        total = next((word.number for word in text.words[mention.end : mention.end + 2] if word.text.isdecimal()), None)
        for person in mention.people:
            fighter = scene.join(person, line)
            order.append(person.name)
            if total and fighter not in scene.fight.turns.order.rolls and not text.any("hp"):
                scene.emit(InitiativeRolled(**scene.source(line, person), total=total))
    order = list(dict.fromkeys(order))
    unsettled = any(scene.fight.turns.order.tied_with(fighter) for fighter in scene.present.values())
    if line.by_gm or unsettled or not scene.fight.turns.order.settled:
        scene.emit(OrderStated(**scene.source(line), order=tuple(order)))


def turn_talk(scene: Scene, line: Line, last: Exchange | None) -> None:
    text = line.text
    named = [
        mention.people[0]
        for mention in scene.mentions(text)
        if len(mention.people) == 1 and mention.people[0] in scene.present
    ]
    skips = text.states("pass") or (text.states("skip") and line.out_of_character and not text.any("strike", "was"))
    if skips and (line.out_of_character or line.mode is Mode.ME or "turn" in text or len(text.words) <= 3):
        person = (
            line.person
            if not line.by_gm and (not named or line.mode is Mode.ME or "me" in text)
            else named[0]
            if named
            else None
        )
        if person and person in scene.present and scene.is_up(person):
            scene.emit(TurnPassed(**scene.source(line, person)))
    elif line.by_gm and line.mode is not Mode.TRY:
        for at in text.said.get("turn", ()):
            near = [
                mention.people[0]
                for mention in scene.mentions(text)
                if -4 <= mention.at - at <= 2 and mention.people[0] in scene.present
            ]
            if (
                near
                and near[-1] is not scene.owner
                and scene.is_due(near[-1])
                and not text.within(text.clause(at), "closing")
                and not text.asks(at)
            ):
                scene.emit(
                    TurnHinted(**scene.source(line, near[-1]))
                    if not scene.fight.turns.order.settled
                    else TurnClaimed(**scene.source(line, near[-1]))
                )
        retold = last is not None and line in last.narrations[:1] and last.actor.creature
        if (
            not retold
            and "strike" in text
            and (voiced := [one for one in named if one.creature and one is not scene.owner])
        ):
            if scene.owner and (not last or line not in last.narrations[:1] or len(list(text.sentences())) > 1):
                scene.emit(TurnHinted(**scene.source(line, voiced[0])))


def edge_given(scene: Scene, line: Line, last: Exchange | None) -> None:
    text = line.text
    if line.mode is Mode.TRY or (last and last.further_rolls and line.place < last.further_rolls[-1].place):
        return
    for sense, edge in EDGES.items():
        if not text.states(sense) or (
            edge is Mark.DISADVANTAGE and (text.any("guard", "defend", "was", "refuse", "cite") or not line.by_gm)
        ):
            continue
        at = text.places(sense)[0]
        mentions = [mention for mention in scene.mentions(text) if mention.at in text.sentence(at)]
        against = [
            mention for mention in mentions if text.word(mention.at - 1).text in ("по", "против", "against", "on")
        ]
        people = [
            one for mention in mentions if mention not in against for one in mention.people if one in scene.present
        ]
        if edge is Mark.ADVANTAGE:
            people = people or (list(scene.present) if line.by_gm else [])
        elif against or not last or not last.succeeded:
            continue
        else:
            people = [one for one in people or last.aim.targets if one is not last.actor][:1]
        for person in people:
            scene.emit(
                EdgeGiven(
                    **scene.source(line), subject=person.name, edge=edge, doubts=() if "new" in text else (Doubt.KIND,)
                )
            )


def roll_cited(scene: Scene, line: Line, last: Exchange | None) -> None:
    text, person = line.text, line.person
    if not person or line.by_gm or line.throws or person not in scene.present:
        return
    made = scene.fight.last_rolls.get(person.name)
    if not made:
        return
    if (
        last
        and last.actor is person
        and line in last.aftermath
        and (success := results.cited_outcome(line)) is not None
    ):
        scene.emit(RollCited(**scene.source(line), success=success))
    elif (
        made[-1].action is None
        and not scene.fight.attempts.keys() - {1}
        and not text.any("you", "hp", "unit")
        and not scene.mentions(text)
    ):
        numbers = [at for at, word in enumerate(text.words) if word.text.isdecimal() and not text.asks(at)]
        if len(numbers) == 1 and text.within(range(numbers[0] - 3, numbers[0]), "cite", "mine", "initiative"):
            sure = text.any("cite", "initiative", "ordinal-1") or (text.words[numbers[0]].number or 0) > 9
            if sure and "attempts" not in text and text.word(numbers[0] - 1).text not in ("d", "д", "к"):
                scene.emit(RollCited(**scene.source(line), total=text.words[numbers[0]].number))


def grant_in(
    line: Line, earlier: Sequence[Line], roster: Roster, company: Sequence[Person], *, fight: int | None, lasting: bool
) -> GrantMade | None:
    """A permission given outright, or in answer to a request or an objection."""
    text = line.text
    asked = next(
        (
            one
            for one in reversed(earlier)
            if one.author != line.author
            and one.mode in (Mode.OOC, Mode.SPEECH, Mode.PROSE)
            and not one.by_gm
            and _requests(one, of_gm=line.by_gm and "permit" in text)
        ),
        None,
    )
    if "refuse" in text and "grant" not in text or not (line.out_of_character or "time-skip" in text):
        return None
    answers = asked is not None and (text.any("permit", "grant") or text.means(0, "agree"))
    waives = _waivers([text, asked.text] if asked and answers else [text])
    offers = (
        line.by_gm
        and text.states("permit")
        and bool(waives)
        and not text.any("order", "round", "initiative", "legendary")
    )
    if not (text.states("grant") or answers or offers or "time-skip" in text) or (lasting and not waives):
        return None
    named = [one for mention in roster.mentions(text, company) for one in mention.people]
    acted = [
        one.person
        for one in earlier
        if one.mode in (Mode.TRY, Mode.ME) and one.person and one.person is not line.person
    ]
    subject = (
        named[0]
        if named and not text.any("time-skip")
        else asked.person
        if asked and asked.text.any("me", "mine", "may") and "you" not in asked.text and "him" not in asked.text
        else None
    )
    if subject is None and not waives and acted:
        subject = acted[-1]
    return GrantMade(
        fight=fight,
        post=line.post.id,
        quote=line.quote,
        actor=line.author,
        by_gm=line.by_gm,
        subject=subject.name if subject else "",
        waives=waives,
        lasting=lasting or "lasting" in text or "fights-while-recovering" in waives,
    )


def _requests(line: Line, *, of_gm: bool) -> bool:
    """Anyone may be asked for leave. Only a GM rules on an objection."""
    objects = of_gm and line.mode is Mode.OOC and bool(_waivers([line.text])) and "hp" not in line.text
    return objects or ("may" in line.text and "?" in line.quote)


def _waivers(texts: Sequence[Text]) -> tuple[str, ...]:
    found = (rules for senses, rules in _WAIVERS.items() if any(text.any(*senses) for text in texts))
    return tuple(dict.fromkeys(rule for rules in found for rule in rules))
