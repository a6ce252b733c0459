"""Where a fighter stands before their actions, and how an ambusher gets there."""

from domain.events import AmbushSprung, DistanceStated, Doubt, Kind, PlaceStated
from parser import names
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import Deed
from parser.openclose.deeds.halves import Half
from parser.openclose.scene import Scene
from parser.prose.posters import Entry
from parser.roster import Person


def is_ambush(bout: Bout, half: Half) -> bool:
    appears = half.has("ambush") or any(deed.ability and deed.ability.kind == "ambush" for deed in half.deeds)
    return bout.fold.order.opening is None and (half.number == 0 or (appears and half.number is None))


def set_out(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    """A player's word only fills what is not known."""
    field, cell = bout.fold.field, _origin(half)
    if cell and (actor.name not in field.cells or actor.name in field.astray):
        bout.tell(PlaceStated, entry, half.quote, subject=actor.name, cell=scene.cell(cell))
    _tell_gap(bout, entry, actor, half, half.listing.opening_gap)


def spring_ambush(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    """The ambusher appears where the post says, or else likely beside the target."""
    name, cell, gap = actor.name, _origin(half), half.listing.opening_gap
    for deed in half.deeds:
        if deed.kind is not Kind.ATTACK:
            cell, gap = deed.cell or cell, gap if deed.gap is None else deed.gap
    bout.tell(DistanceStated, entry, "", between=(name, bout.foes(actor)[0].name), cells=0, doubts=(Doubt.AMOUNT,))
    if cell:
        bout.tell(PlaceStated, entry, half.quote, subject=name, cell=scene.cell(cell))
    elif name in bout.fold.field.cells:
        bout.remove([event for event in bout.latest(PlaceStated) if event.subject == name])
    _tell_gap(bout, entry, actor, half, gap)
    quote = next((passage.quote for passage in half.passages if "ambush" in passage.text), half.quote)
    bout.tell(AmbushSprung, entry, quote, able=_can_appear(scene, actor, half), planned=scene.dossiers[actor].planned)


def without_appearing(deeds: list[Deed]) -> list[Deed]:
    """In an ambush, appearing is free, whatever the ability costs at other times."""
    others = (deed for deed in deeds if deed.kind not in (Kind.EFFECT, Kind.DEFEND, Kind.MOVE))
    return [deed for deed in others if not deed.unlisted or deed.targets or len(deeds) == 1]


def _origin(half: Half) -> str:
    return next((deed.origin for deed in half.deeds if deed.origin), "")


def _tell_gap(bout: Bout, entry: Entry, actor: Person, half: Half, gap: int | None) -> None:
    foes = bout.foes(actor)
    known = bout.fold.field.between(actor.name, foes[0].name)
    if gap is not None and len(foes) == 1 and not (known and known.sure):
        bout.tell(DistanceStated, entry, half.quote, between=(actor.name, foes[0].name), cells=gap)


def _can_appear(scene: Scene, actor: Person, half: Half) -> bool | None:
    abilities = actor.sheet.ability
    if any(ability.kind == "ambush" for ability in abilities):
        return True
    used = any(deed.ability in abilities and deed.kind is not Kind.ATTACK for deed in half.deeds)
    named = (word for clause in half.clauses for word in clause.words[1:] if word.capital and not word.senses)
    known = {*actor.parts, *(part for one in abilities for part in names.parts(one.name))}
    unread = any(known.isdisjoint(word.lemmas) and scene.dossiers[actor].wording & {*word.lemmas} for word in named)
    if scene.dossiers[actor].sudden or unread or any(one.kind in ("other", "move") for one in abilities):
        return True if used else None
    return False if (actor.sheet_known or scene.no_abilities) and not used else None
