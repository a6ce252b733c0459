"""Deeds that are declared in words: labelled actions, the standard actions, features and reactions."""

from itertools import pairwise

from domain.events import Condition, ConditionStated, Cost, Doubt, Kind, Mark
from parser.dnd.acts.act import Act
from parser.dnd.acts.aiming import aim
from parser.dnd.acts.declaring import LABELS, declare, label_of, senses_in
from parser.dnd.acts.moves import read_moves
from parser.dnd.lines.says import Say, Stretch
from parser.dnd.story import Story
from parser.roster import Person

STANDARD = {"dash": Kind.DASH, "disengage": Kind.DISENGAGE, "evade": Kind.DEFEND, "assist": Kind.HELP}
WEAPONS = ("weapon", "light", "heavy-weapon")
ARMED = (*WEAPONS, "strike", "attack-spell", "unarmed", "offhand", "to-hit", "opportunity", "bonus-weapon")
_KINDS = {
    Kind.EFFECT: ("halves", "negates", "unerring"),
    Kind.HEAL: ("healing",),
    Kind.FIRST_AID: ("medicine", "kit"),
    Kind.ATTACK: ARMED,
}
_FILLERS = {*LABELS, "me", "and", "at", "from", "each", "modal", "him", "her"}
_SIGNS_OF_A_DEED = {*LABELS, *STANDARD, "bonus-deed", "reaction-deed", "shield-spell"}
_SHIELD_BONUS = 5


def read_deeds(story: Story, say: Say, sentence: range, actor: Person) -> None:
    text = say.text
    if text.within(sentence, "rage") and not (say.by_gm and actor.creature):
        _note_rage(story, Stretch(say, sentence), actor)
    readying = next(
        (at for at in text.places("ready") if at in sentence and "readied" not in text.words[at].senses), None
    )
    if readying is not None and not say.marked("roll", sentence):
        story.states[actor].has_readied = True
        declare(story, say, actor, Kind.READY, Cost.MAIN, {"main"})
        sentence = range(sentence.start, readying)
    elif text.within(sentence, "if"):
        return  # one of several things that they may do
    else:
        for part in _parts(say, sentence):
            _deed(story, Stretch(say, part), actor)
    read_moves(story, say, sentence, actor)


def _note_rage(story: Story, stretch: Stretch, actor: Person) -> None:
    """Anyone may be in a rage. The feature is sure where a barbarian spends a bonus action on it."""
    state = story.states[actor]
    if not state.raging:
        state.raging = True
        is_sure = "class-barbarian" in state.build.classes and stretch.has("bonus") and not stretch.has("if", "intends")
        source, doubts = story.source(stretch.say, actor), () if is_sure else (Doubt.KIND,)
        story.tell(ConditionStated(**source, subject=actor.name, condition=Condition.RAGING, doubts=doubts))


def _parts(say: Say, sentence: range) -> list[range]:
    """The sentence, cut before each label after the first. What stands by a roll is read with that roll."""
    text, labels = say.text, say.places(sentence, *LABELS)
    if say.is_command or (sentence and text.asks(sentence.start)):
        return []
    cuts = sorted(
        {
            text.clause(at).start if text.clause(at).start > before else at
            for before, at in pairwise(labels)
            if text.word(at - 1).text != "("
        }
    )
    parts = [range(start, stop) for start, stop in zip([sentence.start, *cuts], [*cuts, sentence.stop], strict=True)]
    return [part for part in parts if not say.marked("roll", part) or text.within(part, *STANDARD, "rage")]


def _deed(story: Story, stretch: Stretch, actor: Person) -> None:
    say, text = stretch.say, stretch.say.text
    senses = senses_in(stretch)
    if senses.isdisjoint(_SIGNS_OF_A_DEED):
        return
    cost = label_of(senses)
    if "was" in senses or (senses & {"left", "my-turn"} and not senses & {*STANDARD, "bonus-deed"}):
        return
    named = _standard_deeds(stretch, cost)
    rolled = bool(say.marked("roll", stretch.span))
    is_feature = any(
        text.words[at].capital or cost for at in text.places("bonus-deed", "reaction-deed") if at in stretch.span
    )
    if "rage" in senses and any("rage" in act.senses for act in story.acts_of(actor)):
        is_feature = False  # it goes on, and is only spoken of
    if named:
        is_own_check = bool(cost) and named == [Kind.HELP] and "skill" in senses and senses.isdisjoint(ARMED)
        is_shaky = rolled and "cunning" not in senses and not is_own_check  # the label may be the roll's
        act = _once(story, say, actor, named[0], cost if cost and not is_shaky else Cost.MAIN, senses)
        if act and is_shaky:
            act.doubts.add(Doubt.COST)
    elif rolled or say.by_gm:
        return
    elif cost is Cost.REACTION or (is_feature and "reaction-deed" in senses) or _casts_shield(story, stretch, actor):
        if not senses & {"readied", "opportunity", "intends", "you"}:
            _reaction(story, say, actor, senses)
    elif (cost and cost is not Cost.FREE and _names_a_deed(stretch, senses)) or (is_feature and "bonus-deed" in senses):
        kind = next((kind for kind, signs in _KINDS.items() if not senses.isdisjoint(signs)), Kind.OTHER)
        if act := _once(story, say, actor, kind, cost or Cost.BONUS, senses):
            act.awaits_roll = "kit" not in senses and "rage" not in senses
            act.marks |= {Mark.BY_ABILITY} if "kit" in senses else set()
            if kind in (Kind.ATTACK, Kind.EFFECT):
                aim(story, act, stretch)
            act.against = next((marker.value for _, marker in say.marked("dc", stretch.span)), None)


