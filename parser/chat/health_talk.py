"""What lines say about HP, life and sheets, apart from the price of a blow."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import DamageDealt, Doubt, HealingDone, HpStated, Life, LifeStated, SheetPosted, Unread
from domain.posts import Mode
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.subjects import subjects_of
from parser.figures import Figure, Role
from parser.roster import Person

_LIVES = (
    ("temporarily-dead", Life.TEMPORARILY_DEAD),
    ("dead", Life.DEAD),
    ("dying", Life.DEAD),
    ("down", Life.DOWN),
    ("collapse", Life.DOWN),
    ("revived", Life.UP),
)
LIFE_SENSES = tuple(sense for sense, _ in _LIVES)


def state_total(scene: Scene, line: Line, figure: Figure, start: int, last: Exchange | None) -> None:
    """`start` is where the words about the previous figure end."""
    if figure.bare and line.mode is Mode.SPEECH and not line.by_gm:
        return
    named, sure = subjects_of(line, figure.at, start, scene.mentions(line.text), list(scene.present))
    people = [person for person in named if person in scene.present]
    if not sure:
        people = people or _usual_subjects(line, last)
        fitting = [
            person for person in people if person in scene.present and scene.present[person].could_have(figure.value)
        ]
        sure = len(people) == 1 and not (
            figure.bare and not line.text.any("left", "mine", "at") and figure.maximum is None
        )
        people = fitting[:1] or people[:1]
        sure = sure or bool(fitting)
    for person in people:
        if person in scene.present:
            _learn_maximum(scene, line, person, figure)
            source = scene.source(line) | ({"actor": line.author} if line.by_gm else {})
            scene.emit(
                HpStated(
                    **source,
                    subject=person.name,
                    hp=figure.value,
                    max_hp=figure.maximum,
                    doubts=() if sure else (Doubt.LINK,),
                )
            )


def state_change(scene: Scene, line: Line, figure: Figure, start: int, last: Exchange | None) -> None:
    """A loss or gain that no attempt accounts for: a retelling, the GM's doing, or something unread."""
    if not line.narrates or (figure.bare and not line.by_gm):
        return
    named, sure = subjects_of(line, figure.at, start, scene.mentions(line.text), list(scene.present), victim=True)
    people = [person for person in named if person in scene.present] or _usual_subjects(line, last)[:1]
    if not named and line.mode is Mode.DO and people == [line.person]:
        people = []
    if not people:
        scene.emit(Unread(**scene.source(line)))
    for person in people if sure else people[:1]:
        doubts = () if sure or line.mode is Mode.ME else (Doubt.TARGET,)
        if figure.role is Role.GAIN:
            scene.emit(HealingDone(**scene.source(line), target=person.name, amount=figure.value, doubts=doubts))
            continue
        hits = scene.habits[person].hits
        unpriced = [hit for hit in hits if not hit.stated]
        counted = sum(hit.amount for hit in unpriced)
        for hit in unpriced:
            hit.stated = True
        if not unpriced and hits and hits[-1].amount == figure.value and not line.by_gm:
            continue
        if figure.value > counted:
            scene.emit(
                DamageDealt(**scene.source(line), target=person.name, amount=figure.value - counted, doubts=doubts)
            )


def state_life(scene: Scene, line: Line, last: Exchange | None) -> None:
    text = line.text
    struck = last.aim.targets if last and line in last.aftermath else ()
    said: set[Person] = set()
    for sense, life in _LIVES:
        for at in text.said.get(sense, ()):
            if text.asks(at) or text.within(text.clause(at), "was", "closing") and sense != "collapse":
                continue
            named, sure = subjects_of(line, at, text.sentence(at).start, scene.mentions(text), list(scene.present))
            people = (
                named
                if sure
                else [one for one in struck if not named or one in named][:1] or _usual_subjects(line, last)[:1]
            )
            for person in people:
                if (
                    person in scene.present
                    and person not in said
                    and _is_credible(scene, line, person, sense, person in struck)
                ):
                    said.add(person)
                    scene.emit(LifeStated(**scene.source(line), subject=person.name, life=life))


def _is_credible(scene: Scene, line: Line, person: Person, sense: str, struck: bool) -> bool:
    fighter = scene.present[person]
    if sense == "revived":
        return fighter.life is Life.DOWN and line.by_gm
    if sense == "dying" and not person.creature:
        return False
    if fighter.life is not Life.UP:
        return sense != "collapse" or (struck and fighter.most > 0)
    if sense == "collapse" or sense == "temporarily-dead":
        return False
    wounded = bool(scene.habits[person].hits)
    return (struck and wounded) or (line.by_gm and person.creature and wounded)


def _usual_subjects(line: Line, last: Exchange | None) -> list[Person]:
    """Whom a figure is about when no word says: the one just hit or healed, or whoever is speaking."""
    struck = list(last.aim.targets) if last and (line is last.line or line in last.aftermath) else []
    if line.by_gm and line.mode is not Mode.ME or not line.person:
        return struck or (list(last.aim.targets) if last else [])
    if last and line.person is last.actor and struck:
        return (
            struck
            if line.mode in (Mode.DO, Mode.TRY) or last.deed.kind.value in ("heal", "first-aid")
            else list(dict.fromkeys([*struck, line.person]))
        )
    return [line.person]


def _learn_maximum(scene: Scene, line: Line, person: Person, figure: Figure) -> None:
    fighter = scene.present[person]
    if person.sheet.hp is not None or fighter.hp is None or fighter.max_hp is None:
        return
    unscathed = len(fighter.grounds) == 1 and not any(change.name == person.name for change in scene.fight.ledger)
    lost = -sum(change.change for change in scene.fight.ledger if change.name == person.name)
    if figure.maximum:
        maximum = figure.maximum
    elif (person.creature and (line.by_gm or line.person is person)) or (unscathed and figure.value >= fighter.max_hp):
        maximum = figure.value + lost
    else:
        return
    if 0 < maximum <= 100_000 and figure.value:
        person.sheet = replace(person.sheet, hp=maximum)
        scene.emit(SheetPosted(**scene.source(line, person), sheet=person.sheet, sheet_known=person.sheet_known))


def spans(found: list[Figure]) -> Iterator[tuple[Figure, int]]:
    """Each figure, with where the words about it may start."""
    start = 0
    for figure in found:
        yield figure, start
        start = figure.at + 1
