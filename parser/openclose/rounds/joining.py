"""Which fight a post belongs to, and how a character enters one."""

from msgspec.structs import replace

from domain.events import CombatantJoined, DistanceStated, Doubt, FightBegan, Kind, PlaceStated, SideTaken, WallStated
from parser.openclose.bout import Bout
from parser.openclose.deeds.halves import Half
from parser.openclose.scene import Scene
from parser.prose.posters import Entry
from parser.roster import Person

_HELPFUL = (Kind.HEAL, Kind.SHIELD)
_LATELY = 8  # posters among whom an unnamed opponent is looked for


def bout_for(scene: Scene, entry: Entry, actor: Person, half: Half) -> Bout | None:
    struck = [one for deed in half.deeds if deed.kind is Kind.ATTACK for one in deed.targets]
    helped = [one for deed in half.deeds if deed.kind in _HELPFUL for one in deed.targets]
    own, acts = scene.bout_of(actor), half.declares() or (half.marked and bool(half.deeds))
    if own and not own.over:
        others = (theirs for other in struck + helped if (theirs := scene.running(other)) and theirs is not own)
        scene.links.update(frozenset((*own.people, *theirs.people)) for theirs in others)
        return own
    if own and _goes_on(own, half, struck):
        return own if acts or not own.ended else None
    if not (acts or half.tells()):
        return None
    if not struck and not helped:
        answered = scene.answered(entry)
        struck = scene.dossiers[actor].foes[:1] or ([answered] if answered else [])
    for other in (*struck, *helped, *_companions(scene, actor)):
        if bout := scene.running(other):
            aimed = other in (*struck, *helped)
            if not (_is_expected(scene, actor) or half.marked or (aimed and half.declares())):
                return None  # an onlooker
            side = bout.side(other) if other in helped else 1 - bout.side(other) if aimed else _side(scene, bout, actor)
            join(scene, bout, entry, actor, side)
            return bout
    if not (half.marked or _is_hostile(actor, half, bool(struck))):
        return None
    target = struck[0] if struck else _lone_opponent(scene, entry, actor)
    return _begin(scene, entry, actor, target, half) if target else None


def join(scene: Scene, bout: Bout, entry: Entry, person: Person, side: int) -> None:
    dossier, name, earlier = scene.dossiers[person], person.name, scene.bout_of(person)
    start_hp = person.sheet.start_hp if not earlier and person.sheet.start_hp is not None else dossier.start_hp
    wounded = earlier is not None and (was := earlier.fold.combatants[name]).hp != was.max_hp
    unsure = start_hp is None and (wounded or bout.began.midway)
    bout.people[name] = person
    if dossier.unplaced is not None and entry.place - dossier.unplaced < _LATELY:
        bout.passed_over.add(max(dossier.unplaced, bout.first_place))
    scene.enlist(person, bout)
    bout.tell(
        CombatantJoined,
        entry,
        "",
        actor=name,
        sheet=replace(person.sheet, start_hp=start_hp),
        sheet_known=person.sheet_known or scene.no_abilities,
        newcomer=bout.fold.rounds > 1,
        doubts=(Doubt.AMOUNT,) if unsure else (),
    )
    bout.tell(SideTaken, entry, "", actor=name, side=side, perks=tuple(sorted(dossier.perks)))
    foes = [bout.people[foe] for foe in bout.fold.foes(name)]
    listed = scene.cell(person.sheet.at or "") if not earlier else ""
    if cell := dossier.cell or listed or next((scene.dossiers[foe].facing for foe in foes), ""):
        bout.tell(PlaceStated, entry, "", subject=name, cell=cell)
    for foe in foes:
        if dossier.facing and foe.name not in bout.fold.field.cells:
            bout.tell(PlaceStated, entry, "", subject=foe.name, cell=dossier.facing)
        if (gap := _gap(scene, person, foe, first=len(bout.people) == 2 or bout.fold.rounds <= 1)) is not None:
            bout.tell(DistanceStated, entry, "", between=(name, foe.name), cells=gap)
    for grant in dossier.grants:
        bout.add(replace(grant, fight=bout.began.fight, post=entry.post.id, quote=""), entry.place)
    dossier.start_hp, dossier.cell, dossier.grants = None, "", []
    for one in (person, *foes) if foes else ():
        scene.dossiers[one].facing = ""


