"""Stated totals of HP and temporary HP."""

from msgspec.structs import replace

from domain.events import Doubt, FormTaken, HpStated, TempHpGranted, TempHpStated
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.dnd.table.amounts import open_blows
from parser.dnd.table.subjects import subjects
from parser.figures import Figure
from parser.roster import Person
from parser.sheets import MOST

_MOST_REGAINED = 30


def _only(people: list[Person]) -> list[Person]:
    return people if len(people) == 1 else []


def read_total(story: Story, say: Say, figure: Figure) -> None:
    text = say.text
    if not figure.value and not figure.maximum and not story.acts:
        return  # a zero before any blow sets the terms of the fight
    after = story.named(say, range(figure.at, text.clause(figure.at).stop)) * (text.word(figure.at + 2).text == "у")
    people = subjects(story, say, figure.at) or after
    own = text.within(text.clause(figure.at), "me", "mine") and not story.mentions(say, text.clause(figure.at))
    sure = bool(people) and (len(people) == 1 or not story.acts or text.within(text.sentence(figure.at), "each"))
    if not people or (own and say.person):
        people, sure = _unnamed(story, say, figure)
    if "form" in text and say.person:
        story.states[say.person].in_form = story.states[say.person].ac_unsure = True
        story.enlist(say.person)
        story.tell(FormTaken(**story.source(say), hp=figure.value))
        return
    if figure.maximum and people and people[0].sheet.hp not in (None, figure.maximum):
        if story.states[people[0]].in_form:
            return
        story.has_unnamed_fighter |= say.by_gm and not _by_maximum(story, figure)
        people, sure = _only(_by_maximum(story, figure)), False
    for person in people if sure else people[:1]:
        if story.has_unnamed_fighter and story.states[person].hp and not story.acts:
            continue  # a second sheet under one name is that of the fighter whose name was not found
        if sure or figure.maximum or not figure.bare:
            _state(story, say, person, figure, sure=sure)


def _by_maximum(story: Story, figure: Figure) -> list[Person]:
    return [person for person in story.present if figure.maximum and person.sheet.hp == figure.maximum]


def _unnamed(story: Story, say: Say, figure: Figure) -> tuple[list[Person], bool]:
    """Whose total it is when no name stands by it, and whether that is sure."""
    text, by_maximum = say.text, _by_maximum(story, figure)
    if say.person and (not by_maximum or say.person in by_maximum):
        if text.within(text.clause(figure.at), "me", "mine"):
            return [say.person], True
        healed = None if story.aimed_at in story.enemies(say.person) else story.aimed_at
        return [healed or say.person], bool(figure.maximum) or not (figure.bare or story.aimed_at)
    if text.word(figure.at - 1).is_likely("NOUN") and not text.means(figure.at - 1, "hp"):
        return [], False
    earlier = [one for one in subjects(story, say, figure.at, whole_line=True) if one.creature or figure.maximum]
    people = _only(by_maximum) or earlier or story.only_creature()
    return people, not story.acts or (len(people) == 1 and bool(figure.maximum))


def _state(story: Story, say: Say, person: Person, figure: Figure, *, sure: bool) -> None:
    state, sheet = story.states[person], person.sheet
    value, maximum = min(figure.value, MOST), figure.maximum and min(figure.maximum, MOST)
    story.enlist(person)
    is_start = (
        not state.touched
        and (state.hp is None or not story.acts)
        and value > 0
        and not (story.acts and maximum and value < maximum and sheet.hp)
    )
    if is_start and (not person.sheet_from_cast or maximum or say.by_gm):
        hp = maximum or (sheet.hp if sheet.hp and value <= sheet.hp else value)
        person.give_hp(hp, value, by_gm=say.by_gm)
    else:
        if sheet.hp is None and maximum:
            person.sheet, person.wounded = replace(sheet, hp=maximum), not person.creature
        _claim_stray_blow(story, person, value)
        if state.unsteady or state.in_form or any(one.text.any("unsteady") for one in story.post_says):
            story.cloud(say, [person], _MOST_REGAINED)
        doubts = () if sure else (Doubt.LINK,)
        story.tell(HpStated(**story.source(say), subject=person.name, hp=value, max_hp=maximum, doubts=doubts))
    if sure:
        state.hp, state.out, state.stated_in = value, not value, say
        for _, blow in open_blows(story, [person]):
            blow.closed |= blow.target is person


def _claim_stray_blow(story: Story, person: Person, hp: int) -> None:
    """A blow whose target was only guessed fell on whoever is now short by just that much."""
    sheet, pairs = person.sheet, [pair for pair in open_blows(story, []) if not pair[1].closed]
    before = story.states[person].hp or sheet.start_hp or sheet.hp
    lost = before and before - hp - sum(
        blow.final or act.amount or 0 for act, blow in pairs if blow.target is person and act.hit
    )
    for act, blow in pairs:
        if Doubt.TARGET in act.doubts and blow.target is not person and person in story.enemies(act.actor) and lost:
            amount = blow.final or act.amount or 0
            if lost == amount or (not hp and amount > lost > 0):
                blow.target = person
                return


def read_temp(story: Story, say: Say, at: int, value: int) -> None:
    text = say.text
    person = next(reversed(subjects(story, say, at)), story.aimed_at if say.by_gm else say.person)
    if not person or text.within(text.clause(at), "was"):
        return
    state = story.states[person]
    story.enlist(person)
    is_summed_later = any(place > at for place, _ in say.marked("temp", text.sentence(at)))
    is_summed_later &= len(story.mentions(say)) < 2 and bool(story.acts)
    is_gained = text.within(range(at - 4, at), "takes", "gain") and not text.means(at - 1, "left", "in-all")
    if (is_summed_later or is_gained) and story.place > state.temp_granted_at:
        state.temp_granted_at = story.place
        story.tell(TempHpGranted(**story.source(say), subject=person.name, amount=value))
    else:
        story.tell(TempHpStated(**story.source(say), subject=person.name, amount=value))
