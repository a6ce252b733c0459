"""A player's post: a sheet, turns, and remarks."""

from collections.abc import Sequence

from domain.events import Unread
from parser.openclose.bout import Bout
from parser.openclose.deeds.halves import Half, has_marker, read_promises
from parser.openclose.doubts import leftovers
from parser.openclose.posts.repertoire import halves_of
from parser.openclose.rounds import joining, turns
from parser.openclose.rounds.placing import take_unread_turn
from parser.openclose.rounds.recognising import is_turn
from parser.openclose.scene import Scene
from parser.openclose.setting import enrolling, staging
from parser.openclose.setting.sheets import is_sheet, read_sheet
from parser.openclose.table import claims, covers, takebacks, totals
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.prose.status import Total
from parser.roster import Person

_STORY_LENGTH = 6  # words: a shorter post is a remark, and no turn that was missed


def read_player(scene: Scene, entry: Entry, actor: Person, passages: Sequence[Passage]) -> None:
    passages = _after_sheet(scene, entry, actor, passages)
    parts = halves_of(scene, passages, actor, narrated=entry.by_gm)
    claims.note_perks(scene, actor, passages)
    bout = scene.bout_of(actor)
    if bout and parts and not bout.sealed and takebacks.take_back(scene, bout, entry, actor, parts):
        parts = []
    acting = {deed.clause.passage for half in parts for deed in half.deeds if deed.firmness}
    running = scene.running(actor)
    if not running:
        staging.stage(scene, entry, [one for one in entry.passages if one not in acting])
    parts = _without_preface(running, actor, parts)
    for half in parts:
        read_half(scene, entry, actor, half)
    if running:
        staging.stage(scene, entry, [one for one in passages if one not in acting])
    if (bout := scene.bout_of(actor)) and not bout.sealed:
        _read_remarks(scene, bout, entry, actor, passages, [one for one in passages if one not in acting])
    elif bout and not (acting or entry.guessed) and _follows_the_end(scene, bout, entry):
        # After the GM's last word, only a post's first words are sure to follow no finishing blow.
        totals.tell_lives(scene, bout, entry, [one for one in passages[:1] if _calls_another_dead(one)])


def _follows_the_end(scene: Scene, bout: Bout, entry: Entry) -> bool:
    """Only an onlooker or two have posted since, and of no blow."""
    if not 0 < entry.place - bout.last_place <= 3:
        return False
    between = scene.entries[bout.last_place + 1 : entry.place]
    return not any(one.by_gm or one.has("strike") or (one.person and one.person.name in bout.people) for one in between)


def _calls_another_dead(passage: Passage) -> bool:
    """Said of oneself or in an aside, it is mostly a joke."""
    return any(one.has("dead") and not (one.has("me") or one.aside) for one in passage.clauses[:1])


def _after_sheet(scene: Scene, entry: Entry, actor: Person, passages: Sequence[Passage]) -> Sequence[Passage]:
    """Take in the sheet that the post holds, and return what follows it."""
    end = next((at for at, one in enumerate(passages) if _opens_the_fight(scene, one)), len(passages))
    head, fighting = passages[:end], scene.bout_of(actor) is not None
    sheet = read_sheet(head)
    if not head or not is_sheet(head):
        if sheet.complete and not fighting:
            enrolling.take_sheet(scene, entry, actor, head)
        return passages
    first = head[0].clauses[0]
    if actor.sheet_known and sheet.hp is None and not first.has("sheet", "abilities"):
        return passages  # a turn that spells out an ability's figures
    if not first.has("sheet", "name-field"):
        if fighting or (not sheet.complete and any(half.declares() for half in halves_of(scene, head, actor))):
            return passages
    enrolling.take_sheet(scene, entry, actor, head)
    return passages[end:]


def _opens_the_fight(scene: Scene, passage: Passage) -> bool:
    parts = halves_of(scene, [passage], None) if has_marker(passage) else []
    return any(half.opens or half.number in (0, 1) for half in parts)


