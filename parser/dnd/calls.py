"""Hits and misses as the table calls them, often posts later."""

from functools import partial

from domain.events import Doubt, Kind
from parser.dnd import writing
from parser.dnd.conditions import COVERS
from parser.dnd.says import Say
from parser.dnd.story import Story
from parser.roster import ordinal_at

_LONGEST_CALL = 5  # words in its clause: a longer one may be telling the story, or wishing


def read_call(story: Story, say: Say, at: int, *, hit: bool) -> None:
    """A hit or a miss is called: of the roll just before it, or of the one recent attack that the words fit."""
    text, sentence = say.text, say.text.sentence(at)
    attacks = [act for act in story.recent(3) if act.kind is Kind.ATTACK and act.d20s]
    attacks = [act for act in attacks if say.by_gm or act.say.author == say.author or say.person in act.targets]
    in_line = [
        act for act in attacks if any(marker in act.d20s and place < at for place, marker in say.markers.items())
    ]
    pool = (
        in_line
        or [act for act in attacks if act.say.post is say.post]
        or [act for act in attacks if not any(blow.closed for blow in act.blows)]
    )
    subject = [
        one
        for found in story.mentions(say, range(at - 2, at))
        if found.end == at and text.word(found.at - 1).pause
        for one in found.people
    ]
    if subject and not in_line:
        pool = [act for act in attacks if act.actor in subject]
    is_of_own_dice = bool(pool) and pool[-1].say.post is say.post
    named = story.named(say, text.clause(at)) or story.named(say, sentence)
    numbers = {text.words[place].number for place in sentence}
    fitting = (
        [act for act in pool if act.total in numbers - {None}]
        or [act for act in pool if act.actor in named]
        or [act for act in pool if set(act.targets) & set(named)]
    )
    fitting = (
        in_line[-1:]
        if in_line and not text.within(text.clause(at), "both", "everyone")
        else fitting or ([] if named and say.by_gm and pool and pool[0].say.post is not say.post else pool)
    )
    quotes_total = any(act.total in numbers - {None} for act in fitting)
    if say.by_gm and not is_of_own_dice and not quotes_total:
        tells_other_blows = numbers - {None, *(act.amount for act in fitting)} and text.within(
            range(sentence.start, at), "strike", "weapon"
        )
        fitting = (
            []
            if tells_other_blows or story.voice in named[:1]
            else [act for act in fitting if act.place > story.gm_place]
        )
    ordinals = [
        number for place in range(at - 3, at) if place in text.clause(at) and (number := ordinal_at(text, place))
    ]
    if ordinals and len(fitting) >= ordinals[0] and not in_line and len({act.actor for act in fitting}) == 1:
        fitting = [sorted(fitting, key=lambda act: act.rolled_as)[ordinals[0] - 1]]
    uncalled = [act for act in fitting if act.called is None]
    if text.within(text.clause(at), "both", "everyone"):
        likeliest = sorted(uncalled or fitting, key=lambda act: writing.computed_hit(act) in (hit, None))
        chosen = likeliest[-2:] if text.within(text.clause(at), "both") else uncalled
    else:
        chosen = uncalled or fitting[-1:] * (say.by_gm and quotes_total)
        just_rolled = say.is_command or (
            say in story.post_says and chosen and all(act.say.post is say.post for act in chosen) and len(chosen) == 1
        )
        if len(chosen) > 1 and not just_rolled:
            agreeing = [act for act in chosen if writing.computed_hit(act) in (hit, None)]
            for act in chosen if not agreeing else ():
                act.doubts.add(Doubt.OUTCOME)
            return
    for act in chosen:
        act.called, act.call_say = hit, say
        if say.by_gm and not hit and not act.cover:
            act.cover = next((bonus for sense, bonus in COVERS.items() if text.within(sentence, sense)), 0)
        act.call_doubted = (
            text.within(range(len(text.words)), "cover", "cover-2", "cover-5", "shield-spell", "boost", "reaction")
            and not act.cover
        ) or (len(text.clause(at)) > _LONGEST_CALL and not quotes_total)
        story.tell_later(partial(writing.call, story, act, say))


def read_critical(story: Story, say: Say, at: int) -> None:
    """The roller or the GM says that the last attack is a critical hit."""
    act = max(story.recent(1), key=lambda one: (one.place, one.natural == 20, one.rolled_as), default=None)
    is_plain = len(say.text.clause(at)) <= _LONGEST_CALL or bool(say.marked("roll", say.text.sentence(at)))
    if act and act.d20s and is_plain and (say.by_gm or say.author == act.say.author):
        act.senses.add("critical")
