"""All that a line in a fight says, as against what it does. Each matter has a reader of its own."""

from msgspec.structs import replace

from domain.events import SheetPosted
from domain.posts import Mode
from parser.chat import bounds, grants, health_talk, leeway, life_talk, roll_talk, sheet_talk, turn_talk
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.sides import note_sides

_GRANT_REACH = 4
_SHEETS_AHEAD = 12


def read_talk(scene: Scene, line: Line) -> None:
    text = line.text
    is_talk = line.mode not in (Mode.TRY, Mode.ME)
    is_sheet = is_talk and (bool(line.figures) or text.any(*sheet_talk.FEATURES)) and _read_sheets(scene, line)
    if line.figures and not is_sheet:
        health_talk.read_figures(scene, line)
    if (line.narrates or line.out_of_character) and text.any(*life_talk.LIVES):  # a game's own deaths are notices
        life_talk.read_life(scene, line)
    if text.any("success", "failure", "cite", "mine", "initiative"):
        roll_talk.read_citation(scene, line)
    if text.any("advantage", "disadvantage"):
        roll_talk.read_edges(scene, line)
    if not text.said:
        return
    if is_talk:
        _read_arrangements(scene, line)
    if line.mode is not Mode.TRY and (line.by_gm or text.any("pass", "skip", "unfinished")):
        turn_talk.read_turns(scene, line)
    if text.any("yield", "flee"):
        turn_talk.read_leaving(scene, line)


def _read_arrangements(scene: Scene, line: Line) -> None:
    """Leave, sides, rounds and order, which no /me or /try settles."""
    text, official = line.text, line.out_of_character or line.mode is Mode.NOTICE
    if text.any(*grants.SENSES):
        _read_grant(scene, line)
    if text.any("against", "siding"):
        note_sides(line, scene.mentions(text))
    if "round" in text and (official or len(text.words) <= 4):
        turn_talk.read_round(scene, line)
    if official and bounds.may_list_order(text):
        turn_talk.read_order(scene, line)
    if text.states("waves-on"):
        turn_talk.read_waving_on(scene, line)
    if line.mode is Mode.OOC and line.person in scene.present and leeway.foretells_a_deed(text):
        turn_talk.read_intent(scene, line)


def _read_sheets(scene: Scene, line: Line) -> bool:
    """Read the line as a sheet if it is one, and tell whether that accounts for its figures."""
    if not _is_sheet(scene, line):
        return False
    ledger = scene.fight.ledger
    coming = (one.person for one in scene.lines[line.place : line.place + _SHEETS_AHEAD] if one.person and not ledger)
    scarred = {person: person.sheet for person in scene.present if any(change.name == person.name for change in ledger)}
    people = sheet_talk.read_sheets(
        line, scene.roster, list(dict.fromkeys([*scene.present, *coming])), scene.fight.house
    )
    for person in people:
        if person in scarred:
            person.sheet = replace(person.sheet, hp=scarred[person].hp, start_hp=scarred[person].start_hp)
        if person in scene.present:
            scene.emit(SheetPosted(**scene.source(line, person), sheet=person.sheet, sheet_known=person.sheet_known))
    return bool(people) and scarred.keys().isdisjoint(people)


def _is_sheet(scene: Scene, line: Line) -> bool:
    text, fight = line.text, scene.fight
    if line in scene.priced:
        return False
    if not (line.out_of_character or line.mode is Mode.NOTICE or "sheet" in text):
        return not fight.attempts and "hp" in text
    people = [line.person, *(person for mention in scene.mentions(text) for person in mention.people)]
    introduces = "hp" in text and any(person and person not in scene.present for person in people)
    claims_ability = "ability" in text and text.any("me", "mine")
    return not (fight.turns.turn or fight.ledger) or introduces or claims_ability or text.any("sheet", "no-abilities")


def _read_grant(scene: Scene, line: Line) -> None:
    earlier = scene.lines[max(0, line.place - _GRANT_REACH) : line.place]
    if grant := grants.grant_in(
        line, earlier, scene.mentions(line.text), fight=scene.number, lasting=not scene.fight.attempts
    ):
        scene.emit(grant)
        for person in scene.present if "dodge-roll" in grant.waives else ():
            scene.habits[person].may_dodge |= grant.subject in ("", person.name)
