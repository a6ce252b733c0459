"""Movement in words: distances, standing up and mounting."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.dnd.acts.declaring import declare
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.roster import Person
from parser.text import Text


def read_moves(story: Story, say: Say, sentence: range, actor: Person) -> None:
    text, state = say.text, story.states[actor]
    may_move = say.marked("feet") or text.any("rise", "mounting")
    if not may_move or say.by_gm or text.within(sentence, "opportunity", "reaction", "teleport", "you"):
        return
    legs = [(at, marker.value) for at, marker in say.marked("feet", sentence) if _is_travelled(text, sentence, at)]
    if _pays_to_rise(story, say, sentence, actor) and not any(_is_price_of_rising(text, at) for at, _ in legs):
        state.prone = False
        declare(story, say, actor, Kind.MOVE, Cost.FREE, set()).marks.add(Mark.HALF_MOVE)
    for at, feet in legs:
        earlier = [act for act in state.turn or () if act.kind is Kind.MOVE and act.distance]
        walked = [act.distance or 0 for act in earlier]
        adds = not earlier or text.within(range(at - 5, at), "more", "and") or any(act.say is say for act in earlier)
        if text.within(range(at - 2, at), "in-all") or (not adds and feet in (walked[-1], sum(walked))):
            continue  # the same move, told again or summed up
        act = declare(story, say, actor, Kind.MOVE, Cost.FREE, set())
        act.distance, state.prone = feet, False
        act.marks |= {Mark.AWAY} if text.within(sentence, "away") else set()
        act.doubts |= set() if adds else {Doubt.AMOUNT}
        if text.within(text.clause(at), "rise") or _is_price_of_rising(text, at):
            act.doubts.add(Doubt.TARGET)  # standing up leaves no hold


def _is_travelled(text: Text, sentence: range, at: int) -> bool:
    """The distance is one that is covered, and not a range or what is left."""
    is_range = text.means(at - 1, "afar") or text.word(at + 1).text in ("away", "apart")
    return (
        (not is_range or text.within(range(at - 3, at), "away"))
        and text.within(range(sentence.start, at), "move", "rise", "mounting", "dash")
        and not text.within(text.clause(at), "left", "shove", "throw", "riding")
    )


def _pays_to_rise(story: Story, say: Say, sentence: range, actor: Person) -> bool:
    """They stand up or mount, and no other line of the post has counted it."""
    text, state = say.text, story.states[actor]
    stands = text.within(sentence, "rise") and (state.prone or text.within(sentence, "prone", "halved"))
    has_moved = any(act.kind is Kind.MOVE and act.say.post is say.post for act in state.turn or ())
    is_priced = any(
        one.marked("feet") and one.text.any("rise", "mounting") for one in story.post_says if one is not say
    )
    return (stands or text.within(sentence, "mounting")) and not has_moved and not is_priced


def _is_price_of_rising(text: Text, at: int) -> bool:
    return text.within(range(at - (4 if text.word(at - 1).text == "(" else 2), at), "rise", "mounting")
