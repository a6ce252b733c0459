"""Who may act, and what a turn may hold. An excess that a feature could explain is proved only by a sheet."""

from collections.abc import Iterator

from domain.checks.registry import DND, rule
from domain.dnd.fight import DndFight
from domain.events import Condition, Cost, Doubt, Feature, Kind, Life, Mark, TurnAction
from domain.findings import Slip

SPENDING = (Doubt.ACTOR, Doubt.KIND, Doubt.COST, Doubt.TURN)
ATTACKS = (Kind.ATTACK, Kind.GRAPPLE)
_EXCESSES = ("extra-attack", "extra-action", "extra-bonus-action", "extra-reaction")


def _excess(fight: DndFight, action: TurnAction, grounds: list[TurnAction], *, ruled_out: bool) -> Iterator[Slip]:
    """Without a sheet to rule features out, a character gets one question and a monster none."""
    standing = fight.standings[action.actor]
    if ruled_out:
        yield Slip(action, grounds)
    elif not fight.combatants[action.actor].creature and not standing.questioned:
        standing.questioned.add(action.kind)
        yield Slip(action, grounds, unless="sheet")


def _has_second_action(fight: DndFight, action: TurnAction) -> bool:
    standing = fight.standings[action.actor]
    return Condition.HASTED in standing.conditions or any(
        Mark.SURGE in one.marks for one in (*standing.actions, action)
    )


def _is_weapon_attack(action: TurnAction) -> bool:
    return action.kind in ATTACKS and Mark.SPELL not in action.marks


@rule("acts-while-down", DND, on=TurnAction, outranks=[*_EXCESSES, "wrong-roll-mode", "out-of-turn"])
def acts_while_down(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """Nobody at 0 HP moves, acts or reacts."""
    fighter = fight.combatants[action.actor]
    is_noted = any(one.post == action.post for one in fight.standings[action.actor].actions)
    if fighter.life is not Life.UP and (fighter.fall_told or not fighter.most) and not is_noted:
        told = fighter.fall_told or not any(event.inferred for event in fighter.grounds)
        yield Slip(action, fighter.grounds[-2:], unless=None if told and not fighter.creature else "hp")


@rule("acts-while-surprised", DND, on=TurnAction, hangs_on=SPENDING)
def acts_while_surprised(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """The surprised lose their first turn, and cannot react until it ends."""
    standing = fight.standings[action.actor]
    if (surprise := standing.conditions.get(Condition.SURPRISED)) and not standing.actions and not standing.reaction:
        reacts = action.cost in (Cost.REACTION, Cost.READIED)
        if not reacts or fight.goes_before(fight.owner, action.actor):
            yield Slip(action, [surprise])


@rule("out-of-turn", DND, on=TurnAction, hangs_on=SPENDING)
def out_of_turn(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """Posting ahead is lawful. Breaking into a turn that its owner has said is not over is not."""
    if fight.intrusion and fight.unfinished and fight.unfinished.actor == action.actor:
        readied = fight.standings[fight.intrusion.actor].lapsed
        yield Slip(
            fight.intrusion, [fight.unfinished, action], {"owner": action.actor}, unless="reading" if readied else None
        )


@rule("repeated-roll", DND, on=TurnAction, hangs_on=(Doubt.ACTOR, Doubt.LINK), outranks=_EXCESSES)
def repeated_roll(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """An attempt is rolled once."""
    if Mark.REPEATS in action.marks and action.answers is not None:
        yield Slip(action, [fight.attempts[action.answers].action])


@rule("extra-attack", DND, on=TurnAction, hangs_on=SPENDING)
def extra_attack(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """The Attack action gives one attack, or more with Extra Attack."""
    if action.cost is not Cost.MAIN or not _is_weapon_attack(action) or Mark.BY_ABILITY in action.marks:
        return
    standing, allowed = fight.standings[action.actor], fight.combatants[action.actor].sheet.attacks
    made = [one for one in standing.spent(Cost.MAIN) if _is_weapon_attack(one) and Mark.REPEATS not in one.marks]
    actions = 1 + _has_second_action(fight, action)
    if len(made) == (allowed or 1) * actions and (allowed or actions == 1):
        unspoken = actions == 1 and Feature.ACTION_SURGE in standing.features and action.inferred
        unspoken |= Feature.UNARMED_DIE in standing.features or (bool(action.light) and not standing.spent(Cost.BONUS))
        yield from _excess(fight, action, made, ruled_out=allowed is not None and not unspoken)


@rule("extra-action", DND, on=TurnAction, hangs_on=SPENDING)
def extra_action(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """A turn holds one action."""
    standing = fight.standings[action.actor]
    if action.cost is not Cost.MAIN or _has_second_action(fight, action) or Mark.BY_ABILITY in action.marks:
        return
    earlier = [one for one in standing.spent(Cost.MAIN) if not (_is_weapon_attack(one) and _is_weapon_attack(action))]
    if len(earlier) == len(standing.spent(Cost.MAIN)) and earlier:
        nimble = any(one.kind in (Kind.DASH, Kind.DISENGAGE, Kind.DEFEND) for one in (earlier[0], action))
        if not (nimble and Feature.CUNNING_ACTION in standing.features and not standing.spent(Cost.BONUS)):
            yield from _excess(fight, action, earlier[:1], ruled_out=not standing.may_have(Feature.ACTION_SURGE))


@rule("extra-bonus-action", DND, on=TurnAction, hangs_on=SPENDING)
def extra_bonus_action(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """A turn holds one bonus action. No feature gives a second."""
    if action.cost is Cost.BONUS and (earlier := fight.standings[action.actor].spent(Cost.BONUS)):
        yield Slip(action, earlier[:1])


@rule("extra-reaction", DND, on=TurnAction, hangs_on=SPENDING)
def extra_reaction(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """There is one reaction between one's own turns."""
    if action.cost in (Cost.REACTION, Cost.READIED) and (earlier := fight.standings[action.actor].reaction):
        yield Slip(action, [earlier])


@rule("stale-readied-action", DND, on=TurnAction, hangs_on=SPENDING, outranks=["extra-reaction"])
def stale_readied_action(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """A readied action lapses when its owner's next turn begins."""
    standing = fight.standings[action.actor]
    if action.cost is Cost.READIED and not standing.readied and standing.lapsed:
        yield Slip(action, standing.lapsed)


@rule("illegal-offhand-attack", DND, on=TurnAction, hangs_on=SPENDING)
def illegal_offhand_attack(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """An off-hand attack follows the Attack action, and both weapons are light."""
    if Mark.OFFHAND not in action.marks or fight.combatants[action.actor].creature:
        return
    standing = fight.standings[action.actor]
    main = standing.spent(Cost.MAIN)
    attacks = [one for one in main if _is_weapon_attack(one)]
    if main and not attacks and not _has_second_action(fight, action):
        yield Slip(action, main[:1], variant="no-attack")
    elif Feature.DUAL_WIELDER not in standing.features and (
        action.light is False or (attacks and all(one.light is False for one in attacks))
    ):
        yield Slip(action, attacks[:1], unless=None if standing.features_complete else "sheet")


@rule("mount-action", DND, on=TurnAction)
def mount_action(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """A controlled mount can only Dash, Disengage and Dodge."""
    mounted = fight.standings[action.actor].conditions.get(Condition.CONTROLLED_MOUNT)
    if mounted and action.kind in ATTACKS:
        yield Slip(action, [mounted])
