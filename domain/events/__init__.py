"""A reading: what the parser takes each post to have said. Turns, HP and findings are derived from these.

The tags are stored. Give a new field a default; for any other change, add an event with a new tag.
"""

from domain.events.common import (
    ActionDeclared,
    CombatantJoined,
    CombatantLeft,
    Cost,
    DamageDealt,
    Doubt,
    EdgeGiven,
    Event,
    FightBegan,
    FightEnded,
    GapMet,
    GrantMade,
    HealingDone,
    HpRuled,
    HpStated,
    InitiativeRolled,
    Kind,
    Life,
    LifeStated,
    Mark,
    OrderStated,
    OutcomeClaimed,
    PostWasEdited,
    ResultNarrated,
    RollCited,
    RollMade,
    RoundAnnounced,
    SheetPosted,
    TurnClaimed,
    TurnHinted,
    TurnPassed,
    Unread,
)
from domain.events.dnd import (
    Condition,
    ConditionStated,
    DamageRolled,
    DeathSaveRolled,
    DeathTallyStated,
    Feature,
    FeaturesKnown,
    FormTaken,
    Harm,
    Health,
    HealthDescribed,
    HitCalled,
    HpClouded,
    SourceLacks,
    TempHpGranted,
    TempHpStated,
    TurnAction,
    TurnBegan,
)
from domain.events.history import PostDeleted, PostRewritten
from domain.events.injuries import Injury, InjuryTold
from domain.events.openclose import (
    AmbushSprung,
    BledOut,
    DefenceClaimed,
    DistanceStated,
    ExitClaimed,
    Perk,
    PlaceStated,
    RoundAction,
    RoundClosed,
    SideTaken,
    TurnTaken,
    WallStated,
)

__all__ = [
    "ActionDeclared",
    "AmbushSprung",
    "AnyEvent",
    "BledOut",
    "CombatantJoined",
    "CombatantLeft",
    "Condition",
    "ConditionStated",
    "Cost",
    "DamageDealt",
    "DamageRolled",
    "DeathSaveRolled",
    "DeathTallyStated",
    "DefenceClaimed",
    "DistanceStated",
    "Doubt",
    "EdgeGiven",
    "Event",
    "ExitClaimed",
    "Feature",
    "FeaturesKnown",
    "FightBegan",
    "FightEnded",
    "FormTaken",
    "GapMet",
    "GrantMade",
    "Harm",
    "HealingDone",
    "Health",
    "HealthDescribed",
    "HitCalled",
    "HpClouded",
    "HpRuled",
    "HpStated",
    "InitiativeRolled",
    "Injury",
    "InjuryTold",
    "Kind",
    "Life",
    "LifeStated",
    "Mark",
    "OrderStated",
    "OutcomeClaimed",
    "Perk",
    "PlaceStated",
    "PostDeleted",
    "PostRewritten",
    "PostWasEdited",
    "ResultNarrated",
    "RollCited",
    "RollMade",
    "RoundAction",
    "RoundAnnounced",
    "RoundClosed",
    "SheetPosted",
    "SideTaken",
    "SourceLacks",
    "TempHpGranted",
    "TempHpStated",
    "TurnAction",
    "TurnBegan",
    "TurnClaimed",
    "TurnHinted",
    "TurnPassed",
    "TurnTaken",
    "Unread",
    "WallStated",
]

AnyEvent = (
    FightBegan
    | FightEnded
    | CombatantJoined
    | SheetPosted
    | InitiativeRolled
    | OrderStated
    | RoundAnnounced
    | TurnPassed
    | TurnClaimed
    | TurnHinted
    | CombatantLeft
    | ActionDeclared
    | RollMade
    | RollCited
    | OutcomeClaimed
    | EdgeGiven
    | ResultNarrated
    | DamageDealt
    | HealingDone
    | HpStated
    | HpRuled
    | LifeStated
    | GrantMade
    | PostWasEdited
    | PostRewritten
    | PostDeleted
    | Unread
    | GapMet
    | SideTaken
    | TurnTaken
    | RoundAction
    | RoundClosed
    | PlaceStated
    | DistanceStated
    | WallStated
    | AmbushSprung
    | DefenceClaimed
    | ExitClaimed
    | BledOut
    | SourceLacks
    | FeaturesKnown
    | TurnBegan
    | TurnAction
    | HitCalled
    | DamageRolled
    | Harm
    | HpClouded
    | TempHpGranted
    | TempHpStated
    | FormTaken
    | HealthDescribed
    | ConditionStated
    | DeathSaveRolled
    | DeathTallyStated
    | InjuryTold
)
