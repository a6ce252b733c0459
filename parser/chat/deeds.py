"""What a /try is rolled for, by its words alone."""

from dataclasses import dataclass, field

from domain.cast import Ability
from domain.events import Cost, Doubt, Kind, Mark
from parser.text import EDGE, Text
from parser.vocabulary import Word

MEANS = ("weapon", "blunt", "spell")
_OBJECT_REACH = 4


@dataclass(slots=True, eq=False)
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
    for at in text.places("strike", "throw"):
        is_own = not (_is_suffered(text, at) or is_only_watched(text, at))
        if is_own and (text.means(at, "strike") or text.any(*MEANS, "body")):
            return at
    return None


def is_only_watched(text: Text, at: int) -> bool:
    """It is another's deed: «смотрит, как тот бежит»."""
    if "sees" not in text:
        return False
    clause = text.clause(at)
    if text.word(clause.start).text in ("как", "что", "куда"):
        return clause.start > 1 and text.within(text.clause(clause.start - 2), "sees")
    return any(
        text.words[one].text.isascii() and not text.within(range(one, at), "and")
        for one in text.places("sees")
        if clause.start <= one < at - 1
    )


def strikes_in_person(text: Text) -> bool:
    """The author is the subject of a verb of attack, as in «рубит врага» and unlike «клинок рубит плечо»."""
    at = blow_at(text)
    if at is None:
        return False
    word, lead = text.words[at], range(text.clause(at).start, at)
    if word.text.isascii():
        return not lead or text.means(at - 1, "and", "me") or text.words[at - 1].text.endswith("ly")
    subjects = (place for place in lead if text.words[place].may_be("NOUN", "nomn"))
    return (word.may_be("VERB") or not word.known) and all(text.within(range(one, at), "and") for one in subjects)


def _ways_out(text: Text) -> list[int]:
    ways = [at for at in text.places("dodge", "duck", "hop", "miss", "guard", "reaction") if not _is_measure(text, at)]
    return ways + [at for at in text.places("strike", "weapon") if text.word(at - 1).text in ("от", "from")]


def attempted(text: Text, *, held: bool = False, attacked: bool = False) -> Deed:
    """Where no word tells, the kind is `OTHER` and the fight's structure decides."""
    blow, said = blow_at(text), text.said
    if attacked and blow is None and (ways := _ways_out(text)):
        return Deed(Kind.DODGE, ways[0], Cost.FREE)
    if "escape" in said and (held or "grapple" in said or blow is None):
        return Deed(Kind.ESCAPE, said["escape"][0])
    if text.any("endure", "draw") and blow is None and not text.any("him", "her", "concentration"):
        return Deed(Kind.OTHER, 0, Cost.FREE, doubts={Doubt.KIND})
    if "first-aid" in said:
        return Deed(Kind.FIRST_AID, said["first-aid"][0])
    if "heal" in said and blow is None:
        return Deed(Kind.HEAL, said["heal"][0], Cost.EITHER if "quick" in said else Cost.MAIN)
    if "grapple" in said and (blow is None or blow < said["grapple"][0] or not text.words[blow].may_be("VERB")):
        return Deed(Kind.ESCAPE if held else Kind.GRAPPLE, said["grapple"][0])
    if "peaceful" in said and blow in (None, said["peaceful"][0]):
        return Deed(Kind.OTHER, said["peaceful"][0], doubts={Doubt.KIND})
    if blow is not None:
        return _attack(text, blow)
    if held and not text.any(*MEANS, "concentration"):
        return Deed(Kind.ESCAPE, 0, doubts={Doubt.KIND})  # whatever the words, it is what one who is held tries
    return _guessed(text)


def _guessed(text: Text) -> Deed:
    """No verb of the fight is in it, so a weaker sign decides."""
    said = text.said
    if "help" in said:
        return Deed(Kind.HELP, said["help"][0])
    if "grab" in said and not text.any("weapon", "makeshift"):
        return Deed(Kind.GRAPPLE, said["grab"][0], doubts={Doubt.KIND})
    if guards := text.places("defend", "guard"):
        return Deed(Kind.DEFEND, guards[0], doubts={Doubt.KIND})
    if (means := text.places(*MEANS, "body")) and not _only_handles(text, means):
        deed = _attack(text, means[0])
        deed.doubts |= {Doubt.KIND} if text.word(0).known and text.word(0).is_likely("INFN") else set()
        return deed
    return Deed(Kind.OTHER, len(text.words) // 2, doubts={Doubt.KIND})


def hits_a_thing(text: Text, blow: int) -> bool:
    """The verb's object is a door, a rope or a log."""
    if text.any("him", "her", "you", "foe", "body", "armour", "opportunity", "manner"):
        return False
    later = (text.word(at) for at in range(blow + 1, blow + _OBJECT_REACH + 1))
    word = next((one for one in later if not _leads_to_object(one)), EDGE)
    return not word.senses and word.is_likely("NOUN", "inan") and (word.may_be("accs") or word.may_be("datv"))


def _leads_to_object(word: Word) -> bool:
    is_epithet = word.is_likely("ADJF") or word.is_likely("PRTF")
    return is_epithet or word.text in ("по", "в", "на") or not set(MEANS).isdisjoint(word.senses)


def _only_handles(text: Text, means: list[int]) -> bool:
    """An everyday verb with a weapon as its object, as in «вытащить меч», and nowhere for a blow to land."""
    verb = text.word(0)
    if not (verb.known and (verb.is_likely("VERB") or verb.is_likely("INFN"))) or text.any("spell", "body", "from"):
        return False
    return not any(text.words[at].may_be("ablt") for at in means)


def _is_measure(text: Text, at: int) -> bool:
    """«Пять блоков» is a distance, and no block."""
    return text.means(at, "unit") and text.word(at - 1).number is not None


def _is_suffered(text: Text, at: int) -> bool:
    if text.word(at - 1).text in ("от", "после", "под", "from") and not text.words[at].is_likely("VERB"):
        return True
    return text.any("dodge", "duck") and any(
        0 < at - guard <= _OBJECT_REACH and at in text.clause(guard) and not text.within(range(guard, at), "and")
        for guard in text.places("dodge", "duck")
    )


def _is_ranged(text: Text) -> bool:
    """A bow may be dropped for a knife, and a rifle has a bayonet."""
    for at in text.places("weapon"):
        verbs = [verb for verb in text.places("strike", "throw") if verb < at]
        is_in_hand = not verbs or not text.means(verbs[-1], "shoot", "throw")
        if is_in_hand and text.words[at].is_likely("ablt") and not text.means(at, "ranged") and "shoot" not in text:
            return False
    return text.any("shoot", "throw") or ("ranged" in text and not text.any("cut", "blunt"))


def _attack(text: Text, at: int) -> Deed:
    deed, said = Deed(Kind.ATTACK, at), text.said
    if "sand" in said or ("scroll" in said and "quick" in said):
        deed.cost = Cost.EITHER
    if _is_ranged(text):
        deed.marks.add(Mark.RANGED)
    if "push" in said:
        deed.marks.add(Mark.PUSHES)
    if "opportunity" in said:
        deed.marks.add(Mark.OPPORTUNITY)
        deed.cost = Cost.REACTION
    return deed
