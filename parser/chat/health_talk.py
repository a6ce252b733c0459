"""What lines say about HP, apart from the price of a blow."""

from msgspec.structs import replace

from domain.events import DamageDealt, Doubt, HealingDone, HpStated, SheetPosted, Unread
from domain.posts import Mode
from parser.chat.exchange import AIDING
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.subjects import Subjects, subjects_of
from parser.figures import Figure, Role
from parser.roster import Person
from parser.sheets import MOST
from parser.text import Text

_PLACING = ("в", "во", "на", "in")
_STRANGE_WORDS = 2  # that a clause about HP may hold
_HAVING = ("у", "have", "has", "on", "i'm", "im", "you're")


def read_figures(scene: Scene, line: Line) -> None:
    start = 0
    for figure in line.figures:
        if figure.role is Role.TOTAL:
            if not (_is_of_another_time(line.text, figure) or _repeats_the_price(scene, line, figure)):
                _total(scene, line, figure, start)
        elif (
            figure.role is not Role.AMOUNT
            and line not in scene.priced
            and line.narrates
            and (line.by_gm or not figure.bare)
        ):
            _change(scene, line, figure, start)
        start = figure.at + 1


def _total(scene: Scene, line: Line, figure: Figure, start: int) -> None:
    people, sure = _owners(scene, line, figure, start)
    is_shared = line.text.within(line.text.clause(figure.at), "each", "everyone")
    for person in people:
        fighter = scene.present[person]
        if is_shared and figure.value == fighter.max_hp and not fighter.could_have(figure.value):
            continue  # what everyone starts with
        _learn_maximum(scene, line, person, figure)
        may_have_healed = scene.habits[person].unread_deed and fighter.most < figure.value <= (fighter.max_hp or 0)
        is_shaky = not fighter.could_have(figure.value) and (may_have_healed or _may_be_no_total(scene, line, figure))
        doubts = () if sure and not is_shaky else (Doubt.LINK,)
        scene.emit(
            HpStated(**scene.source(line), subject=person.name, hp=figure.value, max_hp=figure.maximum, doubts=doubts)
        )


def _owners(scene: Scene, line: Line, figure: Figure, start: int) -> Subjects:
    named, sure = subjects_of(line, figure.at, start, scene.mentions(line.text), list(scene.present))
    people = [person for person in named if person in scene.present]
    if struck := _struck_instead(scene, line, figure, people):
        people = [struck]
    elif not sure:
        people = people or [person for person in usual_subjects(scene, line) if person in scene.present]
        fitting = [person for person in people if scene.present[person].could_have(figure.value)]
        is_hp = not figure.bare or figure.maximum is not None or line.text.any("left", "mine", "at")
        people, sure = (fitting or people)[:1], bool(fitting) or (len(people) == 1 and is_hp)
    if _counts_a_thing(scene, line, figure):
        people = [one for one in people if scene.present[one].could_have(figure.value)]
        people = [one for one in people if scene.present[one].max_hp == figure.maximum]
    return people, sure


def _counts_a_thing(scene: Scene, line: Line, figure: Figure) -> bool:
    """«Стрел 2/5»: the fraction's clause opens with a noun that is nobody."""
    text = line.text
    noun, clause = text.word(figure.at - 1), text.clause(figure.at)
    is_thing = (
        noun.is_likely("NOUN", "inan") and clause.start == figure.at - 1 and not scene.fighters_named(text, clause)
    )
    return figure.bare and figure.maximum is not None and is_thing


def _may_be_no_total(scene: Scene, line: Line, figure: Figure) -> bool:
    """An unknown verb governs the figure, or it stands in a player's remark that is mostly about something else."""
    text = line.text
    verb = text.word(figure.at - 1)
    if verb.is_likely("VERB") and not verb.senses and not figure.maximum:
        return True
    if line.by_gm or line.mode in (Mode.ME, Mode.DO, Mode.TRY):
        return False
    clause, names = text.clause(figure.at), {at for found in scene.mentions(text) for at in range(found.at, found.end)}
    strange = [at for at in clause if at not in names and text.words[at].lemmas and not text.words[at].senses]
    is_not_now = text.within(clause, "was", "everyone", "each") or any(
        text.words[at].is_likely("futr") for at in clause
    )
    return is_not_now or len(strange) > _STRANGE_WORDS or any(text.word(at - 1).text in _PLACING for at in strange)


