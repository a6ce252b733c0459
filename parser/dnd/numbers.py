"""A sentence's rolls, calls and numbers, in the order written."""

from domain.events import Doubt, Kind, RollCited, RollMade, Unread
from domain.posts import Roll
from parser.dnd.acts.act import Act
from parser.dnd.acts.declaring import senses_in
from parser.dnd.acts.deeds import ARMED
from parser.dnd.cast.sheets import CLASSES, damage_types
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.rolls import damage
from parser.dnd.rolls.d20 import read_d20
from parser.dnd.rolls.healing import read_stated_healing
from parser.dnd.story import Story
from parser.dnd.table import amounts, calls
from parser.dnd.table.totals import read_temp, read_total
from parser.figures import Figure
from parser.roster import Person
from parser.text import Text

_GREATEST_TOTAL = 35
_ROLLED_UNSEEN = ("death-save", "healing", "medicine", "contest")
_D20_LABELS = {*ARMED, "save", "death-save", "initiative", "skill", "contest", "medicine"}
_RETELLS = {"damage", "cite", "at", "me", "mine"}
_DETERMINERS = ("a", "the", "that", "his", "her", "my", "your", "each", "every")
_VERDICTS = ("that's", "that", "it's", "which", "the", "first", "second", "both")
# Any other English word after "hit" or "miss" makes it prose.
_AFTER_A_CALL = ("for", "once", "twice", "and", "but", "so", "too", "by", "with", "against", "on", "though", "anyway")


def read_numbers(story: Story, say: Say, sentence: range, totals: dict[int, Figure], used: set[int]) -> int:
    """Returns where the words after the sentence's last roll begin."""
    text, start = say.text, sentence.start
    verdicts = {*text.places("hit-call", "miss-call", "critical"), *text.denied.get("hit-call", ())}
    for at in sentence:
        marker, word = say.markers.get(at), text.words[at]
        if not marker and word.number is None and at not in totals and at not in verdicts:
            continue
        is_labelled = text.word(at - 1).text == ":" and text.within(range(at - 3, at), *_ROLLED_UNSEEN)
        if word.text.isdecimal() and is_labelled and at not in totals:
            # Some rollers leave only a label and a total.
            marker = Marker("roll", word.number or 0, Roll(expression="", total=word.number), say.post)
            say.mark(at, marker)
        if marker and marker.roll:
            window = Stretch(say, sentence if say.is_command else range(start, at))
            _read_roll(story, window, marker, Stretch(say, range(at + 1, min(at + 3, text.clause(at).stop))))
            start = at + 1
        elif marker and marker.kind == "temp" and at - 1 not in say.markers:
            read_temp(story, say, at, marker.value)
        elif word.text.isdecimal() and text.means(at - 1, "in-all") and amounts.sums_up(story, say, at):
            continue
        elif at in totals:
            read_total(story, say, totals[at])
            used |= {at + 2}
        elif word.text.lstrip("+-−–—").isdecimal() and at not in used and story.fighters and not text.asks(at):
            _read_number(story, say, at, word.number or 0)
        elif not text.asks(at) and (call := _call_at(say, at)) is not None:
            calls.read_call(story, say, at, hit=call)
        elif text.means(at, "critical"):
            calls.read_critical(story, say, at)
    return start


def _call_at(say: Say, at: int) -> bool | None:
    text = say.text
    word, following = text.words[at], text.word(at + 1)
    labels_a_roll = at + 1 + (following.text == ":") in say.markers
    if labels_a_roll or text.word(at - 1).text in ("to", "на", "к", "при"):
        return None
    if at in text.denied.get("hit-call", ()) and text.means(at - 1, "not"):
        return False
    if not text.means(at, "hit-call", "miss-call") or text.means(at - 1, "was") or word.text.endswith("ing"):
        return None
    goes_on = following.text.isascii() and following.lemmas and not following.capital
    if (goes_on and following.text not in _AFTER_A_CALL) or (word.text == "мимо" and not following.pause):
        return None
    return None if _is_noun_in_prose(text, at) else text.means(at, "hit-call")


def _is_noun_in_prose(text: Text, at: int) -> bool:
    """As in "just short of a hit"."""
    start, before = text.clause(at).start, text.word(at - 1)
    has_article = before.text in _DETERMINERS or (text.word(at - 2).text in _DETERMINERS and bool(before.lemmas))
    is_verdict = at - start <= 2 or text.word(start).text in _VERDICTS
    return text.words[at].text in ("hit", "miss") and has_article and not is_verdict


def _read_roll(story: Story, window: Stretch, marker: Marker, after: Stretch) -> None:
    say, roll, senses = window.say, marker.roll, senses_in(window)
    assert roll
    actor: Person | None = say.person
    is_bare_total = not roll.expression and (roll.verified or not _uses_formulas(story, say.person))
    if marker.is_d20 or (is_bare_total and senses & _D20_LABELS and not senses & {"damage", "cite"}):
        actor = read_d20(story, window, marker)
    elif not roll.expression and "damage" not in senses and "healing" not in senses:
        _read_cited(story, say, marker.value)
        return
    elif not roll.expression and not roll.verified and senses <= _RETELLS and _has_just_rolled_damage(story, say):
        _read_cited_damage(story, window, marker.value)
        return
    elif marker.expression is None or marker.expression.terms[0].sides < 100:
        actor = damage.read_dice(story, window, marker, after)
    story.lead = [] if marker.is_d20 or not any(one.awaits_roll for one in story.recent(1)) else story.lead
    source = story.source(say, None if say.by_gm else actor)
    if marker.post and marker.post is not say.post:
        source |= {"post": marker.post.id, "quote": marker.post.text, "asked_in": say.post.id}
    story.tell(RollMade(**source, roll=roll))
    if marker.is_d20 and not actor and say.by_gm and story.acts:
        story.tell(Unread(**story.source(say)))


