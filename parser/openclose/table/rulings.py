"""What a GM allows, and turns that a GM lets go by."""

from collections.abc import Sequence

from domain.events import GrantMade, TurnTaken
from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.scene import Scene
from parser.prose.clauses import Clause
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person

_WAIVERS = {
    "extra": ("extra-action",),
    "cooldown": ("on-cooldown",),
    "reset": ("on-cooldown",),
    "ambush": ("invalid-ambush",),
    "wall": ("through-wall",),
    "cell": ("move-too-far", "out-of-range", "early-exit"),
    "range": ("out-of-range",),
    "damage": ("wrong-damage",),
    "open": ("out-of-turn",),
    "abilities": ("unknown-ability",),
}


def grant(scene: Scene, bout: Bout | None, entry: Entry, passages: Sequence[Passage]) -> None:
    for passage in passages:
        text = passage.text
        waives = tuple(rule for sense, rules in _WAIVERS.items() if sense in text for rule in rules)
        if text.any("action", "blow", "stride") and (text.any("again") or any(map(_is_third, passage.clauses))):
            waives += ("extra-action",)
        allows = text.states("grant", "reset") and (bool(waives) or "allow" in text)
        people = [one for one in scene.named([passage], bout) if not bout or one.name in bout.people]
        if "open" in text and people and not text.any("not", "talk"):
            allows, waives = allows or _hands_over(bout, passage, people), (*waives, "out-of-turn")
        if not allows:
            continue
        person = people[0] if people else scene.answered(entry)
        fields = {"subject": person.name if person else "", "waives": waives, "lasting": "lasting" in text}
        if bout and not bout.over:
            bout.tell(GrantMade, entry, passage.quote, **fields)
        elif person:
            made = GrantMade(fight=None, post=entry.post.id, quote="", by_gm=True, subject=person.name, waives=waives)
            scene.dossiers[person].grants.append(made)


def skip_turn(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    """The GM says that someone's turn goes by."""
    for passage in passages:
        if any(
            (c.has("pass") and c.has("turn", "round")) or c.has("skipped") for c in passage.clauses if not c.supposed
        ):
            for person in scene.named([passage], bout)[:1]:
                if person.name in bout.people and bout.is_due(person) and not bout.over:
                    bout.tell(TurnTaken, entry, passage.quote, actor=person.name, round=bout.round_due)
                    bout.close_if_all_have_posted()


def _is_third(clause: Clause) -> bool:
    return figures.count(clause) == 3 or any(figures.ordinal(clause.text, at) == 3 for at in clause.span)


def _hands_over(bout: Bout | None, passage: Passage, people: list[Person]) -> bool:
    return bool(bout and not bout.over and not bout.fold.order.open and len(people) == 1 and not bout.is_due(people[0]))
