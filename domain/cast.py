"""What the log may not say: sheets, sides, GMs and house rules. The shape of the cast file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

RulebookId = Literal["try", "openclose", "dnd5e"]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Name = Annotated[str, Meta(min_length=1)]


class Ability(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    cost: Literal[0, 1, 2, "main", "bonus", "reaction", "legendary", "free"] | None = None
    kind: Literal["attack", "defence", "heal", "move", "ambush", "other"] | None = None
    damage: Count | None = None
    heal: Count | None = None
    range: Count | None = None
    area: Count | None = None
    cooldown: Count | None = None
    concentration: Literal["none", "partial", "full"] | bool | None = None


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    aliases: tuple[Name, ...] = ()
    player: str | None = None
    side: str | None = None
    hp: Positive | None = None
    start_hp: Count | None = None
    speed: Count | None = None
    actions: Positive | None = None
    at: str | None = None
    traits: tuple[str, ...] = ()
    legendary_actions: Count | None = None
    ac: Count | None = None
    attacks: Positive | None = None
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    ability: tuple[Ability, ...] = ()


class House(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """House rules. None means the rulebook's own."""

    default_hp: Positive | None = None
    default_speed: Count | None = None
    unstated_healing: Count | None = None
    turns_down_before_death: Count | None = None
    overkill: Positive | None = None
    monsters_die_at_zero: bool | None = None


class Cast(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    rules: RulebookId | None = None
    gm: tuple[str, ...] = ()
    dice_bots: tuple[str, ...] = ()
    disabled_rules: tuple[str, ...] = ()
    line_templates: tuple[str, ...] = ()  # a server's own line shapes, for the chat log reader
    walls: tuple[tuple[str, str], ...] = ()
    distances: tuple[tuple[str, str, Count], ...] = ()
    house: House = House()
    character: tuple[Character, ...] = ()
