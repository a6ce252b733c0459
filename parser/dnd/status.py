"""Stat lines and status blocks: AC, HP and temporary HP."""

from msgspec.structs import replace

from domain.events import Doubt, FormTaken, HpStated, TempHpGranted, TempHpStated
from parser.dnd import writing
from parser.dnd.amounts import open_blows
from parser.dnd.damage import cloud
from parser.dnd.says import Say
from parser.dnd.sheets import CLASSES, DEFENCES, with_defences
from parser.dnd.story import Story
from parser.figures import Figure
from parser.roster import Person
from parser.sheets import MOST

_MOST_REGAINED = 30


def subjects(story: Story, say: Say, at: int, *, whole_line: bool = False) -> list[Person]:
    """Whom the word at `at` is said of: the names before it, listed together."""
    text = say.text
    before = story.mentions(say, range(0 if whole_line else text.sentence(at).start, at))
    listed = before[-1:]
    for found in reversed(before[:-1]):
        between = text.words[found.end : listed[-1].at]
        if len(between) > 1 or (between and between[0].text != "," and "and" not in between[0].senses):
            break
        listed.append(found)
    return list(dict.fromkeys(person for found in reversed(listed) for person in found.people))


def read_stats(story: Story, say: Say) -> None:
    text = say.text
    for at, marker in [*say.marked("ac"), *say.marked("speed")]:
        in_sentence = subjects(story, say, at)
        creatures = [person for person in story.roster.people.values() if person.creature]
        people = in_sentence or (
            [say.person]
            if say.person
            else subjects(story, say, at, whole_line=True) or (creatures if len(creatures) == 1 else [])
        )
        is_stat_line = (
            not say.marked("roll", None if story.acts else text.sentence(at))
            and not text.means(at - 1, "against")
            and not text.within(
                text.sentence(at), "hit-call", "miss-call", "form", "reaction", "cover-2", "cover-5", "cover"
            )
        )
        is_anothers = all(getattr(person.sheet, marker.kind) not in (None, marker.value) for person in people)
        story.has_unnamed_fighter |= is_stat_line and say.by_gm and is_anothers and not story.acts
        for person in people if is_stat_line else ():
            known = getattr(person.sheet, marker.kind)
            story.states[person].ac_unsure |= marker.kind == "ac" and known not in (None, marker.value)
            story.states[person].ac_unsure |= marker.kind == "ac" and _gives_another_ac(say, at)
            person.sheet = replace(person.sheet, **{marker.kind: known or marker.value})
            story.fighters |= {person: None} if marker.kind == "ac" else {}
    for person in (story.named(say) or filter(None, [say.person])) if "wards" in text and not say.marked("ac") else ():
        story.states[person].ac_unsure = True
    mentions = story.mentions(say)
    if not text.any(*CLASSES, *DEFENCES, "unsteady", "style", "champion") and not say.marked("ac"):
        return
    is_sheet = bool(say.marked("ac")) or not story.acts
    starts = [found.end for found in mentions] or [0]
    for start, stop in zip(starts, [*(found.at for found in mentions[1:]), len(text.words)], strict=True):
        for person in subjects(story, say, start, whole_line=True) if mentions else [say.person] if say.person else []:
            state, span = story.states[person], range(start, stop)
            state.unsteady |= text.within(span, "unsteady")
            if is_sheet:
                state.build.note_class(text, span)
                state.build.note(text, span)
            if is_sheet or say.by_gm:
                person.sheet = with_defences(person.sheet, text, span)


def _gives_another_ac(say: Say, at: int) -> bool:
    """As in "AC 12 (15 with Mage Armor)"."""
    text = say.text
    return text.word(at + 1).text in ("(", "/", "или", "or") and (text.word(at + 2).number or 0) in range(10, 26)


def read_total(story: Story, say: Say, figure: Figure) -> None:
    text = say.text
    if not figure.value and not figure.maximum and not story.acts:
        return  # a zero before any blow sets the terms of the fight
    after = (
        story.named(say, range(figure.at, text.clause(figure.at).stop)) if text.word(figure.at + 2).text == "у" else []
    )
    people = subjects(story, say, figure.at) or after
    own = text.within(text.clause(figure.at), "me", "mine") and not story.mentions(say, text.clause(figure.at))
    sure = bool(people) and (len(people) == 1 or not story.acts or text.within(text.sentence(figure.at), "each"))
    if not people or (own and say.person):
        people, sure = _unnamed(story, say, figure)
    if "form" in text and say.person:
        story.states[say.person].in_form = story.states[say.person].ac_unsure = True
        story.fighters[say.person] = None
        story.tell(FormTaken(**story.source(say), hp=figure.value))
        return
    by_maximum = [person for person in story.fighters if figure.maximum and person.sheet.hp == figure.maximum]
    if figure.maximum and people and people[0].sheet.hp not in (None, figure.maximum):
        story.has_unnamed_fighter |= say.by_gm and not by_maximum and not story.states[people[0]].in_form
        people, sure = (
            [one for one in by_maximum if len(by_maximum) == 1 and not story.states[people[0]].in_form],
            False,
        )
    for person in people if sure else people[:1]:
        if story.has_unnamed_fighter and story.states[person].hp and not story.acts:
            continue  # a second sheet under one name is that of the fighter whose name was not found
        if sure or figure.maximum or not figure.bare:
            _state(story, say, person, figure, sure=sure)