def _gap(scene: Scene, one: Person, other: Person, first: bool) -> int | None:
    for first_name, second_name, cells in scene.cast.distances:
        if {scene.roster.known_as(first_name), scene.roster.known_as(second_name)} == {one, other}:
            return cells
    gaps = (scene.dossiers[one].gap, scene.dossiers[other].gap) if first else ()
    return next((gap for gap in gaps if gap is not None), None)


def _is_expected(scene: Scene, person: Person) -> bool:
    return bool(person.sheet_known or person.sheet.hp or person.sheet.side or scene.dossiers[person].cell)


def _is_hostile(actor: Person, half: Half, aimed: bool) -> bool:
    """Enough to begin a fight, with no word of opening a round."""
    blows = [deed for deed in half.deeds if deed.kind is Kind.ATTACK and deed.firmness]
    if half.has("planning") and not any(deed.plain for deed in blows):
        return False
    if not (aimed or actor.sheet_known) and all(deed.noun for deed in half.deeds):
        return False
    sprung = half.has("ambush") and not half.has("planning") and bool(blows or half.declares())
    return sprung or any(deed.targets or not deed.guessed for deed in blows)


def _goes_on(bout: Bout, half: Half, struck: list[Person]) -> bool:
    """After its end, a fight is taken up again unless the post starts a new one."""
    return half.number not in (0, 1) and not half.has("ambush") and all(one.name in bout.people for one in struck)


def _companions(scene: Scene, actor: Person) -> list[Person]:
    linked = [scene.roster.people.get(name) for pair in scene.links if actor.name in pair for name in sorted(pair)]
    sided = [person for person in scene.roster.people.values() if person.sheet.side]
    one_fight = actor.sheet.side and len({person.sheet.side for person in sided}) == 2
    return [*scene.dossiers[actor].foes, *filter(None, linked), *(sided if one_fight else ())]


def _side(scene: Scene, bout: Bout, person: Person) -> int:
    for other in bout.people.values():
        if other in scene.dossiers[person].foes:
            return 1 - bout.side(other)
        if person.sheet.side and other.sheet.side:
            return bout.side(other) if person.sheet.side == other.sheet.side else 1 - bout.side(other)
    order = bout.fold.order
    answered = any(bout.fold.sides[name] != order.opening_side for name in order.posted)
    return 1 - order.opening_side if answered else order.opening_side


def _lone_opponent(scene: Scene, entry: Entry, actor: Person) -> Person | None:
    """With nobody named, it is whoever answers next, or else the last free character to have posted."""
    for later in scene.entries[entry.place + 1 : entry.place + _LATELY]:
        answers = entry in later.parents or later.has("close")
        if later.person not in (None, actor) and answers and not scene.running(later.person):
            if later.has("close", "strike", "move", "cover"):
                return later.person
    listed = [person for person in scene.roster.people.values() if person.sheet_known or person.sheet_from_cast]
    free = [one for one in (*listed, *scene.seen[-_LATELY:]) if one is not actor and not scene.running(one)]
    free = [one for one in free if not actor.sheet.side or one.sheet.side != actor.sheet.side]
    with_sheets = [one for one in free if one.sheet_known or one.sheet.hp]
    following = scene.entries[entry.place + 1 : entry.place + 3]
    posts_next = [later.person for later in following[:1] if later.person in with_sheets]
    strike_next = [later.person for later in following if later.has("strike") and later.person not in (None, actor)]
    return next(iter([*posts_next, *with_sheets[-1:], *strike_next, *free[-1:]]), None)


def _begin(scene: Scene, entry: Entry, actor: Person, target: Person, half: Half) -> Bout:
    midway = (half.number or 0) > 1 or (half.closes and half.number != 0)
    began = FightBegan(
        fight=len(scene.bouts) + 1, post=entry.post.id, quote=half.quote, rules="openclose", midway=midway
    )
    bout = Bout(began, entry.place, scene.cast.house)
    scene.bouts.append(bout)
    if scene.dossiers[actor].gap is None and scene.dossiers[target].gap is None:
        scene.dossiers[actor].gap = scene.gap
    for wall in (*scene.walls, *((scene.cell(one), scene.cell(other)) for one, other in scene.cast.walls)):
        bout.tell(WallStated, entry, "", between=wall)
    scene.gap, scene.walls = None, []
    join(scene, bout, entry, actor, 0)
    join(scene, bout, entry, target, 1)
    return bout
