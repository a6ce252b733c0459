"""The deeds that need no roll, by their words alone: moves, dashes, stances, items and readying."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed, is_only_watched
from parser.chat.movement import distance
from parser.text import Text

_SENSES = (
    "move",
    "unit",
    "dash",
    "ready",
    "await",
    "disengage",
    "defend",
    "guard",
    "potion",
    "vessel",
    "reload",
    "load",
)


def unrolled_deeds(text: Text, speed: int) -> list[Deed]:
    """What follows a readying is its trigger, and is not done yet."""
    if not text.any(*_SENSES):
        return []
    ready = _readying(text)
    until = min([ready.at + 1 if ready else len(text.words), *text.places("recall")])
    moved = distance(text, until)
    found = [*filter(None, [ready]), *_dashes(text, until, beyond_speed=bool(moved and moved.length > speed))]
    marks = {Mark.AWAY} if "away" in text else set()
    if moved:
        doubts = {Doubt.AMOUNT} if moved.doubtful else set()
        found.append(Deed(Kind.MOVE, moved.at, Cost.FREE, marks, doubts, distance=moved.length))
    elif moves := [at for at in text.places("move") if at < until and not text.words[at].is_likely("PRTF")]:
        found.append(Deed(Kind.MOVE, moves[0], Cost.FREE, marks))
    found += [] if ready else filter(None, (_stance(text), _potion(text), _reloading(text)))
    return [deed for deed in found if deed is ready or not is_only_watched(text, deed.at)]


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
    for at in text.said.get("dash", ()):
        clause = text.clause(at)
        declared = text.within(range(at - 2, at), "use") or len(clause) == 1
        sure = beyond_speed or text.within(range(clause.start - 2, clause.stop + 3), "main", "bonus")
        is_another = not dashes or ("main" in text and "bonus" in text) or text.within(clause, "again", "ordinal-2")
        if at < until and is_another and (sure or declared or "unit" in text):
            doubts = set() if sure or (declared and "strike" not in text) else {Doubt.KIND}
            dashes.append(Deed(Kind.DASH, at, Cost.EITHER, doubts=doubts))
    return dashes


def _stance(text: Text) -> Deed | None:
    if "disengage" in text and "opportunity" not in text:
        at = text.places("disengage")[0]
        sure = (
            text.any("use", "main", "bonus")
            or len(text.clause(at)) == 1
            or (text.words[at].text.isascii() and "weapon" not in text)
        )
        return Deed(Kind.DISENGAGE, at, doubts=set() if sure else {Doubt.KIND})
    if "defend" in text:
        at = text.places("defend")[0]
        return Deed(Kind.DEFEND, at, doubts=set() if _is_own_defence(text, at) else {Doubt.KIND})
    if "guard" in text and not text.any("concentration", "cast"):
        at = text.places("guard")[-1]
        sure = text.any("main", "bonus") or len(text.clause(at)) == 1
        return Deed(Kind.DEFEND, at, doubts=set() if sure else {Doubt.KIND})
    return None


def _is_own_defence(text: Text, at: int) -> bool:
    """It is not another's defence, nor the defence of something."""
    clause, before = text.clause(at), text.word(at - 1)
    if text.words[at].text.isascii():
        has_object = text.words[at].text.startswith("defend") and text.word(at + 1).text in ("the", "his", "her", "my")
        return not has_object and not text.within(range(at - 2, at), "drop")
    nouns = (place for place in clause if place > at and text.words[place].is_likely("NOUN"))
    after = text.word(next(nouns, clause.stop) + 1)
    is_anothers = text.means(at - 1, "him", "her") and before.text not in ("он", "она")
    return not (is_anothers or (after.is_likely("NOUN") and after.may_be("gent") and not after.senses))


def _potion(text: Text) -> Deed | None:
    is_done = any(word.sign or word.is_likely("VERB") for word in text.words) or text.raw.isascii()
    is_counted = text.any("main", "bonus") or ("hp" in text and is_done)
    if not (("potion" in text and (is_counted or "drink" in text)) or ("vessel" in text and "drink" in text)):
        return None
    at = (text.places("potion") or text.places("vessel"))[-1]
    after = text.word(at + 1)
    heals = text.any("heal", "hp") or not (after.is_likely("NOUN", "gent") or after.text == "of" or "haste" in text)
    deed = Deed(Kind.HEAL if heals else Kind.ITEM, at, Cost.BONUS if text.any("small", "quick") else Cost.EITHER)
    if "large" in text and heals:
        deed.cost, deed.marks = Cost.MAIN, {Mark.MAIN_BY_RULE}
    if "haste" in text:
        deed.marks.add(Mark.HASTENS)
    if "potion" not in text and not is_counted and "heal" not in text:
        deed.kind, deed.doubts = Kind.ITEM, {Doubt.KIND}
    return deed


def _reloading(text: Text) -> Deed | None:
    if "reload" in text or ("load" in text and "ranged" in text):
        return Deed(Kind.ITEM, text.places("reload", "load")[0], Cost.BONUS)
    return None
