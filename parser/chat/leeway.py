"""Lines that were not understood, and that by their place could make a deed lawful."""

from domain.posts import Mode
from parser.chat import deeds
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person
from parser.text import Text

_ASIDES = (Mode.OOC, Mode.SPEECH)
_ROLL_CALL = 10  # lines around the first roll of initiative


def may_have_rolled_unread(scene: Scene, actor: Person) -> bool:
    """They have no initiative, yet wrote a number or asked for dice while the others were rolling."""
    order = scene.fight.turns.order
    if not order.rolls or scene.present[actor] in (*order.rolls, *order.seats):
        return False
    near = scene.lines[max(0, scene.first_place - _ROLL_CALL) : scene.first_place + _ROLL_CALL]
    own = (
        line for line in near if line.person is actor or (not line.person and actor in scene.fighters_named(line.text))
    )
    return any(
        line.mode is Mode.ROLL or (line.has_digit and not line.figures and "unit" not in line.text) for line in own
    )


def may_be_called_for(scene: Scene, actor: Person) -> bool:
    """Since their last roll, or just before it, someone has said what may be leave to roll again."""
    last = scene.last
    if not last or last.actor is not actor or last.line.by_gm:
        return False
    before = scene.lines[max(0, last.line.place - 1)]
    if before.by_gm and _is_open_remark(before) and not before.text.any("turn", "round", "order", "initiative"):
        if _is_table_talk(before) and (_addresses(scene, before, actor) or actor in scene.fighters_named(before.text)):
            return True
    remarks = filter(_is_open_remark, last.aftermath)
    return any(_may_invite(scene, line, actor, failed=not last.succeeded) for line in remarks)


def may_be_let_go(scene: Scene, held: Person, now: Line) -> bool:
    """Since the hold was told, its holder or the GM has written something that does not speak of keeping it."""
    grapple = scene.habits[held].grappled_in
    if not grapple or not scene.stance(held).held:
        return False
    told = grapple.narrations[:1]
    since = (line for line in scene.lines[grapple.line.place + 1 : now.place] if line not in told)
    for line in reversed([line for line in since if line.person is grapple.actor or line.by_gm]):
        text = line.text
        if text.any("grapple", "grab", "keep", "still") and not text.any("release", "escape"):
            return False
        if line.mode is Mode.TRY or line.figures or text.any("round", "turn", "miss", "dodge"):
            continue
        is_about_them = line.by_gm and held in scene.fighters_named(text)
        disowns = not text.denied.keys().isdisjoint(("keep", "grab", "grapple"))
        if line.mode not in _ASIDES or is_about_them or disowns or text.any("agree", "permit", "release"):
            return True
    return False


def foretells_a_deed(text: Text) -> bool:
    """It says what is to come, as a readying does in any words."""
    to_come = [word for word in text.words if word.is_likely("VERB", "futr") or word.text in ("will", "i'll")]
    threatens = deeds.blow_at(text) is not None or "trigger" in text or any("hurt" in word.senses for word in to_come)
    return text.any("ready", "await") or (bool(to_come) and threatens)


def _is_open_remark(line: Line) -> bool:
    return not line.figures and "refuse" not in line.text


def _is_table_talk(line: Line) -> bool:
    return line.mode in _ASIDES and ("cite" in line.text or not line.text.any("miss", "dodge"))


def _may_invite(scene: Scene, line: Line, actor: Person, *, failed: bool) -> bool:
    if line.by_gm:
        return (failed and _is_table_talk(line)) or _addresses(scene, line, actor)
    is_anothers_aside = line.mode is Mode.OOC and line.person is not actor
    return is_anothers_aside and line.text.any("reroll", "again", "cite", "takeback", "bids", "permit")


def _addresses(scene: Scene, line: Line, person: Person) -> bool:
    text = line.text
    by_name = any(person in found.people and len(text.clause(found.at)) == 1 for found in scene.mentions(text))
    return by_name or "you" in text or any(word.is_likely("impr") for word in text.words)
