"""What an embed declares. The bot shows neither an action's cost nor that a command is a second try at one."""

import re
from dataclasses import dataclass
from typing import Any

from domain.combatant import Combatant
from domain.dice import natural
from domain.events import Cost, Doubt, Kind, Life, Mark, TurnAction
from parser.avrae.messages import Embed
from parser.avrae.results import Result, Sort
from parser.avrae.scene import Scene

_BONUS_ACTION = re.compile(r"As a bonus action\b")
_OFFHAND = re.compile(r"off-?hand", re.IGNORECASE)
_MISSED = re.compile(r"MISS$|Automatic miss")
_PLAIN_ACTIONS = {"dodges": Kind.DEFEND, "dashes": Kind.DASH, "disengages": Kind.DISENGAGE}


@dataclass(frozen=True, slots=True)
class Deed:
    embed: Embed
    actor: Combatant
    verb: str
    ability: str


def declare_attack(scene: Scene, deed: Deed, to_hit: Result, *, missed: bool) -> int:
    return _declare(
        scene,
        deed,
        Kind.ATTACK,
        _attack_cost(scene, deed, to_hit),
        [to_hit.target],
        total=to_hit.total,
        natural=next(map(natural, to_hit.line.rolls), None),
        succeeded=not missed and not _MISSED.search(to_hit.value) if to_hit.target else None,
    )


def declare_other(scene: Scene, deed: Deed) -> int | None:
    """A spell or a feature with no roll to hit. Checks, saves, and damage put on someone by hand declare nothing."""
    embed, actor = deed.embed, deed.actor
    targets = [result.target for result in embed.results]
    on_others = any(scene.find(name) is not actor for name in targets if name)
    plain = _PLAIN_ACTIONS.get(deed.ability.lower())
    if deed.verb == "makes" or not (deed.verb or on_others or plain):
        return None
    # A reaction such as Shield, or a feature such as Relentless Endurance, is typed after the blow that it answers.
    if actor.life is not Life.UP and not (deed.verb == "casts" and actor.name in scene.owners and on_others):
        return None
    harms = on_others and embed.of(Sort.DAMAGE)
    kind = plain or (Kind.ATTACK if harms else Kind.HEAL if embed.of(Sort.HEALING) else Kind.EFFECT)
    return _declare(scene, deed, kind, _feature_cost(scene, deed), targets)


def _attack_cost(scene: Scene, deed: Deed, to_hit: Result) -> Cost:
    actor = deed.actor
    if not scene.fight.round or not to_hit.target or actor.creature:
        return Cost.EITHER
    if actor.name in scene.owners:
        # Most characters have some way to attack again, so attacks are counted only against a sheet.
        counted = actor.sheet.attacks and deed.verb == "attacks with" and not _OFFHAND.search(deed.ability)
        return Cost.MAIN if counted else Cost.EITHER
    has_acted = any(action.kind is Kind.ATTACK for action in scene.fight.standings[actor.name].actions)
    is_first = to_hit is deed.embed.of(Sort.TO_HIT)[0]
    return Cost.REACTION if has_acted and is_first and actor.name not in scene.last_owners else Cost.EITHER


def _feature_cost(scene: Scene, deed: Deed) -> Cost:
    own_turn = scene.fight.round and deed.actor.name in scene.owners
    again = any(action.ability == deed.ability for action in scene.fight.standings[deed.actor.name].actions)
    is_bonus = deed.verb == "uses" and any(_BONUS_ACTION.match(line.text) for line in deed.embed.words[:4])
    return Cost.BONUS if own_turn and is_bonus and not again else Cost.EITHER


def _declare(scene: Scene, deed: Deed, kind: Kind, cost: Cost, targets: list[str], **fields: Any) -> int:
    line, number = deed.embed.line, len(scene.fight.attempts) + 1
    names = tuple(dict.fromkeys(scene.enrol(shown, line).name for shown in targets if shown))
    marks = (Mark.SPELL,) if deed.verb == "casts" else (Mark.SURGE,) if "Action Surge" in deed.ability else ()
    # Damage is often put on the wrong target and never taken off, so 0 HP on the tracker proves nothing.
    doubts = (Doubt.COST,) if deed.actor.life is Life.UP else (Doubt.COST, Doubt.KIND)
    scene.add(
        TurnAction,
        line,
        deed.actor.name,
        id=number,
        kind=kind,
        cost=cost,
        targets=names,
        marks=marks,
        ability=deed.ability,
        doubts=doubts,
        **fields,
    )
    return number
