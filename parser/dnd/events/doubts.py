"""What is only assumed of an act. An accusation rests on what the log shows, never on a word that we lack."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.dnd.acts.act import Act
from parser.dnd.lines.says import Stretch
from parser.dnd.story import Story
from parser.roster import ordinal_at
from parser.vocabulary import Word

_BLOW_WORDS = ("strike", "to-hit", "weapon", "light", "heavy-weapon", "attack-spell", "unarmed", "shoot", "throw")
_NAMES_OF = {
    Cost.BONUS: ("bonus", "bonus-deed", "bonus-weapon", "offhand"),
    Cost.REACTION: ("reaction", "reaction-deed", "shield-spell", "opportunity"),
}
_ANOTHER = {"again", "more", "ordinal-2"}
_PLAIN_ACTIONS = {*_ANOTHER, "main", "to-hit", "strike", "dash", "disengage", "evade", "assist", "ready", "magic"}
_MOST_ACTS_A_POST = 12
_LONGEST_PARTICLE = 4  # letters: English has no tags to tell "with" or "that" from a name


def assumed(story: Story, act: Act) -> set[Doubt]:
    doubts = set()
    if act.kind is Kind.ATTACK and not _is_shown_to_be_an_attack(act):
        doubts.add(Doubt.KIND)
    following = story.acts[act.id : act.id + 1]
    if _may_be_told_twice(story, act) or any(_may_be_one_attack(act, one) for one in following):
        doubts.add(Doubt.COST)
    if act.cost is Cost.MAIN and _may_cost_less(story, act):
        doubts.add(Doubt.COST)
    return doubts


def _is_shown_to_be_an_attack(act: Act) -> bool:
    if act.awaits_roll:
        return False
    is_named = any(sense in _BLOW_WORDS or sense.startswith(("range", "type-")) for sense in act.senses)
    return is_named or bool(act.damage) or act.called is not None


def _may_be_told_twice(story: Story, act: Act) -> bool:
    """One post may announce a deed, name it and roll for it. Two deeds at one cost must each stand on their own."""
    twins = [
        one
        for one in story.acts[max(0, act.id - _MOST_ACTS_A_POST) : act.id - 1]
        if one.actor is act.actor and one.cost is act.cost and one.say.post is act.say.post
    ]
    if not twins or act.cost is Cost.FREE or act.senses & _ANOTHER:
        return False
    is_vague = act.is_only_a_label or twins[-1].is_only_a_label
    labels = sum(len(say.text.places(*_NAMES_OF.get(act.cost, ()))) for say in {act.say, twins[-1].say})
    is_vague |= act.cost in _NAMES_OF and labels < 2 and act.say is twins[-1].say
    is_rolled_twice = bool(act.d20s and twins[-1].d20s) and act.cost is not Cost.BONUS
    is_echo = act.cost is not Cost.MAIN and not act.labelled and act.kind is twins[-1].kind
    return is_vague or (is_echo and not is_rolled_twice)


def _may_cost_less(story: Story, act: Act) -> bool:
    earlier = [one for one in act.after if one.cost is Cost.MAIN]
    if act.labelled:
        is_vague = act.is_only_a_label and not act.senses & _ANOTHER
        return is_vague or _label_is_qualified(act)
    if not earlier:
        return act.kind in (Kind.HEAL, Kind.OTHER) and Mark.SPELL not in act.marks
    first = earlier[-1]
    if first.awaits_roll or (first.kind in (Kind.OTHER, Kind.ATTACK) and not first.d20s and not first.damage):
        return True  # this may be the roll that it waits for
    if act.kind is not Kind.ATTACK or not act.words:
        return act.kind in (Kind.HEAL, Kind.OTHER, Kind.HELP)  # many features make a bonus action of these
    if _counts_itself(act.words):
        return False
    return (
        _may_be_one_attack(first, act)
        or act.words.has("ordinal-2")
        or bool(unknown_words(story, act.words) - unknown_words(story, first.words))
    )


def _may_be_one_attack(first: Act, second: Act) -> bool:
    """Two d20s in a row, with no outcome between them, may be advantage or disadvantage."""
    is_next = first.say.post is second.say.post and first.actor is second.actor and first.cost is second.cost
    is_open = bool(first.d20s) and not first.damage and first.called is None
    return is_next and is_open and second.words is not None and not _counts_itself(second.words)


def _label_is_qualified(act: Act) -> bool:
    """An action of some kind that we do not know, as a cunning or a bonus one would be."""
    text = act.say.text
    before = [text.word(at - 1) for at in text.places("main") if not ordinal_at(text, at - 1)]
    return any(
        _is_content(word) if word.text.isascii() else word.may_be("ADJF") and not word.may_be("Apro")
        for word in before
        if _PLAIN_ACTIONS.isdisjoint(word.senses)
    )


def _counts_itself(words: Stretch) -> bool:
    """It calls itself a second attack."""
    text = words.say.text
    return any(
        at in words.span and text.means(at + 1, "to-hit", "strike", "shoot")
        for at in text.places("ordinal-2", "ordinal-3", "again", "more")
    )


def unknown_words(story: Story, words: Stretch | None) -> set[str]:
    """The words of a roll's label that could name a feature or a weapon."""
    if not words:
        return set()
    text = words.say.text
    named = story.name_places(words.say)
    return {
        word.lemmas[0]
        for at in words.span
        if at not in named and not (word := text.words[at]).senses and _is_content(word)
    }


def _is_content(word: Word) -> bool:
    if word.text.isascii():
        return bool(word.lemmas) and len(word.text) > _LONGEST_PARTICLE
    return bool(word.lemmas) and (not word.known or word.is_likely("NOUN") or word.may_be("ADJF", "Qual"))
