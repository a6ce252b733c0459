"""Looking ahead from an attempt, for the lines that belong to it."""

from domain.events import Kind, Mark
from domain.posts import Mode
from parser.chat import deeds
from parser.chat.exchange import EDGES, HOSTILE, Exchange
from parser.chat.lines import LONGEST_AFTERMATH, Line
from parser.chat.scene import Scene
from parser.text import Text

_SAME_WORDS = 0.6


def gather(scene: Scene, exchange: Exchange) -> None:
    start = exchange.line.place + 1
    for line in scene.lines[start : start + LONGEST_AFTERMATH]:
        if line.mode is Mode.ROLL or line.after_gap:
            return
        if line.mode is Mode.TRY:
            if exchange.dodge or not exchange.rolled:
                return
            if line.person is exchange.actor and _is_further_roll(scene, exchange, line):
                exchange.further_rolls.append(line)
            elif _is_dodge(exchange, line):
                exchange.dodge = line
            else:
                return
        elif line.mode is Mode.ME and _begins_own_deed(scene, exchange, line):
            return
        else:
            exchange.aftermath.append(line)
            if line.out_of_character and "end" in line.text:
                return


def edges_named(exchange: Exchange) -> set[Mark]:
    texts = [*exchange.texts, *(line.text for line in exchange.further_rolls)]
    return {mark for sense, mark in EDGES.items() for text in texts if sense in text.said}


def edges(scene: Scene, exchange: Exchange) -> set[Mark]:
    """Advantage and disadvantage as the rolls name them, or else as the fight or the table makes them due."""
    if named := edges_named(exchange):
        return named
    stance, targets = scene.stance(exchange.actor), [scene.stance(target) for target in exchange.aim.targets]
    due = {
        mark
        for sense, mark in EDGES.items()
        for one in exchange.aftermath
        if one.out_of_character and sense in one.text
    }
    if stance.edge:
        due.add(stance.edge.edge)
    if stance.helped or any(target.held for target in targets):
        due.add(Mark.ADVANTAGE)
    if any(target.defending for target in targets):
        due.add(Mark.DISADVANTAGE)
    return due


def is_same_attempt(first: Text, second: Text) -> bool:
    if "reroll" in second:
        return True
    one, other = ({word.lemmas[-1] for word in text.words if word.lemmas} for text in (first, second))
    if "again" in second and len(other) <= 4:
        particulars = (second.words[at].lemmas[-1] for at in second.places("body", "weapon", "blunt"))
        return one.issuperset(particulars)
    return not other or len(one & other) >= _SAME_WORDS * len(one | other)


def claims_a_wound(scene: Scene, line: Line) -> bool:
    """A /me with a price, whose verb takes another as its object, is a blow whatever that verb is."""
    text = line.text
    if line.mode is not Mode.ME or not line.losses or text.any("hurt", "me", "mine", "dodge", "duck", "too-late"):
        return False
    others = {found.at for found in scene.mentions(text) if line.person not in found.people}
    return any(
        text.word(at - 1).may_be("VERB") and text.word(at + 1).is_likely("PREP")
        for at in others.union(text.places("him", "her"))
    )


def _is_further_roll(scene: Scene, exchange: Exchange, line: Line) -> bool:
    text = line.text
    others = (one for one in exchange.aftermath if one.mode is Mode.ME and one.person is not exchange.actor)
    if any(one.text.any("defend", "main", "bonus") for one in others):
        return False  # another's turn has come between
    if "disadvantage" in text and deeds.blow_at(text) is None and [*exchange.outcomes, *line.outcomes] == [True, True]:
        return True  # owed, and made good even after the damage was told
    if text.any("bonus", "legendary", "reaction", "opportunity") or any(one.losses for one in exchange.aftermath):
        return False
    if "concentration" in text and exchange.deed.kind is not Kind.CONCENTRATION_CHECK:
        return False
    if text.any(*EDGES):
        return True
    is_second = len(exchange.outcomes) == 1 and all(one.text.any(*EDGES, "reroll") for one in exchange.narrations)
    return bool(edges(scene, exchange)) and (is_second or is_same_attempt(exchange.line.text, text))


def _is_dodge(exchange: Exchange, line: Line) -> bool:
    if exchange.deed.kind not in HOSTILE or line.person not in exchange.aim.targets:
        return False
    if deeds.blow_at(line.text) is not None:
        return False
    announced = any(one.person is line.person and "reaction" in one.text for one in exchange.aftermath)
    kind = deeds.attempted(line.text, attacked=True).kind
    return kind is Kind.DODGE or (announced and "concentration" not in line.text)


def _begins_own_deed(scene: Scene, exchange: Exchange, line: Line) -> bool:
    text = line.text
    if line.person is exchange.actor:
        heals_anew = text.any("potion", "heal") and exchange.deed.kind in HOSTILE
        awaits_price = any(exchange.outcomes) and not any(one.losses for one in (exchange.line, *exchange.aftermath))
        is_another = text.any("bonus", "again") or ("more" in text and not awaits_price)
        return heals_anew or (is_another and deeds.strikes_in_person(text))
    if not any(exchange.outcomes) and exchange.rolled and claims_a_wound(scene, line):
        return True
    if text.any("dodge", "too-late") or not deeds.strikes_in_person(text):
        return False
    if line.person not in exchange.aim.targets or text.any("him", "her", "foe"):
        return True
    is_past = not any(exchange.outcomes) or bool(exchange.narrations)
    return any(line.person not in found.people for found in scene.mentions(text)) or (
        is_past and text.any("weapon", "body")
    )
