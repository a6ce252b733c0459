"""Deeds in a row: a clause may add a deed, repeat the last one, or only say more about it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from domain.cast import Ability
from domain.events import Kind
from parser.openclose import figures
from parser.openclose.deeds import details, merging, novelties, uses
from parser.openclose.deeds.deed import Deed, Firmness, Reach
from parser.openclose.deeds.ellipses import Fragment
from parser.openclose.deeds.finding import deeds_in
from parser.openclose.deeds.guessing import guessed_blow, guessed_move
from parser.openclose.deeds.wording import goes_on_with_story, is_talk
from parser.prose.clauses import Clause, Voice
from parser.roster import Person

_OF_ROUNDS = ("open", "close", "round")
_MOST_DEEDS = 30  # of a half. Each is compared with every other, and a turn holds two.


@dataclass(frozen=True, slots=True)
class Repertoire:
    """What the writer's words can refer to."""

    abilities: Sequence[Ability]
    foreign: Sequence[Ability]  # on other sheets
    kit: Collection[str]
    people_in: Callable[[Clause], list[Person]]  # other than the writer
    own_names: Collection[str] = ()


@dataclass(slots=True)
class DeedList:
    repertoire: Repertoire
    deeds: list[Deed] = field(default_factory=list)
    opening_gap: int | None = None  # a distance stated before any move
    missed: list[Clause] = field(default_factory=list)  # numbered as actions, and not understood
    idle: list[Clause] = field(default_factory=list)  # in which nothing was found
    # These last to the end of the sentence.
    _slot: int | None = None
    _both: bool = False  # it takes both actions
    _glossing: bool = False  # the next deed spells the last one out
    _ready: Ability | None = None  # has just been said to be ready

    @property
    def last(self) -> Deed | None:
        return self.deeds[-1] if self.deeds else None

    def read(self, clause: Clause, mechanics: bool) -> None:
        passage, people = clause.passage, self.repertoire.people_in(clause)
        opens_item = clause is passage.clauses[0] and passage.item is not None
        self._slot = ((passage.item or len(self.deeds) + 1) if opens_item else figures.slot(clause)) or self._slot
        self._glossing |= clause.has("gloss") or self._follows_a_colon(clause)
        found = self._by_words(clause, people, mechanics)
        # A weapon's name alone says less than the shape of its clause may.
        if all(deed.kind is Kind.ATTACK and deed.noun and not deed.firmness for deed in found):
            found = self._by_shape(clause, people, mechanics, sure_only=bool(found)) or found
        if found and clause.voice is Voice.TOLD and any(clause.words[0].text in one.parts for one in people):
            return  # it tells what another does
        self._both |= clause.has("both") and not is_talk(clause)
        for deed in found:
            self._add(deed, people, mechanics, alone=len(found) == 1)
        if not found:
            self._pass_over(clause, people)
        if clause is passage.clauses[-1]:
            self._end_sentence(clause)

    def _follows_a_colon(self, clause: Clause) -> bool:
        last, colon = self.last, clause.span.start - 1
        if last is None or not last.shares_sentence(clause) or clause.text.word(colon).text != ":":
            return False
        # Story after «один раз:» says why.
        return last.clause.span.stop == colon or (last.counted and clause.voice is Voice.TOLD)

    def _by_words(self, clause: Clause, people: list[Person], mechanics: bool) -> list[Deed]:
        known = self.repertoire
        found = deeds_in(clause, known.abilities, known.kit if mechanics else ())
        if not any(deed.ability for deed in found):
            names = [*known.own_names, *(part for person in people for part in person.parts)]
            found = novelties.unlisted(clause, known.foreign, people, names, mechanics, bool(self._slot)) or found
        if any(deed.ability for deed in found):
            return [] if uses.notes_a_cooldown(clause) else found
        return self._use_of_ready_ability(clause) or found

    def _use_of_ready_ability(self, clause: Clause) -> list[Deed]:
        """A bare verb uses the ability that was just said to be ready."""
        if clause.has("ready") and not clause.has("not"):
            self._ready = next((one for one in self.repertoire.abilities if uses.is_named(one, clause)), self._ready)
        elif self._ready and clause.voice is Voice.FIRST:
            if clause.has("throw", "use", "strike") and not clause.has("shoot", "weapon", "move"):
                ability, self._ready = self._ready, None
                return [Deed(uses.kind_of(ability), clause, clause.span.start, ability=ability)]
        return []

    def _by_shape(self, clause: Clause, people: list[Person], mechanics: bool, sure_only: bool) -> list[Deed]:
        if deed := Fragment(clause, people, self.last, mechanics, bool(self._slot)).deed():
            return [deed]
        if clause.has("open", "close") or (clause.has("round") and not people):
            return []
        before = takewhile(lambda one: one.passage is clause.passage, reversed(self.idle))
        marked = clause.text.any(*_OF_ROUNDS) and any(one.has(*_OF_ROUNDS) for one in before)
        counted = mechanics and not self.deeds and figures.tally(clause)
        declared = bool(self._slot or clause.passage.boxed or marked or counted)
        blows = guessed_blow(clause, people, self.last, declared, self.repertoire.own_names)
        return [blow for blow in blows if not (sure_only and blow.doubted)] or guessed_move(clause, people)

    def _add(self, deed: Deed, people: list[Person], mechanics: bool, alone: bool) -> None:
        clause, last = deed.clause, self.last
        self._note_wording(deed, mechanics)
        details.describe(deed, people, alone)
        deed.mechanics |= deed.counted and clause.voice is Voice.TERSE and deed.count > 1 and deed.at <= 2
        if last and last.clause.has("throw") and deed.reach is Reach.MELEE and not clause.has("strike", "melee"):
            deed.reach = Reach.LIKELY_MELEE  # it may be the next thing thrown
        if last and merging.is_same_deed(last, deed, self._glossing):
            merging.merge(last, deed)
        elif earlier := next((one for one in self.deeds if merging.is_named_again(one, deed)), None):
            earlier.targets = earlier.targets or deed.targets
        else:
            self.deeds.append(deed)
        while len(self.deeds) > _MOST_DEEDS:
            self.deeds.remove(min(self.deeds, key=lambda one: (one.mechanics, one.firmness)))
        self._glossing = False

    def _note_wording(self, deed: Deed, mechanics: bool) -> None:
        clause = deed.clause
        deed.told |= not deed.noun and goes_on_with_story(clause)
        story = deed.told or (deed.noun and not deed.firmness and len(clause.span) > 4)
        deed.mechanics |= mechanics and (not story or clause.passage.boxed or clause.passage.item is not None)
        deed.slot, self._slot = self._slot, None
        listed = deed.mechanics and clause.text.word(clause.span.start - 1).text == ";"
        deed.follows |= listed or clause.joined or clause.has("again") or (deed.slot or 0) > 1
        if deed.slot and not deed.told:
            deed.firmness, deed.mechanics = Firmness.PLAIN, True

    def _pass_over(self, clause: Clause, people: list[Person]) -> None:
        self.idle.append(clause)
        if clause.supposed or clause.voice is Voice.OFF:
            return
        gap = details.note_gap(self.deeds, clause)
        self.opening_gap = gap if self.opening_gap is None else self.opening_gap
        if self.deeds:
            details.say_more(self.deeds, clause, people)

    def _end_sentence(self, clause: Clause) -> None:
        text = clause.text
        numbered = clause.passage.item or (text.any("action") and not text.any("talk"))
        if self._slot and numbered and not (text.any("pass", "not") or text.denied):
            self.missed.append(clause)
        own = [deed for deed in self.deeds if deed.shares_sentence(clause)]
        if self._both and len(own) == 1 and not own[0].ability:
            own[0].count, own[0].counted, own[0].firmness = 2, True, Firmness.PLAIN
        self._slot, self._both, self._glossing, self._ready = None, False, False, None
