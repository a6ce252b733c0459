"""A GM's post, which may speak of several fights and play characters of its own."""

from dataclasses import replace
from itertools import groupby

from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.posts.playing import note_signs, read_half
from parser.openclose.posts.repertoire import halves_of
from parser.openclose.rounds.placing import take_unread_turn
from parser.openclose.scene import Scene
from parser.openclose.setting import enrolling, staging
from parser.openclose.table import claims, covers, rulings, takebacks, totals
from parser.prose.passages import Passage
from parser.prose.posters import Entry


def read_gm(scene: Scene, entry: Entry) -> None:
    sheets = enrolling.sheets_by_gm(scene, entry)
    sections: list[tuple[Bout | None, list[Passage]]] = []
    for _, group in groupby((one for one in entry.passages if one not in sheets), key=lambda one: one.line):
        line = list(group)
        if _plays_creature(scene, entry, line):
            continue
        bout = next(filter(None, map(scene.bout_of, scene.named(line))), None)
        bout = bout or (sections[-1][0] if sections else scene.bout_about(entry, entry.passages))
        if sections and sections[-1][0] is bout:
            sections[-1][1].extend(line)
        else:
            sections.append((bout, line))
    if entry.post.rolls and (bout := scene.bout_about(entry, entry.passages)) and not bout.ended:
        covers.tell_rolls(scene, bout, entry)
    for bout, passages in sections:
        bout = bout if bout and not bout.sealed and not (bout.over and entry.has("open", "versus")) else None
        rulings.grant(scene, bout, entry, passages)
        if bout:
            takebacks.void(scene, bout, entry, passages)
            rulings.skip_turn(scene, bout, entry, passages)
            covers.settle_by_word(scene, bout, entry, passages)
            stated = totals.stated_totals(scene, bout, entry, passages)
            if stated:
                _follow_summary(scene, bout, entry, passages)
            totals.tell_totals(bout, entry, stated)
            totals.tell_lives(scene, bout, entry, passages)
            note_signs(bout, entry, stated)
            claims.tell_ending(bout, entry, passages)
        if not bout or not bout.over:
            staging.stage(scene, entry, passages)


def _follow_summary(scene: Scene, bout: Bout, entry: Entry, passages: list[Passage]) -> None:
    """A GM who sums a round up by its number shows that it is over, whatever was read of it."""
    clauses = [c for one in passages for c in one.clauses if not c.supposed and not c.has("cooldown", "ready", "open")]
    numbers = {number for clause in clauses if (number := figures.round_number(clause)) is not None}
    rounds = bout.fold.rounds
    if not numbers or bout.ended:
        return
    if bout.fold.order.open and max(numbers) >= rounds:
        since = next((one.entry.place for one in reversed(bout.figures) if one.entry.by_gm), bout.first_place - 1)
        for missed in (scene.entries[at] for at in range(entry.place, max(since, 0), -1) if at in bout.passed_over):
            if missed.person and missed.person.name in bout.waiting() and missed not in bout.turns:
                take_unread_turn(bout, missed)
    # A number one above the count may head the next round.
    agrees = rounds in numbers or (min(numbers) == rounds + 1 and not bout.fold.order.open)
    bout.numbered.append((entry.place, agrees or max(numbers) < rounds))
    if not agrees and min(numbers) > rounds:
        bout.summed_up = min(numbers)
        bout.close_round()


def _plays_creature(scene: Scene, entry: Entry, line: list[Passage]) -> bool:
    """A line that begins with the name of someone who never posts, and declares their turn."""
    mentions = scene.mentions(line[0]) or [one for passage in line[1:2] for one in scene.mentions(passage)]
    if not mentions or mentions[0].at or (creature := mentions[0].people[0]).speaks:
        return False
    parts = halves_of(scene, line, creature, narrated=True)
    bout = scene.running(creature)
    if not any(half.deeds and (half.marked or (bout and bout.is_due(creature))) for half in parts):
        return False
    own = replace(entry, person=creature)
    for half in parts:
        read_half(scene, own, creature, half)
    return True
