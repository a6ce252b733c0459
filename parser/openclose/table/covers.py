"""Rolls, and what settles a contested cover: a roll, the GM's word, or the loser's own."""

from collections.abc import Sequence
from itertools import takewhile

from domain.events import Kind, RollCited, RollMade, RoundAction
from domain.posts import Roll
from parser.openclose.bout import Bout
from parser.openclose.scene import Scene
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person
from parser.text import Text

_TOTALS = range(1001)
_BOT_DELAY = 3  # posts between a call for a roll and its result
_MOST_ROLLS = 20  # for one cover: further dice are rolled for something else


def note_rule(scene: Scene, passages: Sequence[Passage]) -> None:
    """The totals on which the table says that cover holds."""
    for passage in passages if any(one.text.any("cover", "contested") for one in passages) else ():
        text = passage.text
        for clause in passage.clauses:
            for at, number in clause.numbers():
                inclusive = text.word(at + 1).text == "+" or text.within(range(at - 1, at + 2), "at-least")
                if text.means(at + 1, "cell", "damage", "hp") or text.any("cooldown"):
                    continue
                if inclusive or text.means(at - 1, "above"):
                    scene.cover_holds = _TOTALS[number + (not inclusive) :]
                elif text.means(at + 1, "at-most") and _verdict(text):
                    scene.cover_holds = _TOTALS[: number + 1]
            if clause.has("even") and text.any("held", "cover"):
                scene.cover_holds = _TOTALS[::2]


def tell_rolls(scene: Scene, bout: Bout, entry: Entry) -> None:
    post = entry.post
    if not post.rolls:
        return
    covers, in_post = _recent_covers(bout), scene.named(entry.passages, bout)
    rolled: dict[int, list[Roll]] = {}  # by the cover's id
    for roll in post.rolls:
        roller = scene.roster.known_as(roll.roller) or entry.person or (scene.answered(entry) if post.by_bot else None)
        cover = _cover_rolled_for(bout, covers, roller, in_post)
        quote = post.text[slice(*roll.span)] if roll.span else post.text[:200]
        actor = roller.name if roller else post.author
        asked_in = _last_post_of(scene, roller, entry) if roller and post.by_bot else ""
        bout.tell(RollMade, entry, quote, actor=actor, roll=roll, action=cover.id if cover else None, asked_in=asked_in)
        if cover:
            rolled.setdefault(cover.id, []).append(roll)
        else:
            bout.stray_rolls.add(post.id)
    for cover in covers:
        if rolls := rolled.pop(cover.id, None):
            held = cover.succeeded if cover.roll_count else _holds(scene, entry, rolls[0])
            bout.amend(cover, succeeded=held, roll_count=cover.roll_count + len(rolls))


def tell_cited_rolls(bout: Bout, entry: Entry) -> None:
    if entry.post.rolls or not entry.person or entry.person.name not in bout.fold.last_rolls:
        return
    for clause in (clause for passage in entry.passages for clause in passage.clauses):
        numbers = [n for at, n in clause.numbers() if not clause.text.means(at + 1, "damage", "hp", "cell", "times")]
        own = not (clause.supposed or clause.has("you", "they", "expected"))
        if own and clause.has("roll") and len(numbers) == 1:
            bout.tell(RollCited, entry, clause.passage.quote, total=numbers[0])


def settle_by_word(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    """The GM may rule either way. A player may only concede."""
    verdicts = [(passage, verdict) for passage in passages if (verdict := _verdict(passage.text)) is not None]
    if not verdicts:
        return
    unsettled = [one for one in bout.recent(RoundAction) if one.kind is Kind.COVER and one.succeeded is None]
    covers = _recent_covers(bout) + unsettled
    for passage, verdict in verdicts if covers else ():
        about_cover = passage.text.any("cover", "hide", "contested")
        if passage.text.any("at-least", "if") or "?" in passage.quote:
            continue
        named = [one.name for one in scene.named([passage], bout)]
        cover = next((one for one in covers if one.actor in named), covers[0])
        if entry.by_gm:
            counts = about_cover or (cover.succeeded is None and cover in _recent_covers(bout))
        else:
            own = entry.person is not None and entry.person.name == cover.actor
            counts = about_cover and cover.succeeded is None and own is not verdict and entry not in bout.turns[-1:]
        if counts:
            bout.amend(cover, succeeded=verdict)
            return


def settle_by_total(bout: Bout, entry: Entry, name: str, hp: int) -> None:
    fighter = bout.fold.combatants[name]
    blows = [blow for blow in bout.fold.blows if blow.outcome == "contested" and blow.victim == name]
    if not blows or not blows[0].defence or fighter.hp is None or (bout.fold.order.open and not entry.by_gm):
        return
    cover = blows[0].defence.action
    if hp == max(0, fighter.hp - sum(blow.plan.amount[1] for blow in blows)):
        bout.amend(cover, succeeded=False)
    elif entry.by_gm:
        bout.amend(cover, succeeded=True if hp == fighter.hp else None, roll_count=cover.roll_count or 1)


def _recent_covers(bout: Bout) -> list[RoundAction]:
    """Of this round and the one before, the latest first."""
    fold = bout.fold
    steps = takewhile(lambda step: step.round >= fold.rounds - 1, reversed(fold.steps))
    recent = [plan.action for plan in fold.order.plans] + [step.action for step in steps if step.round < fold.rounds]
    covers = [one for one in recent if isinstance(one, RoundAction) and one.kind is Kind.COVER]
    return sorted((one for one in covers if one.roll_count < _MOST_ROLLS), key=lambda one: -one.id)


def _cover_rolled_for(
    bout: Bout, covers: list[RoundAction], roller: Person | None, named: list[Person]
) -> RoundAction | None:
    """The roller's own, or else the latest, where a GM or an enemy rolls."""
    owners = [one.name for one in ([roller] if roller else named)]
    for_another = covers and (not roller or roller.name in bout.fold.foes(covers[0].actor))
    return next((one for one in covers if one.actor in owners), covers[0] if for_another else None)


def _last_post_of(scene: Scene, roller: Person, entry: Entry) -> str:
    before = scene.entries[max(0, entry.place - _BOT_DELAY) : entry.place]
    return next((one.post.id for one in reversed(before) if one.person is roller), "")


def _holds(scene: Scene, entry: Entry, roll: Roll) -> bool | None:
    if roll.success is not None:
        return roll.success
    if scene.cover_holds is not None and roll.total is not None:
        return roll.total in scene.cover_holds
    return next((verdict for one in entry.passages if (verdict := _verdict(one.text)) is not None), None)


def _verdict(text: Text) -> bool | None:
    if "held" in text.denied or ("failed" in text and "held" not in text):
        return False
    return True if "held" in text or "failed" in text.denied or "unhurt" in text else None