def _standard_deeds(stretch: Stretch, cost: Cost | None) -> list[Kind]:
    """Dash, Dodge and the like: labelled or capitalised, and neither declined nor given as a reason."""
    text, named = stretch.say.text, []
    for sense, kind in STANDARD.items():
        for at in stretch.say.places(stretch.span, sense):
            is_title = text.words[at].capital and (at > stretch.span.start or len(text.clause(at)) <= 2)
            before = at - 1 - (text.word(at - 1).text == "the")
            is_declined = text.means(at + 1, "not", "refuse") and text.word(at + 1).text not in ("без", "without")
            is_title &= not (text.word(at - 1).capital and not text.word(at - 1).senses)  # the end of a longer name
            if (cost or is_title) and not is_declined and not text.means(before, "because"):
                named.append(kind)
    return named


def _casts_shield(story: Story, stretch: Stretch, actor: Person) -> bool:
    """The word also names a piece of armour. It is the spell when it is cast, or cried out, in answer to an attack."""
    text = stretch.say.text
    return any(actor in act.targets and act.d20s for act in story.recent(1)) and any(
        len(text.sentence(at)) <= 2 or text.means(at - 1, "magic")
        for at in stretch.say.places(stretch.span, "shield-spell")
    )


def _names_a_deed(stretch: Stretch, senses: set[str]) -> bool:
    """A label that looks back at a deed, or declines to spend one, names none."""
    text = stretch.say.text
    at = stretch.say.places(stretch.span, *LABELS)[0]
    is_blank = text.word(at + 2).text in ("нет", "none", "—", "-") and text.word(at + 3).pause
    if is_blank or text.means(at + 1, "not", "refuse", "intends", "left") or text.means(at - 1, "me", "mine"):
        return False
    return (
        at - stretch.span.start <= 2
        or ":" in (text.word(at + 1).text, text.word(at + 2).text)
        or text.word(at - 1).pause
        or bool(senses & {"magic", "healing", "bonus-deed", *ARMED})
    )


def _once(story: Story, say: Say, actor: Person, kind: Kind, cost: Cost, senses: set[str]) -> Act | None:
    """The same deed may be told in prose and again in the mechanics."""
    for act in () if senses & {"again", "more"} else story.states[actor].turn or ():
        if act.is_only_a_label and act.cost is cost and act.say is say:
            act.kind, act.senses, act.awaits_roll = kind, act.senses | senses, False
            return act
        is_alike = act.kind is kind and (kind is not Kind.HEAL or ("self" in senses) == ("self" in act.senses))
        is_alike &= kind is not Kind.OTHER or ("bonus-deed" in senses and senses - _FILLERS <= act.senses)
        if is_alike and (act.cost is cost or not (act.labelled or (kind is Kind.ATTACK and act.d20s))):
            act.cost = cost
            return None
    return declare(story, say, actor, kind, cost, senses)


def _reaction(story: Story, say: Say, actor: Person, senses: set[str]) -> None:
    if any(act.actor is actor and act.cost is Cost.REACTION and not act.d20s for act in story.recent(0)):
        return
    kind = Kind.ATTACK if senses & {*ARMED} and "shield-spell" not in senses else Kind.OTHER
    act = declare(story, say, actor, kind, Cost.REACTION, senses)
    act.awaits_roll = "shield-spell" not in senses and "lessens" not in senses
    against = [one for one in story.recent(2) if actor in one.targets]
    if "shield-spell" in senses:
        story.states[actor].shielded = True
        for one in against:
            one.cover, one.called, one.call_say = one.cover + _SHIELD_BONUS, None, None
            one.doubts |= {Doubt.OUTCOME} if len(against) > 1 else set()
    else:
        for blow in (blow for one in against for blow in one.blows if blow.target is actor):
            blow.unsure = True
            if "lessens" in senses and blow.final_say and blow.final_say.by_gm:
                blow.final = None