def _is_of_another_time(text: Text, figure: Figure) -> bool:
    """What they began with, what they have lost of it, or what one more blow would leave."""
    sentence, clause = text.sentence(figure.at), text.clause(figure.at)
    foresees = text.within(range(sentence.start, sentence.start + 2), "more", "again") and text.within(
        range(sentence.start, clause.stop + 2), "and"
    )
    is_part = text.means(figure.at - 1, "of") or (
        text.word(figure.at - 1).is_likely("VERB") and text.means(figure.at - 1, "lose")
    )
    return foresees or is_part or text.within(clause, "outset")


def _repeats_the_price(scene: Scene, line: Line, figure: Figure) -> bool:
    """«С тебя 1 ХП» after a hit for 1: no word makes the figure what is left, and it cannot be that."""
    last, text = scene.last, line.text
    if not last or line not in last.aftermath or figure.maximum:
        return False
    clause = text.clause(figure.at)
    has_verb = any(text.words[at].is_likely("VERB") and not text.words[at].senses for at in clause if at < figure.at)
    if not has_verb and scene.fighters_named(text, range(text.sentence(figure.at).start, figure.at)):
        return False
    if text.within(clause, "left", "mine", "at") or any(text.words[at].text in _HAVING for at in clause):
        return False
    return any(
        hit.amount == figure.value and not scene.present[target].could_have(figure.value)
        for target in last.aim.targets
        for hit in scene.habits[target].hits[-1:]
    )


def _struck_instead(scene: Scene, line: Line, figure: Figure, people: list[Person]) -> Person | None:
    """In «Ян попадает, у неё 2 ХП» the attacker heads the sentence, and the figure is the target's."""
    last, text = scene.last, line.text
    if not last or line not in last.aftermath or people != [last.actor] or len(last.aim.targets) != 1:
        return None
    (target,) = last.aim.targets
    own = [found.end for found in scene.mentions(text) if last.actor in found.people and found.at < figure.at]
    between = range(own[-1], figure.at) if own else range(0)
    is_nearer = target in scene.fighters_named(text, between) or text.within(between, "him", "her")
    fits = scene.present[target].could_have(figure.value) and not scene.present[last.actor].could_have(figure.value)
    return target if is_nearer and fits else None


def _change(scene: Scene, line: Line, figure: Figure, start: int) -> None:
    """A loss or gain that no attempt accounts for: a retelling, the GM's doing, or something unread."""
    named, sure = subjects_of(line, figure.at, start, scene.mentions(line.text), list(scene.present), victim=True)
    people = [person for person in named or usual_subjects(scene, line) if person in scene.present]
    if not people or (not named and line.mode is Mode.DO and people == [line.person]):
        scene.emit(Unread(**scene.source(line)))
        return
    doubts = () if sure or line.mode is Mode.ME else (Doubt.TARGET,)
    for person in people if sure else people[:1]:
        if figure.role is Role.GAIN:
            scene.emit(HealingDone(**scene.source(line), target=person.name, amount=figure.value, doubts=doubts))
        elif (fresh := figure.value - _already_counted(scene, line, person, figure.value)) > 0:
            scene.emit(DamageDealt(**scene.source(line), target=person.name, amount=fresh, doubts=doubts))


def _already_counted(scene: Scene, line: Line, person: Person, amount: int) -> int:
    hits = scene.habits[person].hits
    unpriced = [hit for hit in hits if not hit.stated]
    for hit in unpriced:
        hit.stated = True
    echoes = not unpriced and hits and hits[-1].amount == amount and not line.by_gm
    return amount if echoes else sum(hit.amount for hit in unpriced)


def usual_subjects(scene: Scene, line: Line) -> list[Person]:
    """Whom a figure is about when no word says: the one just hit or healed, or whoever is speaking."""
    last = scene.last
    if not line.person or (line.by_gm and line.mode is not Mode.ME):
        return list(last.aim.targets) if last else []
    if last and line.person is last.actor and last.aim.targets and (line is last.line or line in last.aftermath):
        only_them = line.mode in (Mode.DO, Mode.TRY) or last.deed.kind in AIDING
        return list(last.aim.targets) if only_them else [*last.aim.targets, line.person]
    return [line.person]


def _learn_maximum(scene: Scene, line: Line, person: Person, figure: Figure) -> None:
    """The first figure for one whose HP was only assumed tells the maximum."""
    fighter = scene.present[person]
    if person.sheet.hp is not None or fighter.max_hp is None or not figure.value:
        return
    changes = [change.change for change in scene.fight.ledger if change.name == person.name]
    has_the_say = person.creature and (line.by_gm or line.person is person)
    if figure.maximum or has_the_say or (not changes and figure.value >= fighter.max_hp):
        person.sheet = replace(person.sheet, hp=min(MOST, figure.maximum or max(1, figure.value - sum(changes))))
        scene.emit(SheetPosted(**scene.source(line, person), sheet=person.sheet, sheet_known=person.sheet_known))
