"""What a line does, by its words alone: the deeds, and the cost that labels or the rulebook give each."""

from dataclasses import dataclass, field

from domain.cast import Ability
from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.movement import distance
from parser.text import Text

LABELS = {
    "main": Cost.MAIN,
    "bonus": Cost.BONUS,
    "reaction": Cost.REACTION,
    "legendary": Cost.LEGENDARY,
    "free": Cost.FREE,
}
MEANS = ("weapon", "blunt", "spell")
_ALWAYS_MAIN = (Kind.DEFEND, Kind.DISENGAGE, Kind.GRAPPLE, Kind.ESCAPE, Kind.HELP, Kind.READY, Kind.FIRST_AID)


@dataclass(slots=True)
class Deed:
    kind: Kind
    at: int
    cost: Cost = Cost.MAIN
    marks: set[Mark] = field(default_factory=set)
    doubts: set[Doubt] = field(default_factory=set)
    labelled: bool = False
    distance: int | None = None
    ability: Ability | None = None
    effect: str = ""


def blow_at(text: Text) -> int | None:
    """Where the author's own blow is named. The one that they dodge or suffer is not theirs."""
    guards = text.places("dodge", "duck")
    for at in text.places("strike", "throw"):
        is_object = any(
            0 < at - guard <= 4 and not text.within(range(guard, at), "and") and at in text.clause(guard)
            for guard in guards
        )
        if is_object or (
            text.word(at - 1).text in ("от", "после", "под", "from") and not text.words[at].is_likely("VERB")
        ):
            continue
        if text.means(at, "strike") or text.any(*MEANS, "body"):
            return at
    return None


def strikes_in_person(text: Text) -> bool:
    """The author is the subject of a verb of attack, as in «рубит врага» and unlike «клинок рубит плечо»."""
    at = blow_at(text)
    if at is None:
        return False
    word, lead = text.words[at], range(text.clause(at).start, at)
    if word.text.isascii():
        return not lead or text.means(at - 1, "and", "me") or text.words[at - 1].text.endswith("ly")
    has_subject = any(
        text.words[place].may_be("NOUN", "nomn") and not text.within(range(place, at), "and") for place in lead
    )
    return not has_subject and (word.may_be("VERB") or not word.known)


