"""What the table says has come to pass: rounds and turns, deaths, conditions, tallies, contests and grants."""

from domain.events import (
    DeathTallyStated,
    GrantMade,
    Kind,
    Life,
    LifeStated,
    Mark,
    OutcomeClaimed,
    RoundAnnounced,
    TurnClaimed,
)
from parser.dnd.acts.aiming import is_spent
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.dnd.table.conditions import read_conditions
from parser.dnd.table.subjects import subjects
from parser.roster import Person, ordinal_at

_LIVES = {"stable": Life.STABLE, "knocked-out": Life.STABLE, "dead": Life.DEAD, "down": Life.DOWN, "dying": Life.DOWN}
_PREPOSITIONS = ("in", "в", "с", "со", "from", "on", "на", "for", "since", "of")


def read_round(story: Story, say: Say, at: int) -> None:
    text = say.text
    ordinal = ordinal_at(text, at - 1)
    number = text.word(at + 1).number or ordinal_at(text, at + 1) or ordinal
    start = at - bool(ordinal)
    is_aside = text.word(start - 1).text in _PREPOSITIONS or text.within(range(start - 2, at + 3), "closing", "was")
    is_next = story.round < number <= story.round + 3 if number else say.by_gm and text.means(at - 1, "new")
    if is_next and not is_aside and not text.asks(at):
        story.round = number or story.round + 1
        story.end_turns()
        story.tell(RoundAnnounced(**story.source(say), number=number))


def read_sentence(story: Story, say: Say, sentence: range) -> None:
    text = say.text
    if not sentence or text.asks(sentence.start):
        return
    _contest(story, say, sentence)
    if text.any(*_LIVES):
        _lives(story, say, sentence)
    read_conditions(story, say, sentence)
    if say.person and text.within(sentence, "unfinished") and story.states[say.person].turn is not None:
        story.states[say.person].unfinished = True
        story.tell(TurnClaimed(**story.source(say)))
    if say.by_gm and text.within(sentence, "my-turn"):
        story.end_turns()
    grants = set(say.places(sentence, "grant"))
    if say.by_gm and grants and grants - story.name_places(say) and not text.within(sentence, "reroll-feature"):
        subject = next(iter(story.named(say, sentence)), None) or story.last_player
        name, lasting = subject.name if subject else "", "lasting" in text or not story.acts
        story.tell(GrantMade(**story.source(say), subject=name, lasting=lasting))


def read_tally(story: Story, say: Say, sentence: range) -> set[int]:
    """Read a count of death saves, and return the places of its numbers."""
    if not say.text.within(sentence, "success", "failure"):
        return set()
    text, named = say.text, story.named(say, sentence)
    savers = [one for one in story.present if story.place - story.states[one].saved_at <= 3]
    is_only_one = say.by_gm and len(savers) == 1 and not named
    savers = [one for one in savers if one in named] or [one for one in savers if one is say.person or is_only_one]
    if not savers:
        return set()
    state, places = story.states[savers[0]], set[int]()
    counts: dict[str, int] = {}
    verdicts: list[bool] = []
    for sense, at in [(one, at) for one in ("success", "failure") for at in say.places(sentence, one)]:
        beside = (at + 2,) if text.word(at + 1).text == ":" else (at - 1, at + 1)
        figures = [one for one in beside if one not in places and text.word(one).number in range(4)]
        if text.means(at + 1, "refuse", "not") and text.word(at + 2).pause:
            counts[sense] = 0
        elif figures:
            counts[sense] = text.words[figures[0]].number or 0
            places.add(figures[0])
        elif not (ordinal_at(text, at - 1) or text.words[at].is_likely("plur") or text.means(at - 1, "more")):
            verdicts += [sense == "success"] if story.place - state.saved_at <= 1 else []
    if state.saves > 1 and len(counts) == 1 and not text.within(sentence, "in-all", "left") and not named:
        counts = {}  # it may count this roll alone
    story.tell(
        DeathTallyStated(
            **story.source(say),
            subject=savers[0].name,
            successes=counts.get("success"),
            failures=counts.get("failure"),
            last_succeeded=next(iter(verdicts), None),
        )
    )
    return places


def _lives(story: Story, say: Say, sentence: range) -> None:
    text, said = say.text, set()
    for sense, life in _LIVES.items():
        for at in say.places(sentence, sense):
            if (text.within(text.clause(at), "was", "intends") or text.means(at - 1, "closing")) and sense != "stable":
                continue
            if sense == "knocked-out" and not say.by_gm:
                for act in story.recent(1):
                    act.senses |= {"knocked-out"} if act.actor is say.person else set()
                continue
            is_ruled = say.by_gm and bool(story.acts) and bool(story.mentions(say, text.clause(at)))
            for person in _fallen(story, say, at, life):
                state = story.states[person]
                is_credible = (is_ruled or state.touched) and (sense != "knocked-out" or person.creature)
                is_credible &= not (state.hp and state.stated_in is say)
                if is_credible and person in story.fighters and person not in said:
                    said.add(person)
                    state.out = True
                    story.tell(LifeStated(**story.source(say), subject=person.name, life=life))


def _fallen(story: Story, say: Say, at: int, life: Life) -> list[Person]:
    text = say.text
    if named := subjects(story, say, at):
        is_plural = (
            text.words[at].is_likely("plur")
            or text.within(text.sentence(at), "everyone")
            or len(story.mentions(say, text.sentence(at))) > 1
        )
        aimed_at = [one for act in story.recent(2) for one in act.targets if one in named]
        return named if len(named) == 1 or is_plural else aimed_at[-1:]
    if not say.by_gm:
        return [say.person] if say.person and text.within(text.clause(at), "me") and life is not Life.DEAD else []
    earlier = subjects(story, say, at, whole_line=True)
    if life is Life.DEAD and text.within(text.sentence(at), "everyone", "foe"):
        return [one for one in story.present if one.creature and story.states[one].touched]
    landed = [act for act in story.recent(2) if act.hit is not False]
    struck = [one for act in landed for one in act.targets if one.creature or life is not Life.DEAD]
    guessed = earlier if len(earlier) == 1 else struck[-1:]
    return [one for one in guessed if one.creature or not story.states[one].hp or is_spent(story, one)]


def _contest(story: Story, say: Say, sentence: range) -> None:
    """The first word on a grapple, a shove or a Medicine check is its call."""
    text = say.text
    for act in story.recent(2) if text.within(sentence, "stable", "escape", "prone", "grappled", "worked") else ():
        if act.called is not None or not act.d20s or (say.person is not act.actor and not say.by_gm):
            continue
        if act.kind is Kind.FIRST_AID and text.within(sentence, "stable"):
            act.called = True
        elif act.kind in (Kind.GRAPPLE, Kind.ESCAPE) and act.against is not None:
            result = "escape" if act.kind is Kind.ESCAPE else "prone" if Mark.PUSHES in act.marks else "grappled"
            about_it = text.within(sentence, "grapple", "shove", "contest") and text.within(sentence, "worked")
            if not (about_it or (text.within(sentence, result) and not say.marked("roll", sentence))):
                continue
            act.called = True
        else:
            continue
        story.tell(OutcomeClaimed(**story.source(say), action=act.id, success=True))
