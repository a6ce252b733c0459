"""Movement in words: distances, standing up and mounting."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.dnd.acts import declare
from parser.dnd.says import Say
from parser.dnd.story import Story
from parser.roster import Person


def read_moves(story: Story, say: Say, sentence: range, actor: Person) -> None:
    text, state = say.text, story.states[actor]
    if say.by_gm or text.within(sentence, "opportunity", "reaction", "teleport", "you"):
        return
    lengths = [(at, marker.value) for at, marker in say.marked("feet", sentence)]
    legs = [
        (at, feet)
        for at, feet in lengths
        if (not text.means(at - 1, "afar") and text.word(at + 1).text not in ("away", "apart"))
        or text.within(range(at - 3, at), "away")
    ]
    legs = [
        (at, feet)
        for at, feet in legs
        if text.within(range(sentence.start, at), "move", "rise", "mounting", "dash")
        and not text.within(text.clause(at), "left", "shove", "throw", "riding")
    ]
    rises = text.within(sentence, "mounting") or (
        text.within(sentence, "rise") and (state.prone or text.within(sentence, "prone", "halved"))
    )
    has_risen = any(act.kind is Kind.MOVE and act.say.post is say.post for act in state.turn or ()) or any(
        one.marked("feet") and one.text.any("rise", "mounting") for one in story.post_says if one is not say
    )
    if (
        rises
        and not has_risen
        and not any(
            text.word(at - 1).text == "(" or text.within(range(at - 2, at), "rise", "mounting") for at, _ in legs
        )
    ):
        state.prone = False
        declare(story, say, actor, Kind.MOVE, Cost.FREE, set()).marks.add(Mark.HALF_MOVE)
    for at, feet in legs:
        earlier = [act for act in state.turn or () if act.kind is Kind.MOVE and act.distance]
        adds = text.within(range(at - 5, at), "more", "and") or any(act.say is say for act in earlier)
        if text.within(range(at - 2, at), "in-all") or (
            earlier and not adds and feet in (earlier[-1].distance, sum(act.distance or 0 for act in earlier))
        ):
            continue
        act = declare(story, say, actor, Kind.MOVE, Cost.FREE, set())
        act.distance, state.prone = feet, False
        act.marks |= {Mark.AWAY} if text.within(sentence, "away") else set()
        act.doubts |= (
            {Doubt.AMOUNT}
            if earlier
            and not adds
            and not text.within(sentence, "rise")
            and not any("rise" in one.say.text for one in earlier)
            else set()
        )
        if text.within(text.clause(at), "rise") or (
            text.word(at - 1).text == "(" and text.within(range(at - 4, at), "rise")
        ):
            act.doubts.add(Doubt.TARGET)  # standing up leaves no hold
