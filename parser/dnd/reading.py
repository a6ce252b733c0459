"""A thread to the fights in it that are played by D&D 5e, in prose and rolls."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent, CombatantJoined, Doubt, FeaturesKnown, FightBegan, FightEnded, Kind, RollMade
from domain.posts import Thread
from parser.dnd.cast.party import cast_says
from parser.dnd.cast.sheets import DEFENCES, Build, damage_types, table_level
from parser.dnd.edition import is_fifth_edition
from parser.dnd.lines.marking import says_of
from parser.dnd.lines.says import Say
from parser.dnd.scribe import read_fight
from parser.dnd.story import Story
from parser.roster import Person, Roster
from parser.text import Text
from parser.vocabulary import Vocabulary, entries

TOPICS = ("grammar", "blows", "health", "table")
_ONLY_IN_CHAT = frozenset(
    {"hurt", "bruise", "miss", "too-late", "unharmed", "collapse", "peaceful", "overhead", "vital", "heavy", "push"}
)
_LULL = 25  # posts without a roll that end a fight


def read_dnd(thread: Thread, cast: Cast) -> list[AnyEvent]:
    says = says_of(thread.posts, _vocabulary())
    roster, gaps = Roster(cast), {gap.after for gap in thread.gaps}
    cast_says(says, roster, cast)
    events: list[AnyEvent] = []
    builds: dict[Person, Build] = {}
    level = None
    for number, bout in enumerate(_bouts(says), 1):
        story = Story(number, roster, builds)
        _note_cast(story, cast)
        read_fight(story, bout, gaps)
        if _is_a_fight(story) and (cast.rules == "dnd5e" or is_fifth_edition(story, bout)):
            events += _written(story, bout, level or table_level(bout[: bout.index(story.acts[0].say) + 1]))
        level = level or table_level(bout)
        for person in story.fighters:
            state = story.states[person]
            builds[person] = state.build
            person.sheet, person.wounded = replace(person.sheet, start_hp=None), state.touched and not person.creature
    return events


@cache
def _vocabulary() -> Vocabulary:
    """A phrase takes its words, so the senses that only chat needs are left out."""
    common = ((sense, entry) for sense, entry in entries(*TOPICS) if sense not in _ONLY_IN_CHAT)
    return Vocabulary([*entries("dnd"), *common])


def _bouts(says: list[Say]) -> Iterator[list[Say]]:
    bout: list[Say] = []
    rolled, idle = False, 0
    for _, own in groupby(says, key=lambda say: say.post.id):
        post = list(own)
        bout += post
        has_roll = any(say.marked("roll") for say in post)
        rolled, idle = rolled or has_roll, 0 if has_roll else idle + 1
        if rolled and (idle > _LULL or any(say.by_gm and say.text.states("end") for say in post)):
            yield bout
            bout, rolled = [], False
    if bout:
        yield bout


def _note_cast(story: Story, cast: Cast) -> None:
    for character in cast.character:
        person = story.roster.people[character.name]
        build = story.states[person].build
        build.listed = bool(character.traits) or character.attacks is not None
        for trait in character.traits:
            text = Text(trait, _vocabulary())
            build.note(text, range(len(text.words)))
            build.note_class(text, range(len(text.words)))
            story.states[person].unsteady |= "unsteady" in text
        for key in DEFENCES.values():
            texts = [Text(kind, _vocabulary()) for kind in getattr(person.sheet, key)]
            kinds = tuple((damage_types(text, range(len(text.words))) or ["?"])[0] for text in texts)
            person.sheet = replace(person.sheet, **{key: kinds})


def _is_a_fight(story: Story) -> bool:
    blows = [act for act in story.acts if act.blows and act.kind in (Kind.ATTACK, Kind.EFFECT, Kind.GRAPPLE)]
    return any(act.damage or (act.d20s and (act.called is not None or act.target_ac)) for act in blows)


def _written(story: Story, bout: list[Say], level: int | None) -> list[AnyEvent]:
    told = story.events()
    began_in = (isinstance(told[0], RollMade) and told[0].asked_in) or told[0].post  # a bot's answer is no line
    first = next(say for say in bout if say.post.id == began_in or say.marked("ac"))
    feats_allowed = not any("no-feats" in say.text for say in bout)
    opening: list[AnyEvent] = [FightBegan(**story.source(first), rules="dnd5e")]
    for person in story.fighters:
        build, source = story.states[person].build, story.source(first, person)
        source["quote"] = ""
        sheet = replace(person.sheet, attacks=person.sheet.attacks or build.attacks(level))
        doubts = (Doubt.AMOUNT,) if person.wounded else ()
        opening.append(
            CombatantJoined(
                **source, sheet=sheet, sheet_known=person.sheet_known, creature=person.creature, doubts=doubts
            )
        )
        features = tuple(sorted(build.features(level, feats_allowed=feats_allowed)))
        opening.append(FeaturesKnown(**source, features=features, complete=build.is_complete(level)))
    return [*opening, *told, FightEnded(fight=story.number, post=told[-1].post, quote="")]