def _without_preface(bout: Bout | None, actor: Person, parts: list[Half]) -> list[Half]:
    """Story before «Открываю» closes a round only where one is waiting to be closed."""
    if len(parts) < 2 or parts[0].marked or (bout and bout.fold.order.open and bout.is_due(actor)):
        return parts
    preface, half, *rest = parts
    half.listing.deeds[:0] = preface.deeds
    half.clauses[:0] = preface.clauses
    if preface.listing.opening_gap is not None:
        half.listing.opening_gap = preface.listing.opening_gap
    return [half, *rest]


def read_half(scene: Scene, entry: Entry, actor: Person, half: Half) -> None:
    if half.opens or ((running := scene.running(actor)) and running.is_due(actor)):
        read_promises(half)
    bout = joining.bout_for(scene, entry, actor, half) if half.deeds or half.marked or scene.in_play(actor) else None
    if not bout:
        if half.opens or half.number is not None or any(deed.firmness for deed in half.deeds):
            scene.dossiers[actor].unplaced = entry.place
        return
    if not is_turn(bout, actor, half):
        _pass_over(scene, bout, entry, actor, half)
        return
    stated = totals.stated_totals(scene, bout, entry, half.passages)
    first = min((deed.clause.passage.place for deed in half.deeds), default=0)
    # A status line above the actions may give HP as it was before them.
    early = [
        total
        for total in stated
        if total.clause.passage.place < first
        and bout.fold.combatants[total.subject.name].could_have(total.hp)
        and (total.hp == bout.fold.combatants[total.subject.name].hp or not bout.fold.order.open)
    ]
    totals.tell_totals(bout, entry, early)
    bout.told.update(total.clause for total in early)
    turns.take_turn(scene, bout, entry, actor, half)
    if half.opens or half.closes:
        bout.marked_turns.add(len(bout.turns))
    claims.tell_defence(bout, entry, actor, half.clauses, [total for total in stated if total not in early])


def _pass_over(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    if leftovers.may_be_turn(half) and ((bout.is_due(actor) and not entry.guessed) or half.deeds or half.marked):
        bout.passed_over.add(entry.place)
    if leftovers.may_hold_move(half, bout.is_due(actor)) and not (entry.guessed or bout.over):
        bout.tell(Unread, entry, half.quote, actor=actor.name)
    if not entry.guessed and any(map(_claims_no_harm, half.passages)):
        claims.tell_defence(bout, entry, actor, half.clauses, totals.stated_totals(scene, bout, entry, half.passages))


def _claims_no_harm(passage: Passage) -> bool:
    text = passage.text
    behind_cover = text.states("stopped") and any(one.has("cover") and one.has("me") for one in passage.clauses)
    return (text.states("unhurt") or behind_cover) and not text.any("talk")


def _read_remarks(
    scene: Scene, bout: Bout, entry: Entry, actor: Person, passages: Sequence[Passage], idle: list[Passage]
) -> None:
    acted = entry in bout.turns[-1:]
    if not bout.over or acted or entry.place - bout.last_place < 6:
        covers.tell_rolls(scene, bout, entry)
        covers.tell_cited_rolls(bout, entry)
        covers.settle_by_word(scene, bout, entry, idle)
        claims.tell_damage(bout, entry, actor, idle)
        stated = [one for one in totals.stated_totals(scene, bout, entry, passages) if one.clause not in bout.told]
        fold = bout.fold
        if not acted and not entry.guessed and fold.order.open and bout.is_due(actor) and not bout.over:
            # An enemy's HP falls in this post, so it holds a blow.
            if any(one.subject is not actor and one.hp < fold.combatants[one.subject.name].least for one in stated):
                take_unread_turn(bout, entry)
        totals.tell_totals(bout, entry, stated)
        note_signs(bout, entry, stated)
    totals.tell_lives(scene, bout, entry, passages)
    claims.tell_ending(bout, entry, passages)
    words = sum(len(passage.text.words) for passage in passages)
    is_story = words >= _STORY_LENGTH and not entry.has("talk") and "?" not in entry.post.text
    if is_story and not (acted or entry.guessed):
        bout.silent[actor] = entry


def note_signs(bout: Bout, entry: Entry, stated: Sequence[Total]) -> None:
    """What the post shows of the rulebook in use."""
    bout.signs.update(sense for sense in ("both", "threshold") if entry.has(sense))
    if any(total.maximum == bout.fold.DEFAULT_HP for total in stated):
        bout.signs.add("usual hp")
