"""Stat lines: AC, speed, class and defences."""

from msgspec.structs import replace

from parser.dnd.cast.sheets import CLASSES, DEFENCES, with_defences
from parser.dnd.lines.says import Marker, Say
from parser.dnd.story import Story
from parser.dnd.table.subjects import subjects

_PASSING_AC = ("form", "reaction", "cover-2", "cover-5", "cover")


def read_stats(story: Story, say: Say) -> None:
    for at, marker in [*say.marked("ac"), *say.marked("speed")]:
        if _is_stat_line(story, say, at):
            _read_measure(story, say, at, marker)
    if "wards" in say.text and not say.marked("ac"):
        for person in story.named(say) or filter(None, [say.person]):
            story.states[person].ac_unsure = True
    _read_traits(story, say)


def _is_stat_line(story: Story, say: Say, at: int) -> bool:
    text, sentence = say.text, say.text.sentence(at)
    is_of_a_blow = say.marked("roll", None if story.acts else sentence) or text.means(at - 1, "against")
    return not is_of_a_blow and not text.within(sentence, "hit-call", "miss-call", *_PASSING_AC)


def _read_measure(story: Story, say: Say, at: int, marker: Marker) -> None:
    unnamed = [say.person] if say.person else subjects(story, say, at, whole_line=True) or story.only_creature()
    people = subjects(story, say, at) or unnamed
    differing = [person for person in people if getattr(person.sheet, marker.kind) not in (None, marker.value)]
    story.has_unnamed_fighter |= say.by_gm and differing == people and not story.acts
    for person in people:
        person.sheet = replace(person.sheet, **{marker.kind: getattr(person.sheet, marker.kind) or marker.value})
        if marker.kind == "ac":
            story.enlist(person)
            story.states[person].ac_unsure |= person in differing or _gives_another_ac(say, at)


def _read_traits(story: Story, say: Say) -> None:
    text = say.text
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