def _unnamed(story: Story, say: Say, figure: Figure) -> tuple[list[Person], bool]:
    by_maximum = [person for person in story.fighters if figure.maximum and person.sheet.hp == figure.maximum]
    if say.person and (not by_maximum or say.person in by_maximum):
        healed = story.aimed_at if story.aimed_at and story.aimed_at not in story.enemies(say.person) else None
        is_own = say.text.within(say.text.clause(figure.at), "me", "mine")
        return [say.person if is_own else healed or say.person], is_own or bool(figure.maximum) or not (
            figure.bare or story.aimed_at
        )
    earlier = [one for one in subjects(story, say, figure.at, whole_line=True) if one.creature or figure.maximum]
    is_stray_word = say.text.word(figure.at - 1).is_likely("NOUN") and not say.text.means(figure.at - 1, "hp")
    if is_stray_word:
        return [], False
    creatures = [person for person in story.roster.people.values() if person.creature]
    people = by_maximum if len(by_maximum) == 1 else earlier or (creatures if len(creatures) == 1 else [])
    return people, not story.acts or (len(people) == 1 and bool(figure.maximum))


def _state(story: Story, say: Say, person: Person, figure: Figure, *, sure: bool) -> None:
    state, sheet = story.states[person], person.sheet
    value, maximum = min(figure.value, MOST), figure.maximum and min(figure.maximum, MOST)
    story.fighters[person] = None
    is_start = (
        not state.touched
        and (state.hp is None or not story.acts)
        and value > 0
        and not (story.acts and maximum and value < maximum and sheet.hp)
    )
    if is_start and (not person.sheet_from_cast or maximum or say.by_gm):
        hp = maximum or (sheet.hp if sheet.hp and value <= sheet.hp else value)
        person.sheet, person.wounded = replace(sheet, hp=hp, start_hp=None if value == hp else value), False
    else:
        if sheet.hp is None and maximum:
            person.sheet, person.wounded = replace(sheet, hp=maximum), not person.creature
        _claim_stray_blow(story, person, value)
        if state.unsteady or state.in_form or any(one.text.any("unsteady") for one in story.post_says):
            cloud(story, say, [person], _MOST_REGAINED)
        story.tell(
            HpStated(
                **story.source(say), subject=person.name, hp=value, max_hp=maximum, doubts=() if sure else (Doubt.LINK,)
            )
        )
    if sure:
        state.hp, state.out, state.stated_in = value, not value, say
        for _, blow in open_blows(story, [person]):
            blow.closed |= blow.target is person


def _claim_stray_blow(story: Story, person: Person, hp: int) -> None:
    """A blow whose target was only guessed fell on whoever is now short by just that much."""
    sheet, pairs = person.sheet, [pair for pair in open_blows(story, []) if not pair[1].closed]
    before = story.states[person].hp or sheet.start_hp or sheet.hp
    lost = before and before - hp - sum(
        blow.final or act.amount or 0 for act, blow in pairs if blow.target is person and writing.hit(act)
    )
    for act, blow in pairs:
        if Doubt.TARGET in act.doubts and blow.target is not person and person in story.enemies(act.actor) and lost:
            amount = blow.final or act.amount or 0
            if lost == amount or (not hp and amount > lost > 0):
                blow.target = person
                return


def read_temp(story: Story, say: Say, at: int, value: int) -> None:
    text = say.text
    for person in subjects(story, say, at)[-1:] or [
        one for one in [story.aimed_at if say.by_gm else say.person] if one
    ]:
        state = story.states[person]
        story.fighters[person] = None
        is_summed_later = (
            any(place > at for place, _ in say.marked("temp", text.sentence(at)))
            and len(story.mentions(say)) < 2
            and bool(story.acts)
        )
        gives = (
            is_summed_later or text.within(range(at - 4, at), "takes", "gain")
        ) and story.place > state.temp_granted_at
        gives &= not text.means(at - 1, "left", "in-all") or is_summed_later
        if text.within(text.clause(at), "was"):
            continue
        if gives:
            state.temp_granted_at = story.place
            story.tell(TempHpGranted(**story.source(say), subject=person.name, amount=value))
        else:
            story.tell(TempHpStated(**story.source(say), subject=person.name, amount=value))
