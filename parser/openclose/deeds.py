"""What a single clause does, by its own words."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from domain.cast import Ability
from domain.events import Kind
from parser import names
from parser.openclose import figures
from parser.prose.clauses import Clause, Voice, verb_voice
from parser.roster import Person
from parser.text import Text

KINDS = {"attack": Kind.ATTACK, "defence": Kind.DEFEND, "heal": Kind.HEAL, "move": Kind.MOVE}
_EVERYDAY = frozenset({"core", "shoot", "move", "cover", "action", "ammo", "body"})


class Firmness(IntEnum):
    COLOUR = 0  # may well be no action at all
    LIKELY = 1
    PLAIN = 2


@dataclass(slots=True, eq=False)
class Deed:
    kind: Kind
    clause: Clause
    at: int
    firmness: Firmness = Firmness.PLAIN
    ability: Ability | None = None
    unlisted: bool = False
    count: int = 1
    counted: bool = False  # the post gives the count
    slot: int | None = None
    follows: bool = False  # is said to come after another
    noun: bool = False
    reach: str = ""  # "melee", "ranged", or "melee?" where only the verb suggests it
    targets: list[Person] = field(default_factory=list)
    cell: str = ""
    origin: str = ""
    length: int | None = None
    gap: int | None = None
    heading: int = 0  # 1 is away
    amount: int | None = None
    told: bool = False  # in story, not as a declaration
    mechanics: bool = False
    doubted: bool = False
    priced: bool = False  # the post gives its damage, so it is no mere colour
    guessed: bool = False  # from the shape of the clause, as its verb is not known

    @property
    def points(self) -> int:
        if self.ability and self.ability.cost is not None:
            return self.count * (
                self.ability.cost if isinstance(self.ability.cost, int) else self.ability.cost != "free"
            )
        if self.ability and self.ability.kind == "ambush":
            return 0
        return 2 if self.kind is Kind.COVER else self.count

    @property
    def key(self) -> tuple[Kind, str]:
        return self.kind, self.ability.name if self.ability else ""


def deeds_in(clause: Clause, abilities: Sequence[Ability], kit: Collection[str]) -> list[Deed]:
    voice = clause.voice
    if (
        is_supposed(clause)
        or clause.has("future")
        or voice is Voice.OFF
        or (voice is not Voice.FIRST and is_talk(clause))
    ):
        return []
    if used := list(_abilities(clause, abilities)):
        own = {at for deed in used for at in range(deed.at, deed.at + len((deed.key[1]).split()))}
        stepping = all(deed.kind not in (Kind.MOVE, Kind.DEFEND, Kind.EFFECT) for deed in used)
        move = _move(clause) if stepping else None
        found = used + ([move] if move and move.at not in own and not clause.has("use") else [])
    elif clause.refuses() and clause.has("shield", "cover", "hide"):
        return []
    elif any(clause.text.word(at - 1).text not in ("the", "a", "my", "his", "her") for at in clause.places("shield")):
        found = [Deed(Kind.SHIELD, clause, clause.places("shield")[0])]
    elif cover := clause.places("cover", "hide"):
        if voice is Voice.TERSE and clause.has("contested") and not (clause.squares() or clause.has("action")):
            return []
        if voice is Voice.TOLD and clause.has("stopped", "held") and not clause.has("move", "hide"):
            return []
        found = [Deed(Kind.COVER, clause, cover[0], Firmness.PLAIN if clause.has("cover") else Firmness.COLOUR)]
    else:
        found = [deed for deed in (_move(clause), _attack(clause, kit)) if deed]
        shoves = (
            len(found) == 2
            and found[1].reach != "ranged"
            and not found[1].noun
            and clause.squares()
            and found[0].at <= found[1].at
        )
        if len(found) == 2 and (
            found[0].at == found[1].at or found[1].firmness is Firmness.COLOUR or (shoves and not clause.has("move"))
        ):
            del found[1]
        elif len(found) == 2 and found[0].noun and not clause.squares() and voice is not Voice.TERSE:
            del found[0]
    for deed in found:
        deed.told = voice is Voice.TOLD
    return sorted(found, key=lambda deed: deed.at)


def is_supposed(clause: Clause) -> bool:
    """A numbered action is declared even with a proviso: "second action, a shot if I still stand"."""
    proviso = clause.places("if")
    return clause.supposed and not (proviso and proviso[0] > clause.span.start + 2 and figures.slot(clause))


def is_talk(clause: Clause) -> bool:
    """Words about an action, not the action."""
    text = clause.text
    leads = text.means(clause.span.start, "while") and not (clause.voice is Voice.TERSE and figures.count(clause))
    return leads or clause.has("talk", "cooling", "conceded") or clause.denies("talk", "conceded", "use")


def ability_at(clause: Clause, ability: Ability) -> int | None:
    """Where the clause names it: in full, or by one telling word of a longer name."""
    text = clause.text
    parts = [word for word in Text(ability.name, text.vocabulary).words if word.lemmas]

    def fits(at: int, index: int) -> bool:
        word, part = text.word(at), parts[index]
        if word.text.isascii():
            return part.text in word.lemmas
        alike = not (word.known and part.known) and names.stem(word.text) == names.stem(part.text)
        return (alike or not set(word.lemmas).isdisjoint(part.lemmas)) and (verb_voice(word) is None or word.capital)

    for at in clause.span:
        if parts and all(fits(at + index, index) for index in range(len(parts))):
            return at
    for index, part in enumerate(parts if len(parts) > 1 and not clause.has("basic") else ()):
        telling = part.is_likely("NOUN", "nomn") or (part.text.isascii() and (part.capital or index == len(parts) - 1))
        if telling and len(part.text) > 2 and part.text not in ("the", "and") and _EVERYDAY.isdisjoint(part.senses):
            common = part.text.isascii() and not {"weapon", "ranged", "blunt"}.isdisjoint(part.senses)
            if found := [at for at in clause.span if fits(at, index) and (text.words[at].capital or not common)]:
                return found[0]
    return None


def _abilities(clause: Clause, abilities: Sequence[Ability]) -> Iterator[Deed]:
    text, taken = clause.text, set[int]()
    for ability in sorted(abilities, key=lambda ability: -len(ability.name)):
        at = ability_at(clause, ability)
        if at is None or at in taken or clause.has("cooling", "ready") or clause.denies("ready"):
            continue
        if clause.refuses() or text.means(at - 1, "not", "theirs") or text.word(at - 1).text in ("от", "под", "после"):
            continue
        if clause.voice is Voice.TOLD and clause.has("stopped") and not clause.has("use") and at == clause.span.start:
            continue  # «Купол остановил пулю»
        if not text.words[at].capital and ability.kind == "attack" and "strike" in text.denied:
            continue  # it is only brandished
        rounds = [place for place in clause.places("round") if place > at]
        if clause.voice is not Voice.FIRST and any(
            text.word(p - 1).number or text.means(p - 1, "again") for p in rounds
        ):
            if not clause.has("open", "close", "use", "they", "you", "action"):
                continue  # "Volley needs another round"
        taken.update(range(at, at + len(ability.name.split())))
        kind = KINDS.get(ability.kind or "", Kind.EFFECT)
        if ability.kind is None:
            kind = Kind.ATTACK if ability.damage else Kind.HEAL if ability.heal else kind
        named = (text.words[at].capital and at > 0) or clause.voice is not Voice.TOLD or clause.has("use")
        yield Deed(kind, clause, at, Firmness.PLAIN if named else Firmness.LIKELY, ability, noun=True)


def _acting(clause: Clause, sense: str, noun_sense: str) -> tuple[int, bool] | None:
    """The word of this sense that the clause turns on, and whether it is a noun."""
    text, voice = clause.text, clause.voice
    nouns = []
    for at in clause.places(sense):
        word = text.words[at]
        if word.text.isascii():
            before = text.word(at - 1)
            is_noun = noun_sense in word.senses and (
                "verb" not in word.senses or before.number is not None or before.text == "a"
            )
            if text.means(at - 1, "theirs") or text.means(at - 2, "theirs") or before.text in ("the", "his", "her"):
                continue
            if sense == "strike" and _only_comments(clause, at):
                continue
            if not is_noun:
                return at, False
            nouns.append(at)
        elif (
            verb_voice(word)
            or ("shoot" in word.senses and word.is_likely("GRND", "perf"))
            or (word.is_likely("INFN") and clause.has("use"))
        ):
            return at, False
        elif not word.is_likely("INFN") and not word.is_likely("GRND") and not word.may_be("PRTS"):
            if not text.within(range(max(at - 2, clause.span.start), at), "theirs", "origin") or clause.has("both"):
                nouns.append(at)
    does = voice is Voice.FIRST and not clause.has("conceded", "stopped", "harmless", "hand", "pass", "talk", "not")
    nouns_done = [at for at in nouns if does and noun_sense in text.words[at].senses and _is_object(clause, at)]
    performs = nouns_done or clause.has("use", "throw", "open", "close", "again", "both") or figures.slot(clause)
    if nouns and (voice is Voice.TERSE or performs or figures.count(clause) or text.word(nouns[0]).is_likely("ablt")):
        return nouns[0], True
    return None


def _only_comments(clause: Clause, at: int) -> bool:
    """Of an English verb: "go down swinging", "…, hitting his arm", "hoping to hit"."""
    text, before = clause.text, clause.text.word(at - 1).text
    if text.words[at].text.endswith("ing"):
        return before in ("down", "out", "up", "off") or (before == "," and not figures.count(clause))
    return before == "to" and text.word(at - 2).text.endswith("ing") and not clause.has("use")


def _is_object(clause: Clause, at: int) -> bool:
    """«Произвожу выстрел»: whatever the verb, it is the noun that is done."""
    before = clause.text.words[clause.span.start : at]
    return clause.text.words[at].may_be("NOUN", "accs") and not any(one.is_likely("PREP") for one in before[-2:])


def _move(clause: Clause) -> Deed | None:
    text = clause.text
    found = _acting(clause, "move", "stride")
    onto = [at for at, _ in clause.squares() if text.word(at - 1).text in ("на", "to")]
    if (
        not found
        and onto
        and (clause.voice is not Voice.TERSE or clause.words[0].text.isascii())
        and not clause.has("shoot", "throw", "blow", "pass")
    ):
        found = (
            (clause.span.start, False)
            if not (text.means(clause.span.start, "left") or clause.has("having", "not"))
            else None
        )
    if (
        not found
        and onto
        and any(text.means(at - 1, "origin") for at, _ in clause.squares())
        and not clause.has("strike")
    ):
        found = clause.span.start, False
    if not found:
        return None
    stride = any(at != found[0] or found[1] or text.words[at].text.isascii() for at in clause.places("stride"))
    measured = clause.squares() or stride or clause.has("cell", "distance", "action", "contact")
    headed = clause.voice is Voice.FIRST and heading(clause)
    firmness = Firmness.PLAIN if measured else Firmness.LIKELY if headed else Firmness.COLOUR
    return Deed(Kind.MOVE, clause, found[0], firmness, noun=found[1])


def heading(clause: Clause) -> int:
    """1 is away from the enemy, -1 towards them, 0 unknown."""
    senses = {sense for word in clause.words for sense in word.senses}
    at_them = any(clause.text.means(at + 1, "they", "you") for at in clause.places("to"))
    return -1 if "toward" in senses else 1 if "away" in senses else -1 if at_them else 0


def _attack(clause: Clause, kit: Collection[str]) -> Deed | None:
    text, voice = clause.text, clause.voice
    armed = clause.has("weapon", "ranged", "blunt", "melee")
    if _names_default_attack(clause):
        at, noun, firmness = clause.span.start, True, Firmness.PLAIN
    elif found := _acting(clause, "strike", "blow"):
        at, noun = found
        senses = text.words[at].senses
        if (
            voice is Voice.TOLD
            and any(text.means(p, "ammo", "blow") for p in range(clause.span.start, at))
            and not noun
        ):
            return None
        if clause.has("stopped") and (noun or text.means(at + 1, "stopped")):
            return None
        deals = figures.count(clause) or clause.has("use", "throw") or text.words[at].is_likely("ablt")
        if "windup" in senses or (noun and voice is Voice.TOLD and not deals) or _is_aside(clause, at):
            firmness = Firmness.COLOUR
        elif text.means(at, "shoot", "core") or figures.count(clause):
            firmness = Firmness.PLAIN
        else:
            own = voice is Voice.FIRST and not noun
            firmness = Firmness.LIKELY if own or armed or clause.has("body", "they", "you") else Firmness.COLOUR
    elif (throws := clause.places("throw")) and verb_or_english(clause, throws[0]) and (armed or clause.has("ammo")):
        at, noun, firmness = throws[0], False, Firmness.PLAIN if clause.has("ammo") else Firmness.LIKELY
        if firmness is Firmness.LIKELY and clause.has("ranged") and not clause.has("they", "you"):
            firmness = Firmness.COLOUR  # a gun is laid down more often than thrown
    elif tools := clause.places("weapon", "ranged", "blunt", "melee") or _carried(clause, kit):
        goes_on = clause.joined and text.word(tools[0] + 1).text in ("at", "into", "to")  # "then the dagger at his leg"
        performs = goes_on or (voice is Voice.FIRST and (clause.has("use", "again", "both") or figures.slot(clause)))
        if (
            any("hand" in word.senses for word in clause.words)
            or clause.has("not", "theirs", "stopped", "having")
            or not (voice is Voice.TERSE or performs)
        ):
            return None
        if _is_aside(clause, tools[0]) or clause.words[0].is_likely("GRND"):
            return None
        aimed = clause.has("they", "you", "body", "both") or clause.joined or figures.count(clause) or performs
        at, noun, firmness = tools[0], True, Firmness.LIKELY if aimed or clause.has("ammo") else Firmness.COLOUR
    else:
        return None
    return Deed(Kind.ATTACK, clause, at, firmness, noun=noun, reach=_reach(clause, at))


def _is_aside(clause: Clause, at: int) -> bool:
    """Aimed at nobody, the word may tell of the past, of a thing, or of what is left to shoot with."""
    word, after = clause.text.words[at], clause.text.word(at + 1)
    aimed = clause.text.within(range(clause.span.start + 1, clause.span.stop), "they", "you", "body", "vital", "foe")
    if aimed or figures.count(clause) or clause.has("again") or clause.joined:
        return False
    if "ammo" in word.senses:
        return after.may_be("ADJF") or after.may_be("ADJS")
    at_a_thing = after.text in ("the", "a") and "shoot" not in word.senses
    return at_a_thing or (clause.voice is Voice.TOLD and word.is_likely("past", "impf"))


def _names_default_attack(clause: Clause) -> bool:
    """«Базовая дальняя», «две обычные»: the word "attack" is left out."""
    kinds = [at for at in clause.places("basic", "ranged", "melee") if clause.text.words[at].is_likely("ADJF")]
    feminine = any(
        clause.text.words[at].text.endswith(("ая", "яя", "ую", "юю", "ые", "ие", "ых", "их")) for at in kinds
    )
    if not feminine or clause.voice is not Voice.TERSE or clause.aside or clause.has("blow", "not"):
        return False
    after = clause.text.word(kinds[-1] + 1)
    leads = all(at in kinds or clause.text.words[at].number for at in range(clause.span.start, kinds[-1]))
    return leads and (kinds[-1] == clause.span[-1] or after.is_likely("PREP"))


def verb_or_english(clause: Clause, at: int) -> bool:
    word = clause.text.words[at]
    return word.text.isascii() or verb_voice(word) is not None


def _carried(clause: Clause, kit: Collection[str]) -> list[int]:
    """A thing from the character's own sheet, named with no verb, is likely what they attack with."""
    words = clause.text.words
    return [at for at in clause.span if not words[at].senses and any(lemma in kit for lemma in words[at].lemmas)]


def _reach(clause: Clause, at: int) -> str:
    text = clause.text
    in_hand = [place for place in clause.places("blunt", "melee") if not text.means(place - 1, "onto", "each")]
    if (
        clause.has("shoot")
        or (clause.has("throw") and not text.means(at, "blow", "cut", "core"))
        or any(word.text == "thrown" for word in clause.words)
        or (clause.has("spell") and not in_hand)
        or (clause.has("ranged") and not in_hand)
    ):
        return "ranged"
    if (text.means(at, "weapon") or text.words[at].text.endswith("ing")) and text.within(
        range(clause.span.start, at), "throw"
    ):
        return "ranged"  # "throw a second knife"
    if in_hand or clause.has("weapon", "cut"):
        if clause.has("core", "cut", "blow") or text.words[at].may_be("ablt"):
            return "melee"
        return "melee?" if text.means(at, "strike") else ""  # a weapon with no verb may be thrown
    return "" if text.means(at, "any-reach") or not text.means(at, "strike") else "melee?"
