"""Hits and misses as the table calls them, often posts later."""

from functools import partial

from domain.events import Doubt, Kind
from parser.dnd.acts.act import Act
from parser.dnd.events import writing
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.dnd.table.conditions import COVERS
from parser.roster import ordinal_at

_LONGEST_CALL = 5  # words in its clause: a longer one may be telling the story, or wishing


def read_call(story: Story, say: Say, at: int, *, hit: bool) -> None:
    """A hit or a miss is called: of the roll just before it, or of the one recent attack that the words fit."""
    text, clause = say.text, say.text.clause(at)
    numbers = {text.words[place].number for place in text.sentence(at)} - {None}
    fitting = _fitting(story, say, at, numbers)
    uncalled = [act for act in fitting if act.called is None]
    agreeing = [act for act in uncalled if act.computed_hit in (hit, None)]
    quotes_total = any(act.total in numbers for act in fitting)
    # One sentence calls a hit and a miss, and the only attack in view fits the other call.
    is_mixed = text.within(text.sentence(at), "miss-call" if hit else "hit-call") and not say.marked("roll")
    is_of_another = is_mixed and not (agreeing or quotes_total or story.named(say, clause))
    if text.within(clause, "both"):
        chosen = sorted(uncalled or fitting, key=agreeing.__contains__)[-2:]
    elif text.within(clause, "everyone"):
        chosen = uncalled
    elif is_of_another or (len(uncalled) > 1 and not say.is_command):
        for act in () if agreeing else uncalled:
            act.doubts.add(Doubt.OUTCOME)
        return
    else:
        chosen = uncalled or fitting[-1:] * (say.by_gm and quotes_total)
    for act in chosen:
        if say.by_gm and not hit and not act.cover:
            act.cover = next((bonus for sense, bonus in COVERS.items() if text.within(text.sentence(at), sense)), 0)
        may_be_modified = text.any("cover", *COVERS, "shield-spell", "boost", "reaction") and not act.cover
        act.called, act.call_say = hit, say
        act.call_doubted = may_be_modified or (len(clause) > _LONGEST_CALL and not quotes_total)
        story.tell_later(partial(writing.call, story, act, say))


def _fitting(story: Story, say: Say, at: int, numbers: set[int | None]) -> list[Act]:
    """The attack earlier in the line, or else those that the sentence picks by total, by name or by ordinal."""
    text, clause = say.text, say.text.clause(at)
    reach = max(3, story.place - story.gm_place - 1) if say.by_gm else 3  # a GM answers all since their last post
    attacks = [act for act in story.recent(reach) if act.kind is Kind.ATTACK and act.d20s]
    attacks = [act for act in attacks if say.by_gm or act.say.author == say.author or say.person in act.targets]
    in_line = [act for act in attacks if any(one in act.d20s for _, one in say.marked("roll", range(at)))]
    if in_line:
        return in_line if text.within(clause, "both", "everyone") else in_line[-1:]
    pool = _pool(story, say, at, attacks)
    named = story.named(say, clause) or story.named(say, text.sentence(at))
    by_total = [act for act in pool if act.total in numbers]
    by_name = [act for act in pool if act.actor in named] or [act for act in pool if set(act.targets) & set(named)]
    fitting = by_total or by_name or pool
    if say.by_gm and not by_total and pool and pool[-1].say.post is not say.post:
        has_other_figures = numbers - {act.amount for act in fitting}
        is_of_another_blow = has_other_figures and text.within(range(text.sentence(at).start, at), "strike", "weapon")
        if is_of_another_blow or story.voice in named[:1] or (named and not by_name):
            return []
        fitting = [act for act in fitting if act.place > story.gm_place]
    ordinal = next(filter(None, (ordinal_at(text, place) for place in range(max(at - 3, clause.start), at))), 0)
    if 0 < ordinal <= len(fitting) and len({act.actor for act in fitting}) == 1:
        return [sorted(fitting, key=lambda act: act.rolled_as)[ordinal - 1]]
    return fitting


def _pool(story: Story, say: Say, at: int, attacks: list[Act]) -> list[Act]:
    """The attacks of the call's subject, or else those of this post, or else those still open."""
    for found in story.mentions(say, range(at - 2, at)):
        if found.end == at and say.text.word(found.at - 1).pause:
            return [act for act in attacks if act.actor in found.people]
    own = [act for act in attacks if act.say.post is say.post]
    return own or [act for act in attacks if not any(blow.closed for blow in act.blows)]


def read_critical(story: Story, say: Say, at: int) -> None:
    """The roller or the GM says that the last attack is a critical hit."""
    act = max(story.recent(1), key=lambda one: (one.place, one.natural == 20, one.rolled_as), default=None)
    is_plain = len(say.text.clause(at)) <= _LONGEST_CALL or bool(say.marked("roll", say.text.sentence(at)))
    if act and act.d20s and is_plain and (say.by_gm or say.author == act.say.author):
        act.senses.add("critical")