def attempted(text: Text, *, held: bool, attacked: bool) -> Deed:
    """What a /try is rolled for. Where no word tells, the kind is `OTHER` and the fight's structure decides."""
    blow = blow_at(text)
    first = {sense: places[0] for sense, places in text.said.items()}
    if attacked and blow is None and (ways := text.places("dodge", "duck", "hop", "guard", "reaction")):
        return Deed(Kind.DODGE, ways[0], Cost.FREE)
    if "escape" in first and (held or "grapple" in first or blow is None):
        return Deed(Kind.ESCAPE, first["escape"])
    if "first-aid" in first:
        return Deed(Kind.FIRST_AID, first["first-aid"])
    if "heal" in first and blow is None:
        return Deed(Kind.HEAL, first["heal"], Cost.EITHER if "quick" in first else Cost.MAIN)
    if "grapple" in first and (blow is None or blow < first["grapple"] or not text.words[blow].may_be("VERB")):
        return Deed(Kind.ESCAPE if held else Kind.GRAPPLE, first["grapple"])
    if "peaceful" in first and (blow is None or blow == first["peaceful"]):
        return Deed(Kind.OTHER, first["peaceful"], doubts={Doubt.KIND})
    if blow is not None:
        return _attack(text, blow)
    if "help" in first:
        return Deed(Kind.HELP, first["help"])
    if "grab" in first and not text.any("weapon", "makeshift"):
        return Deed(Kind.GRAPPLE, first["grab"], doubts={Doubt.KIND})
    if "defend" in first or "guard" in first:
        return Deed(Kind.DEFEND, text.places("defend", "guard")[0], doubts={Doubt.KIND})
    if means := text.places(*MEANS, "body"):
        return _attack(text, means[0])
    return Deed(Kind.OTHER, len(text.words) // 2, doubts={Doubt.KIND})


def _attack(text: Text, at: int) -> Deed:
    deed = Deed(Kind.ATTACK, at)
    if "sand" in text or ("scroll" in text and "quick" in text):
        deed.cost = Cost.EITHER
    elif "off-hand" in text:
        deed.doubts.add(Doubt.COST)
    if text.any("shoot", "throw") or ("ranged" in text and not text.any("cut", "blunt")):
        deed.marks.add(Mark.RANGED)
    if "push" in text:
        deed.marks.add(Mark.PUSHES)
    if "opportunity" in text:
        deed.marks.add(Mark.OPPORTUNITY)
        deed.cost = Cost.REACTION
    return deed


def unrolled(text: Text, speed: int) -> list[Deed]:
    """The deeds that need no roll. What follows a readying is its trigger, and is not done yet."""
    ready = _readying(text)
    until = min([ready.at + 1, *(at for at in text.places("trigger") if at > ready.at)]) if ready else len(text.words)
    deeds = [ready] if ready else []
    moved = distance(text, until)
    deeds += _dashes(text, until, beyond_speed=bool(moved and moved.length > speed))
    if moved:
        deeds.append(
            Deed(
                Kind.MOVE,
                moved.at,
                Cost.FREE,
                {Mark.AWAY},
                {Doubt.AMOUNT} if moved.doubtful else set(),
                distance=moved.length,
            )
        )
    elif moves := [at for at in text.places("move") if at < until]:
        deeds.append(Deed(Kind.MOVE, moves[0], Cost.FREE, {Mark.AWAY} if "away" in text else set()))
    if not ready:
        deeds += filter(None, (_stance(text), _item(text)))
    return deeds


def _readying(text: Text) -> Deed | None:
    for at in text.places("ready"):
        if "readied" not in text.words[at].senses:
            return Deed(Kind.READY, min([at, *text.places("await")]))
    foresees_blow = "strike" in text or "strike" in text.denied
    if "await" in text and "trigger" in text and foresees_blow and "readied" not in text:
        return Deed(Kind.READY, text.places("await")[0], doubts={Doubt.KIND})
    return None


def _dashes(text: Text, until: int, *, beyond_speed: bool) -> list[Deed]:
    """«Рывком» is as often an adverb as the action, so a dash needs a label, a verb of use, or the distance."""
    dashes: list[Deed] = []
    for at in text.places("dash"):
        clause = text.clause(at)
        declared = text.within(range(at - 2, at), "use") or len(clause) == 1
        labelled = text.within(range(clause.start - 2, clause.stop + 3), "main", "bonus")
        if at < until and (declared or labelled or beyond_speed or "unit" in text):
            if not dashes or (text.any("main") and text.any("bonus")) or text.within(clause, "again", "ordinal-2"):
                doubts = set() if labelled or beyond_speed or (declared and "strike" not in text) else {Doubt.KIND}
                dashes.append(Deed(Kind.DASH, at, Cost.EITHER, doubts=doubts))
    return dashes


def _stance(text: Text) -> Deed | None:
    if "disengage" in text and "opportunity" not in text:
        at = text.places("disengage")[0]
        sure = text.any("use", "main", "bonus") or len(text.clause(at)) <= 2 or text.words[at].text.isascii()
        return Deed(Kind.DISENGAGE, at, doubts=set() if sure else {Doubt.KIND})
    if "defend" in text:
        return Deed(Kind.DEFEND, text.places("defend")[0])
    if "guard" in text and not text.any("concentration", "cast") or text.any("guard") and text.any("main"):
        at = text.places("guard")[-1]
        sure = text.any("main", "bonus") or len(text.clause(at)) == 1
        return Deed(Kind.DEFEND, at, doubts=set() if sure else {Doubt.KIND})
    return None


def _item(text: Text) -> Deed | None:
    if "potion" in text and text.any("drink", "main", "bonus", "hp"):
        at = text.places("potion")[-1]
        after = text.word(at + 1)
        has_purpose = after.is_likely("NOUN", "gent") or after.text == "of"
        heals = text.any("heal", "hp") or not (has_purpose or "haste" in text)
        deed = Deed(Kind.HEAL if heals else Kind.ITEM, at, Cost.BONUS if text.any("small", "quick") else Cost.EITHER)
        if "large" in text and heals:
            deed.cost, deed.marks = Cost.MAIN, {Mark.MAIN_BY_RULE}
        if "haste" in text:
            deed.marks.add(Mark.HASTENS)
        return deed
    if (
        "reload" in text
        and "ranged" in text
        or any(text.words[at].text.startswith(("перезар", "reload")) for at in text.places("reload"))
    ):
        return Deed(Kind.ITEM, text.places("reload")[0], Cost.BONUS)
    return None


def apply_labels(text: Text, deeds: list[Deed]) -> list[tuple[int, Cost]]:
    """Give each label to the deed that it stands by, and return those that stand by none."""
    spare = []
    for at, cost in sorted((at, cost) for sense, cost in LABELS.items() for at in text.said.get(sense, ())):
        if text.means(at + 1, "not", "weapon") and cost is not Cost.REACTION or text.within(text.clause(at), "left"):
            continue
        clause = text.clause(at)
        open_deeds = [deed for deed in deeds if not deed.labelled and deed.kind is not Kind.MOVE]
        beside = [
            deed
            for deed in open_deeds
            if deed.at in clause and not text.within(range(min(at, deed.at), max(at, deed.at)), "and")
        ]
        before = [deed for deed in open_deeds if deed.at < at]
        leads = text.word(clause.stop).text == ":" or not before
        if chosen := beside or ([deed for deed in open_deeds if deed.at > at] if leads else before):
            label(min(chosen, key=lambda deed: abs(deed.at - at)), cost, text)
        elif not any(deed.labelled and deed.cost is cost for deed in deeds):
            spare.append((at, cost))
    return spare


def label(deed: Deed, cost: Cost, text: Text) -> None:
    is_scroll = "scroll" in text and "quick" not in text
    if deed.kind in _ALWAYS_MAIN or is_scroll or (deed.kind is Kind.ATTACK and deed.cost is Cost.MAIN):
        deed.marks.add(Mark.MAIN_BY_RULE)
    if deed.kind is not Kind.CONCENTRATION_CHECK and Mark.OPPORTUNITY not in deed.marks:
        deed.cost = cost
    deed.labelled = True
    deed.doubts -= {Doubt.KIND, Doubt.COST}
