"""The walk through one fight: post by post, and sentence by sentence."""

from collections.abc import Collection, Iterator
from itertools import accumulate, dropwhile, groupby, pairwise

from domain.events import Doubt, GapMet, PostWasEdited, TurnPassed
from parser.dnd.acts.declaring import actor_of, note_subject
from parser.dnd.acts.deeds import WEAPONS, read_deeds
from parser.dnd.cast.sheets import hp_totals
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.numbers import read_numbers
from parser.dnd.story import Story
from parser.dnd.table import rulings
from parser.dnd.table.order import read_order
from parser.dnd.table.stats import read_stats
from parser.figures import Figure
from parser.text import Text

_SEPARATORS = (";", "|", "·")
_LEAD = 8
_LONGEST_POST = 2000  # words
_LONGEST_ASIDE = 8
_SMALL_TALK = frozenset(
    {"me", "mine", "again", "and", "but", "at", "each", "from", "afar", "closing", "left", "minutes"}
)
_GM_SMALL_TALK = _SMALL_TALK | {"strike", "move", "away"}  # a GM's deed names who does it


def read_fight(story: Story, says: list[Say], gaps: Collection[str | None]) -> None:
    author = ""
    for _, own in groupby(says, key=lambda say: (say.post.id, say.author)):
        post = [say for say in own if say.by_gm or say.person]
        is_chatter = _is_chatter(story, post) and not any(say.post.id in gaps for say in post)
        if post and post[0].author != author and (post[0].by_gm or not is_chatter):
            author, story.lead, story.voice, story.aimed_at = post[0].author, [], None, None
        if is_chatter:
            continue
        story.place += 1
        for part in _parts(post):
            story.post_says = part
            for say in part:
                _read_say(story, say)
        _close_post(story, post)
        if post[0].post.id in gaps:
            story.tell(GapMet(**story.source(post[0])))
            story.cloud(post[0], story.present, 1000)


def _parts(post: list[Say]) -> Iterator[list[Say]]:
    """A line is read in the light of its whole post, or of its part of a very long one."""
    counts = accumulate(len(say.text.words) + 1 for say in post)
    for _, part in groupby(zip(counts, post, strict=True), key=lambda pair: pair[0] // _LONGEST_POST):
        yield [say for _, say in part]


def _is_chatter(story: Story, post: list[Say]) -> bool:
    """An aside with nothing of the fight in it, which must not part a roll from its call or a turn from its end."""
    for say in post:
        text, harmless = say.text, _GM_SMALL_TALK if say.by_gm else _SMALL_TALK
        has_figure = any(
            word.text[-1].isdecimal() and not text.means(at + 1, "minutes") for at, word in enumerate(text.words)
        )
        senses = {sense for sense in text.said if not sense.startswith("number-") or not say.by_gm}
        if say.markers or has_figure or senses - harmless or len(text.words) > _LONGEST_ASIDE or story.mentions(say):
            return False
    return True


def _close_post(story: Story, post: list[Say]) -> None:
    first, person = post[0], post[0].person
    rolled = [say for say in post if say.marked("roll")]
    if first.by_gm:
        story.gm_place = story.place
        offers = [(say, say.text.sentence(at)) for say in post if not rolled for at in say.text.places("opportunity")]
        story.invited = {one for say, sentence in offers for one in story.named(say, sentence) if not one.creature}
        if any(say.marked("dc") for say in post) and not any(one.is_d20 for one in _rolls_after_dc(post)):
            story.owe_saves = {one for one in story.present if not one.creature}
        elif not any(say.is_command for say in post):
            story.owe_saves = set()
    elif person and person in story.fighters:
        story.last_player, state = person, story.states[person]
        closes = [
            say
            for say in post
            for at in say.text.places("done", "pass", "skip")
            if len(say.text.clause(at)) <= 5 and (say.text.words[at].text != "все" or at >= len(say.text.words) - 2)
        ]
        if closes and not any("unfinished" in say.text for say in post):
            story.tell(TurnPassed(**story.source(closes[-1])))
            state.unfinished = False
    if rolled and first.post.edited and (first.by_gm or person in story.fighters):
        result = rolled[0].marked("roll")[0][1].post or first.post
        story.tell(PostWasEdited(**story.source(rolled[0]), after_result=first.post.edited_after(result)))


def _rolls_after_dc(post: list[Say]) -> Iterator[Marker]:
    return dropwhile(lambda one: one.kind != "dc", (one for say in post for one in say.markers.values()))


def _read_say(story: Story, say: Say) -> None:
    text = say.text
    read_stats(story, say)
    used = read_order(story, say) | story.name_places(say)
    totals = {figure.at: figure for figure in hp_totals(say) if figure.at not in used}
    if say.person and text.any("mine", "style", "dual-wielder", "brawler", "sharpshooter"):
        story.states[say.person].build.note(text, range(len(text.words)))
    if say.person and _names_a_magic_weapon(text):
        story.states[say.person].has_magic_weapon = True
    if text.states("takeback") and not say.marked("roll"):
        _take_back(story, say)
    for sentence in _sentences(say):
        _read_sentence(story, say, sentence, totals, used)


def _read_sentence(story: Story, say: Say, sentence: range, totals: dict[int, Figure], used: set[int]) -> None:
    text, has_roll = say.text, bool(say.marked("roll", sentence))
    note_subject(story, say, sentence)
    for at in say.places(sentence, "round"):
        if at - text.clause(at).start <= 2:
            rulings.read_round(story, say, at)
    actor, sure = actor_of(story, say, sentence)
    takes_part = say.person in story.fighters or say.by_gm or say.marked("roll") or text.any("main", "bonus")
    if actor and sure and takes_part:
        read_deeds(story, say, sentence, actor)
    start = read_numbers(
        story, say, sentence, totals, used if has_roll else used | rulings.read_tally(story, say, sentence)
    )
    if say.marked("roll", sentence):
        rulings.read_tally(story, say, range(start, sentence.stop))
    rulings.read_sentence(story, say, sentence)
    if start == sentence.start:
        story.lead = [*story.lead[-_LEAD:], Stretch(say, sentence)]
    if say.by_gm and story.voice and not any(at in sentence for at in totals):
        foes = [one for one in story.named(say, sentence) if one.creature != story.voice.creature]
        story.aimed_at = foes[-1] if foes else story.aimed_at


def _names_a_magic_weapon(text: Text) -> bool:
    weapons = text.places(*WEAPONS)
    beside = [text.word(at + step).text for at in weapons for step in (-1, 1)]
    return bool(weapons) and ("enchanted" in text or not {"+1", "+2"}.isdisjoint(beside))


def _sentences(say: Say) -> list[range]:
    text = say.text
    if say.is_command:
        return [range(len(text.words))]
    cuts = {at + 1 for at, word in enumerate(text.words) if word.text in _SEPARATORS}
    cuts.update(sentence.stop for sentence in text.sentences())
    return [range(start, stop) for start, stop in pairwise(sorted({0, *cuts}))]


def _take_back(story: Story, say: Say) -> None:
    """What is taken back stays in the story, but nothing may be proved from it or the HP that it touched."""
    named = story.named(say)
    for act in story.recent(2):
        if act.actor is say.person or (say.by_gm and (act.actor in named or not named)):
            act.doubts |= set(Doubt)
            if say.person or act.actor in named:
                act.void = act.place == story.acts[-1].place
                if act.void and act in (turn := story.states[act.actor].turn or []):
                    turn.remove(act)