def _uses_formulas(story: Story, person: Person | None) -> bool:
    return any(act.d20s and act.d20s[0].expression for act in story.acts_of(person))


def _read_cited(story: Story, say: Say, value: int) -> None:
    last = next((act for act in reversed(story.recent(1)) if act.actor is say.person and act.d20s), None)
    if last and _is_misquoted(last, value) and last.say.post is not say.post:
        story.tell(RollCited(**story.source(say), total=value))
        last.total, last.totals = value, []
    elif not amounts.is_retold(story, value, []):
        story.cloud(say, story.present, value)


def _has_just_rolled_damage(story: Story, say: Say) -> bool:
    last = story.acts[-1] if story.acts else None
    if not last or last.actor is not say.person or not last.damage or last.kind is not Kind.ATTACK:
        return False
    rolled_in, marker = last.damage[-1]
    return rolled_in.post is not say.post and bool(marker.expression) and story.place - last.place <= 3


def _read_cited_damage(story: Story, window: Stretch, value: int) -> None:
    """Their own damage, told again. Another figure may hold a bonus that the dice lacked."""
    say, act = window.say, story.acts[-1]
    if value not in {act.amount, *(face for _, one in act.damage if one.roll for face in one.roll.faces)}:
        story.tell(RollCited(**story.source(say), total=value, doubts=(Doubt.AMOUNT,)))
        story.cloud(say, act.targets, value)


def _is_misquoted(act: Act, value: int) -> bool:
    shown = {act.total, act.natural, act.target_ac, *act.totals, *(one.value for one in act.d20s)}
    return not act.damage and act.total is not None and value not in shown


def _read_number(story: Story, say: Say, at: int, value: int) -> None:
    text, after = say.text, range(at + 1, at + 3)
    if _counts_something_else(say, at):
        return
    has_dice = bool(say.marked("roll"))
    is_diceless = any(act.kind is Kind.HEAL and act.awaits_roll and act.say is say for act in story.recent(0))
    is_diceless |= bool(say.person) and text.within(range(text.clause(at).start, at), "diceless")
    if text.means(at - 1, "keep") and story.acts and value in story.acts[-1].totals:
        story.acts[-1].total, story.acts[-1].natural = value, None
    elif is_diceless and not has_dice:
        read_stated_healing(story, say, at, value)
    elif text.within(range(at - 4, at), "healing", "gain") or text.words[at].sign > 0:
        if not amounts.is_retold(story, value, []):
            read_stated_healing(story, say, at, value)
    elif _is_damage(text, at) and (story.acts or (say.by_gm and story.voice and not say.marked("ac"))):
        amounts.read_amount(story, say, at, value, plain=True)
    elif say.by_gm and not has_dice and _is_attack_total(story, text, at, value):
        amounts.read_unrolled_attack(story, say, at, value)
    elif text.within(after, "hit-call", "miss-call", "to-hit"):
        if say.person and not has_dice and not text.within(text.sentence(at), "if", "you", "boost", "miss-call"):
            _read_cited(story, say, value)
    elif story.acts and value:
        amounts.read_amount(story, say, at, value, plain=False)


def _counts_something_else(say: Say, at: int) -> bool:
    """A modifier, a level, a resource, a choice, or the working of temporary HP."""
    text, near = say.text, range(at - 2, at + 2)
    return (
        (text.words[at].sign > 0 and not text.within(near, "hp", "damage"))
        or text.within(near, "level", "round", "natural", "resource", "minutes", *CLASSES)
        or text.word(at - 1).text == "/"
        or text.word(at + 1).text in ("/", "or", "или")
        or (bool(say.marked("temp", text.sentence(at))) and not text.within(near, "damage", "takes"))
    )


def _is_damage(text: Text, at: int) -> bool:
    before = text.word(at - 1).text
    return (
        text.within(range(at - 1 - (before == ":"), at + 2), "damage")
        or bool(damage_types(text, range(at + 1, at + 2)))
        or text.means(at - 1 - text.means(at - 1, "everyone"), "takes")
        or (text.words[at].sign < 0 and not text.means(at - 1, "save"))
        or (before == "на" and text.within(range(at - 3, at), "strike", "weapon", "hit-call"))
    )


def _is_attack_total(story: Story, text: Text, at: int, value: int) -> bool:
    """It is called or labelled as a creature's attack, and is not a rolled total told again."""
    is_called = text.within(range(at + 1, at + 3), "hit-call", "miss-call")
    is_labelled = text.word(at - 1).text == ":" and text.within(text.sentence(at), *ARMED)
    told = [act for act in story.recent(2) if act.total == value]
    is_retold = any(not act.actor.creature or (is_called and _awaits_call(act)) for act in told)
    return bool(story.voice) and (is_called or is_labelled) and value <= _GREATEST_TOTAL and not is_retold


def _awaits_call(act: Act) -> bool:
    return act.called is None and not act.damage and any(one.roll for one in act.d20s)
