"""A sentence's rolls, calls and numbers, in the order written."""

from domain.events import Kind, RollCited, RollMade, Unread
from domain.posts import Roll
from parser.dnd import amounts, calls, damage, status
from parser.dnd.acts import senses_in
from parser.dnd.d20 import read_d20
from parser.dnd.deeds import ARMED
from parser.dnd.says import Marker, Say
from parser.dnd.sheets import CLASSES, damage_types
from parser.dnd.story import Story, Stretch
from parser.figures import Figure
from parser.roster import Person

_GREATEST_TOTAL = 35
_DETERMINERS = ("a", "the", "that", "his", "her", "my", "your", "each", "every")
_VERDICTS = ("that's", "that", "it's", "which", "the", "first", "second", "both")
# Any other English word after "hit" or "miss" makes it prose.
_AFTER_A_CALL = ("for", "once", "twice", "and", "but", "so", "too", "by", "with", "against", "on", "though", "anyway")


def read_numbers(story: Story, say: Say, sentence: range, totals: dict[int, Figure], used: set[int]) -> int:
    """Returns where the words after the sentence's last roll begin."""
    text, start = say.text, sentence.start
    for at in sentence:
        marker, word = say.markers.get(at), text.words[at]
        if (
            word.text.isdecimal()
            and text.word(at - 1).text == ":"
            and at not in totals
            and text.within(range(at - 3, at), "death-save", "healing", "medicine", "contest")
        ):
            # Some rollers leave only a label and a total.
            marker = say.markers[at] = Marker(
                "roll", word.number or 0, Roll(expression="", total=word.number), say.post
            )
        if marker and marker.roll:
            window = Stretch(say, sentence if say.is_command else range(start, at))
            _read_roll(story, window, marker, Stretch(say, range(at + 1, min(at + 3, text.clause(at).stop))))
            start = at + 1
        elif marker and marker.kind == "temp" and not (text.word(at - 1).text == "¤" and at - 1 in say.markers):
            status.read_temp(story, say, at, marker.value)
        elif word.text.isdecimal() and text.means(at - 1, "in-all") and amounts.sums_up(story, say, at):
            continue
        elif at in totals:
            status.read_total(story, say, totals[at])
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
    if (
        text.word(at + 1).text == "¤"
        or (text.word(at + 1).text == ":" and text.word(at + 2).text == "¤")
        or text.word(at - 1).text in ("to", "на", "к", "при")
    ):
        return None
    if at in text.denied.get("hit-call", ()) and text.means(at - 1, "not"):
        return False
    following = text.word(at + 1)
    is_noun = text.word(at - 1).text in _DETERMINERS or (
        text.word(at - 2).text in _DETERMINERS and bool(text.word(at - 1).lemmas) and not text.word(at - 3).pause
    )
    is_noun &= text.words[at].text in ("hit", "miss") and text.word(text.clause(at).start).text not in _VERDICTS
    is_prose = (
        (is_noun and at - text.clause(at).start > 2)
        or (text.word(at).text == "мимо" and not following.pause)
        or text.means(at - 1, "was")
        or text.words[at].text.endswith("ing")
        or (
            following.text.isascii()
            and bool(following.lemmas)
            and not following.capital
            and following.text not in _AFTER_A_CALL
        )
    )
    return None if is_prose else True if text.means(at, "hit-call") else False if text.means(at, "miss-call") else None


def _read_roll(story: Story, window: Stretch, marker: Marker, after: Stretch) -> None:
    say, roll, senses = window.say, marker.roll, senses_in(window)
    assert roll
    actor: Person | None = say.person
    uses_formulas = any(act.actor is say.person and act.d20s and act.d20s[0].expression for act in story.acts)
    if marker.is_d20 or (
        not roll.expression
        and (roll.verified or not uses_formulas)
        and "damage" not in senses
        and senses & {*ARMED, "save", "death-save", "initiative", "skill", "contest", "medicine"}
        and "cite" not in senses
    ):
        actor, _ = read_d20(story, window, marker)
    elif not roll.expression and "damage" not in senses and "healing" not in senses:
        _read_cited(story, say, marker.value)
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


def _read_cited(story: Story, say: Say, value: int) -> None:
    last = next((act for act in reversed(story.recent(1)) if act.actor is say.person and act.d20s), None)
    shown = (
        {
            last.total,
            last.natural,
            *last.totals,
            *(one.value for one in last.d20s),
            *(one.sheet.ac for one in last.targets),
        }
        if last
        else set()
    )
    if last and not last.damage and value not in shown and last.total is not None and last.say.post is not say.post:
        story.tell(RollCited(**story.source(say), total=value))
        last.total, last.totals = value, []
    elif not amounts.is_retold(story, value, []):
        damage.cloud(story, say, list(story.fighters), value)


def _read_number(story: Story, say: Say, at: int, value: int) -> None:
    text = say.text
    word, near = text.words[at], range(at - 2, at + 2)
    if (
        (word.sign > 0 and not text.within(near, "hp", "damage"))
        or text.within(near, "level", "round", "natural", "resource", "minutes", *CLASSES)
        or "/" in (text.word(at - 1).text, text.word(at + 1).text)
    ):
        return
    if say.marked("temp", text.sentence(at)) and not text.within(near, "damage", "takes"):
        return  # the working of temporary HP
    if (text.means(at - 1, "each") and say.marked("ac")) or text.word(at + 1).text in ("or", "или"):
        return
    if text.means(at - 1, "keep") and story.acts and value in story.acts[-1].totals:
        story.acts[-1].total, story.acts[-1].natural = value, None
        return
    is_damage = (
        text.within(range(at - 1, at + 2), "damage")
        or (text.word(at - 1).text == ":" and text.means(at - 2, "damage"))
        or bool(damage_types(text, range(at + 1, at + 2)))
    )
    is_damage = (
        is_damage
        or text.means(at - 1, "takes")
        or (text.means(at - 2, "takes") and text.means(at - 1, "everyone"))
        or (word.sign < 0 and not text.means(at - 1, "save"))
        or (text.word(at - 1).text == "на" and text.within(range(at - 3, at), "strike", "weapon", "hit-call"))
    )
    leads_call = text.within(range(at + 1, at + 3), "hit-call", "miss-call") or (
        text.word(at - 1).text == ":" and text.within(text.sentence(at), *ARMED)
    )
    awaited = any(act.kind is Kind.HEAL and act.awaits_roll and act.say is say for act in story.recent(0))
    awaited |= bool(say.person) and text.within(range(text.clause(at).start, at), "diceless")
    awaited &= not say.marked("roll")
    if text.within(range(at - 4, at), "healing", "gain") or word.sign > 0 or awaited:
        if awaited or not amounts.is_retold(story, value, []):
            damage.read_stated_healing(story, say, at, value)
    elif (is_damage and story.acts) or (is_damage and say.by_gm and not say.marked("ac") and bool(story.voice)):
        amounts.read_amount(story, say, at, value, plain=True)
    elif (
        leads_call
        and say.by_gm
        and value <= _GREATEST_TOTAL
        and not say.marked("roll")
        and story.voice
        and not any(act.total == value for act in story.recent(2) if not act.actor.creature)
    ):
        amounts.read_unrolled_attack(story, say, at, value)
    elif text.within(range(at + 1, at + 3), "hit-call", "miss-call", "to-hit"):
        if (
            say.person
            and not say.marked("roll")
            and not text.within(text.sentence(at), "if", "you", "boost", "miss-call")
        ):
            _read_cited(story, say, value)
    elif story.acts and value and not text.within(range(at - 3, at), "save"):
        amounts.read_amount(story, say, at, value, plain=False)
