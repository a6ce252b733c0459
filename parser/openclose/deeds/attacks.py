"""A default attack in a clause: by its verb, by what is thrown, or by a weapon's name alone."""

from collections.abc import Collection

from domain.events import Kind
from parser.openclose import figures
from parser.openclose.deeds.deed import Deed, Firmness, Reach
from parser.openclose.deeds.wording import Act, act_in
from parser.prose.clauses import Clause, Voice, verb_voice

WEAPONS = ("weapon", "ranged", "blunt", "melee")
_FEMININE_OR_PLURAL = ("ая", "яя", "ую", "юю", "ые", "ие", "ых", "их")


def attack_in(clause: Clause, kit: Collection[str]) -> Deed | None:
    """`kit` holds the nouns of the writer's sheet: one of them with no verb is likely a weapon."""
    words = clause.text.words
    if _is_named_by_its_kind(clause):
        return _attack(clause, Act(clause.span.start, True), Firmness.PLAIN)
    if act := act_in(clause, "strike", "blow"):
        return None if _is_the_enemys(clause, act) else _attack(clause, act, _firmness(clause, act))
    throws = clause.places("throw")
    if throws and (words[throws[0]].text.isascii() or verb_voice(words[throws[0]])) and clause.has("ammo", *WEAPONS):
        return _attack(clause, Act(throws[0], False), _firmness_of_a_throw(clause))
    carried = (at for at in clause.span if not words[at].senses and any(one in kit for one in words[at].lemmas))
    weapons = clause.places(*WEAPONS) or list(carried)
    return _by_weapon(clause, weapons[0]) if weapons else None


def _attack(clause: Clause, act: Act, firmness: Firmness) -> Deed:
    return Deed(Kind.ATTACK, clause, act.at, firmness, noun=act.noun, reach=_reach(clause, act.at))


def _is_named_by_its_kind(clause: Clause) -> bool:
    """An adjective such as «дальняя» stands alone, with «атака» left out."""
    words = clause.text.words
    kinds = [at for at in clause.places("basic", "ranged", "melee") if words[at].is_likely("ADJF")]
    if not any(words[at].text.endswith(_FEMININE_OR_PLURAL) for at in kinds):
        return False
    if clause.voice is not Voice.TERSE or clause.aside or clause.has("blow", "not"):
        return False
    leads = all(at in kinds or words[at].number for at in range(clause.span.start, kinds[-1]))
    return leads and (kinds[-1] == clause.span[-1] or clause.text.word(kinds[-1] + 1).is_likely("PREP"))


def _is_the_enemys(clause: Clause, act: Act) -> bool:
    """The clause tells what a blow did: it struck, or it was stopped."""
    text = clause.text
    if clause.voice is Voice.TOLD and not act.noun and text.within(range(clause.span.start, act.at), "ammo", "blow"):
        return True
    return clause.has("stopped") and (act.noun or text.means(act.at + 1, "stopped"))


def _firmness(clause: Clause, act: Act) -> Firmness:
    word, count = clause.text.words[act.at], figures.count(clause)
    dealt = count or clause.has("use", "throw") or word.is_likely("ablt")
    if (
        "windup" in word.senses
        or (act.noun and clause.voice is Voice.TOLD and not dealt)
        or _is_aimless(clause, act.at)
    ):
        return Firmness.COLOUR
    if count or clause.text.means(act.at, "shoot", "core"):
        return Firmness.PLAIN
    own = clause.voice is Voice.FIRST and not act.noun
    return Firmness.LIKELY if own or clause.has("body", "they", "you", *WEAPONS) else Firmness.COLOUR


def _firmness_of_a_throw(clause: Clause) -> Firmness:
    if clause.has("ammo"):
        return Firmness.PLAIN
    laid_down = clause.has("ranged") and not clause.has("they", "you")  # nobody throws a gun
    return Firmness.COLOUR if laid_down else Firmness.LIKELY


def _by_weapon(clause: Clause, at: int) -> Deed | None:
    goes_on = clause.joined and clause.text.word(at + 1).text in ("at", "into", "to")
    used = goes_on or (clause.voice is Voice.FIRST and (clause.has("use", "again", "both") or figures.slot(clause)))
    handled = any("hand" in word.senses for word in clause.words) or clause.words[0].is_likely("GRND")
    if handled or clause.has("not", "theirs", "stopped", "having") or _is_aimless(clause, at):
        return None
    if clause.voice is not Voice.TERSE and not used:
        return None
    aimed = used or clause.joined or clause.has("they", "you", "body", "both", "ammo") or figures.count(clause)
    return _attack(clause, Act(at, True), Firmness.LIKELY if aimed else Firmness.COLOUR)


def _is_aimless(clause: Clause, at: int) -> bool:
    """Aimed at nobody, the word may tell of the past, of a thing, or of what is left to shoot with."""
    word, after = clause.text.words[at], clause.text.word(at + 1)
    aimed = clause.text.within(clause.span[1:], "they", "you", "body", "vital", "foe")
    if aimed or figures.count(clause) or clause.has("again") or clause.joined:
        return False
    if "ammo" in word.senses:
        return after.may_be("ADJF") or after.may_be("ADJS")
    at_a_thing = after.text in ("the", "a") and "shoot" not in word.senses
    return at_a_thing or (clause.voice is Voice.TOLD and word.is_likely("past", "impf"))


def _reach(clause: Clause, at: int) -> Reach:
    text = clause.text
    held = (place for place in clause.places("blunt", "melee") if not text.means(place, "missile"))
    in_hand = any(not text.means(place - 1, "onto", "each") for place in held)
    if clause.has("shoot") or _is_thrown(clause, at) or (clause.has("spell", "ranged") and not in_hand):
        return Reach.RANGED
    armed = in_hand or clause.has("weapon", "cut")
    if armed and (clause.has("core", "cut", "blow") or text.words[at].may_be("ablt")):
        return Reach.MELEE
    strikes = text.means(at, "strike") and (armed or not text.means(at, "any-reach"))
    return Reach.LIKELY_MELEE if strikes else Reach.UNSAID  # a weapon with no verb may be thrown


def _is_thrown(clause: Clause, at: int) -> bool:
    text = clause.text
    if any(word.text == "thrown" for word in clause.words):
        return True
    if not text.means(at, "blow", "cut", "core"):
        return clause.has("throw")
    names_a_thing = text.means(at, "weapon") or text.words[at].text.endswith("ing")
    return names_a_thing and text.within(range(clause.span.start, at), "throw")
