"""What stat lines and the cast file's traits say: AC, speed, defences, and the features of a class and level."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from domain.cast import Character
from domain.events import Feature
from parser.dnd.lines.says import Say
from parser.figures import Figure, Role, figures
from parser.roster import ordinal_at
from parser.text import Text

CLASSES = tuple(
    f"class-{name}" for name in ("fighter", "rogue", "barbarian", "monk", "paladin", "ranger", "caster", "gish")
)
DEFENCES = {"resistant": "resistances", "vulnerable": "vulnerabilities", "immune": "immunities"}
_NAMED = {
    "two-weapon-style": Feature.TWO_WEAPON_STYLE,
    "dual-wielder": Feature.DUAL_WIELDER,
    "champion": Feature.IMPROVED_CRITICAL,
    "brawler": Feature.UNARMED_DIE,
    "sentinel": Feature.SENTINEL,
    "sharpshooter": Feature.SHARPSHOOTER,
    "cunning": Feature.CUNNING_ACTION,
    "surge": Feature.ACTION_SURGE,
}
_EXTRA_ATTACK_LEVEL = 5
_FIRST_FEAT_LEVEL = 4


@dataclass(slots=True)
class Build:
    """All that has been said of a character's class."""

    classes: list[str] = field(default_factory=list)
    level: int | None = None
    named: set[Feature] = field(default_factory=set)
    listed: bool = False  # the cast file lists their traits
    style_named: bool = False

    def note(self, text: Text, span: range) -> None:
        self.named.update(feature for sense, feature in _NAMED.items() if text.within(span, sense))
        self.style_named |= text.within(span, "style")

    def note_class(self, text: Text, span: range) -> None:
        for at, sense in sorted((at, one) for one in CLASSES for at in text.said.get(one, ()) if at in span):
            self.classes += [] if sense in self.classes else [sense]
            near = [
                place
                for place in (at + 1, at + 2, at + 3, at - 1)
                if text.word(place).text.isdecimal()
                if text.word(place + 1).text != "/" and not text.means(place + 1, "hp")
                if place in text.clause(at) or text.within(text.clause(place), "level")
            ]
            self.level = self.level or next((text.words[place].number for place in near), None)

    def is_complete(self, table_level: int | None) -> bool:
        return self.listed or (len(self.classes) == 1 and bool(self.level or table_level))

    def attacks(self, table_level: int | None) -> int | None:
        level = self.level or table_level
        if len(self.classes) != 1 or not level:
            return None
        if level < _EXTRA_ATTACK_LEVEL or self.classes[0] in ("class-rogue", "class-caster"):
            return 1
        return (
            None if self.classes[0] == "class-gish" else 3 if self.classes[0] == "class-fighter" and level >= 11 else 2
        )

    def features(self, table_level: int | None, *, feats_allowed: bool) -> set[Feature]:
        """Those that they have, or that their class leaves open."""
        level, has = self.level or table_level or 20, self.classes.__contains__
        chosen_unseen = not self.listed
        may_have_feat = chosen_unseen and feats_allowed and bool(self.classes) and level >= _FIRST_FEAT_LEVEL
        implied = {
            Feature.ACTION_SURGE: has("class-fighter") and level >= 2,
            Feature.CUNNING_ACTION: (has("class-rogue") or has("class-monk")) and level >= 2,
            Feature.UNARMED_DIE: has("class-monk"),
            Feature.EXTRA_SPEED: has("class-monk") or has("class-barbarian"),
            Feature.TWO_WEAPON_STYLE: chosen_unseen
            and not self.style_named
            and (has("class-fighter") or has("class-ranger")),
            Feature.DUAL_WIELDER: may_have_feat,
            Feature.SHARPSHOOTER: may_have_feat,
            Feature.IMPROVED_CRITICAL: chosen_unseen and has("class-fighter") and level >= 3,
        }
        return self.named | {feature for feature, possible in implied.items() if possible}


def hp_totals(say: Say) -> list[Figure]:
    if say.totals is None:
        say.totals = _find_totals(say)
    return say.totals


def _find_totals(say: Say) -> list[Figure]:
    text = say.text
    totals = [
        figure for figure in figures(text) if figure.role in (Role.TOTAL, Role.AMOUNT) and not text.asks(figure.at)
    ]
    if say.marked("ac") and not totals:
        totals = [
            Figure(Role.TOTAL, number, at + 1)
            for at in text.places("each")
            if (number := text.word(at + 1).number) and text.word(at + 2).pause
        ]
    return [
        figure._replace(role=Role.TOTAL)
        for figure in totals
        if not text.within(
            range(figure.at - 2, figure.at), "resource", "death-save", "success", "failure", "bonus-deed", "surge"
        )
        and not (figure.bare and text.words[figure.at].lemmas)  # "left as the only one" counts no HP
        and not {text.word(figure.at - 1).text, text.word(figure.at + 1).text} & {"or", "или"}
        and not (figure.maximum is None and text.within(range(figure.at - 3, figure.at), "takes", "healing"))
        and not (figure.role is Role.AMOUNT and text.within(text.sentence(figure.at), "healing", "damage", "strike"))
    ]


def table_level(says: list[Say]) -> int | None:
    """A level that is given for everyone."""
    for say in says:
        text = say.text
        for at in text.said.get("level", ()) if not text.any(*CLASSES, "magic") else ():
            if level := ordinal_at(text, at - 1) or text.word(at + 1).number or text.word(at - 1).number:
                return level
    return None


def damage_types(text: Text, span: range) -> list[str]:
    found = [(at, sense) for sense, places in text.said.items() if sense.startswith("type-") for at in places]
    return [sense.removeprefix("type-") for at, sense in sorted(found) if at in span]


def with_defences(sheet: Character, text: Text, span: range) -> Character:
    starts = sorted((at, key) for sense, key in DEFENCES.items() for at in text.said.get(sense, ()) if at in span)
    for (start, key), (stop, _) in zip(starts, [*starts[1:], (span.stop, "")], strict=False):
        kinds = damage_types(text, range(start, min(stop, text.sentence(start).stop))) or ["?"]
        sheet = replace(sheet, **{key: tuple(dict.fromkeys((*getattr(sheet, key), *kinds)))})
    return sheet
