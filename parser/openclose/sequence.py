"""Deeds in a row: a clause may add a deed, repeat the last one, or only say more about it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from domain.cast import Ability
from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose import figures, novelties
from parser.openclose.deeds import Deed, Firmness, ability_at, deeds_in, heading, is_talk
from parser.openclose.guessing import guessed_blow, guessed_move, is_sent_at
from parser.openclose.merging import CARRIES, is_named_again, is_same_deed, merge
from parser.prose.clauses import Clause, Voice
from parser.roster import Person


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
    _slot: int | None = None
    _both: bool = False
    _glossing: bool = False
    _ready: Ability | None = None

    def read(self, clause: Clause, mechanics: bool) -> None:
        known = self.repertoire
        opens_item = clause is clause.passage.clauses[0] and clause.passage.item is not None
        slot = (clause.passage.item or len(self.deeds) + 1) if opens_item else figures.slot(clause)
        self._slot = slot or self._slot
        self._glossing |= clause.has("gloss") or self._spells_out(clause)
        people = known.people_in(clause)
        found = deeds_in(clause, known.abilities, known.kit if mechanics else ())
        if not any(deed.ability for deed in found):
            names = [*known.own_names, *(part for person in people for part in person.parts)]
            found = novelties.unlisted(clause, known.foreign, people, names, mechanics, bool(self._slot)) or found
        if any(deed.ability for deed in found) and _notes_a_cooldown(clause):
            found = []
        found = self._with_ready_ability(clause, found)
        # A weapon's name alone says less than the shape of its clause may.
        weak = found if all(one.kind is Kind.ATTACK and one.noun and not one.firmness for one in found) else []
        if weak == found:
            found = self._elliptic(clause, people, mechanics)
        if not found and not clause.has("open", "close") and (people or not clause.has("round")):
            declared = bool(self._slot) or clause.passage.boxed or self._after_marker(clause)
            declared |= mechanics and not self.deeds and bool(figures.tally(clause))
            found = guessed_blow(clause, people, self.deeds[-1] if self.deeds else None, declared, known.own_names)
            found = [one for one in found if not (weak and one.doubted)] or guessed_move(clause, people)
        found = found or weak
        if found and self._is_anothers(clause, people):
            return
        self._both |= clause.has("both") and not is_talk(clause)
        for deed in found:
            deed.told |= not deed.noun and _goes_on_with_story(clause)
            wordy = deed.told or (deed.firmness is Firmness.COLOUR and deed.noun and len(clause.span) > 4)
            deed.mechanics = mechanics and (not wordy or clause.passage.boxed or clause.passage.item is not None)
            self._describe(deed, clause, people, alone=len(found) == 1)
            deed.mechanics |= deed.counted and clause.voice is Voice.TERSE and deed.count > 1 and deed.at <= 2
            self._append(deed)
        if not found:
            self._say_more(clause, people)
            self.idle.append(clause)
        if clause is clause.passage.clauses[-1]:
            self._end_passage(clause)

    def _after_marker(self, clause: Clause) -> bool:
        return any(one.passage is clause.passage and one.has("open", "close", "round") for one in self.idle)

    def _spells_out(self, clause: Clause) -> bool:
        """«Отстреливаюсь: выстрел». What follows the colon is the deed before it."""
        last, colon = self.deeds[-1].clause if self.deeds else None, clause.span.start - 1
        return (
            bool(last and last.passage is clause.passage and last.span.stop == colon)
            and clause.text.word(colon).text == ":"
        )

    def _end_passage(self, clause: Clause) -> None:
        text = clause.text
        numbered = clause.passage.item or (self._slot and text.any("action") and not text.any("talk"))
        if self._slot and numbered and not (text.any("pass", "not") or text.denied):
            self.missed.append(clause)
        own = [deed for deed in self.deeds if deed.clause.passage is clause.passage]
        if self._both and not self.deeds and "strike" in text and not (clause.supposed or text.any("not", "talk")):
            own = [Deed(Kind.ATTACK, clause, clause.span.start, mechanics=True)]
            self.deeds += own
        if self._both and len(own) == 1 and not own[0].ability:
            own[0].count, own[0].counted, own[0].firmness = 2, True, Firmness.PLAIN
        self._slot, self._both, self._glossing, self._ready = None, False, False, None

    def _is_anothers(self, clause: Clause, people: list[Person]) -> bool:
        """«Лось стреляет», in Шнырь's post."""
        first = clause.words[0]
        return clause.voice is Voice.TOLD and any(first.text in person.parts for person in people)

    def _with_ready_ability(self, clause: Clause, found: list[Deed]) -> list[Deed]:
        """«Кислота откатилась, кидаю»: the verb uses the ability just named."""
        if clause.has("ready") and not clause.has("not"):
            named = (one for one in self.repertoire.abilities if ability_at(clause, one) is not None)
            self._ready = next(named, self._ready)
        elif self._ready and clause.voice is Voice.FIRST and not any(deed.ability for deed in found):
            if clause.has("throw", "use", "strike") and not clause.has("shoot", "weapon", "move"):
                ability, self._ready = self._ready, None
                return [Deed(novelties.kind_of(ability), clause, clause.span.start, ability=ability)]
        return found

    def _elliptic(self, clause: Clause, people: list[Person], mechanics: bool) -> list[Deed]:
        """A deed with no word of its own: a bare cell, «и ещё раз», «дважды по нему»."""
        if (
            clause.supposed
            or clause.voice is Voice.OFF
            or is_talk(clause)
            or clause.has("not", "hp", "damage", "stopped")
        ):
            return []
        if clause.has("mirror") and not self.deeds:
            return [Deed(Kind.ATTACK, clause, clause.span.start, count=2, counted=True, doubted=True, guessed=True)]
        thrown = clause.voice is Voice.FIRST or is_sent_at(clause, people)
        if thrown and clause.has("throw") and (people or clause.has("they", "you")):
            firmness = Firmness.PLAIN if people and clause.has("onto", "each") else Firmness.LIKELY
            return [
                Deed(Kind.ATTACK, clause, clause.span.start, firmness, reach="ranged", told=clause.voice is Voice.TOLD)
            ]
        marks = clause.has("open", "close")
        if (clause.voice is not Voice.TERSE and not (marks or clause.has("again"))) or (
            clause.has("round") and not marks
        ):
            return []
        last, start, count = self.deeds[-1] if self.deeds else None, clause.span.start, figures.count(clause)
        if clause.squares():
            wanting = last is not None and not self._slot and _lacks_its_cell(last, clause)
            bare = (
                (len(clause.span) <= 3 or (clause.joined and last is not None and last.kind is Kind.MOVE))
                and not people
                and not clause.has("me", "you", "they", "all", "field")
                and not clause.aside
            )
            if bare and last and last.kind is Kind.MOVE and last.cell and last.count > 1 and not self._slot:
                last.count -= 1  # «два шага: E3, E2» spells the way out
                return [Deed(Kind.MOVE, clause, start, last.firmness, noun=True)]
            if bare and not wanting and not clause.text.any("hp", "having", "field") and "/" not in clause.text.raw:
                firmness = Firmness.PLAIN if mechanics or self._slot else Firmness.LIKELY
                if clause.joined and last and last.kind is Kind.MOVE and last.cell:
                    firmness = last.firmness = Firmness.PLAIN  # «F4, потом G4»
                return [Deed(Kind.MOVE, clause, start, firmness, noun=True)]
        elif clause.has("again") and not (last and last.kind is Kind.MOVE and _is_distance(clause)):
            plain = all(
                word.senses or word.number or word.text in ("туда", "же") or not word.lemmas for word in clause.words
            )
            if (
                last
                and not last.ability
                and (clause.has("times") or count or self._slot or (plain and clause.voice is Voice.TERSE))
            ):
                blank = Deed(last.kind, clause, start, last.firmness, reach=last.reach, heading=last.heading)
                return [replace(blank, told=last.told, targets=list(last.targets))]
            if count and not last:
                return [Deed(Kind.ATTACK, clause, start)]
        elif count and not last and (people or clause.has("they", "you", "each", "me") or mechanics):
            if not clause.has("action") or people:
                return [Deed(Kind.ATTACK, clause, start)]
        elif last and last.count == 1 and not last.ability and clause.has("twice") and len(clause.text.words) <= 2:
            last.count, last.counted = 2, True  # «Стреляю. Дважды.»
        elif (
            last
            and last.kind is Kind.ATTACK
            and last.count == 1
            and not last.ability
            and _aims_the_next(clause, people)
        ):
            return [Deed(Kind.ATTACK, clause, start, Firmness.LIKELY, reach=last.reach, told=last.told)]
        return []

    def _describe(self, deed: Deed, clause: Clause, people: list[Person], alone: bool) -> None:
        text = clause.text
        blows = deed.kind is Kind.ATTACK and not deed.ability
        if (
            people
            and blows
            and deed.firmness is Firmness.COLOUR
            and (deed.noun or not (deed.told and clause.has("windup")))
        ):
            deed.firmness = Firmness.LIKELY
        if (count := figures.tally(clause) if blows else figures.count(clause)) and (alone or deed.kind is Kind.ATTACK):
            if not deed.ability or (
                (clause.has("twice", "thrice", "times") or "×" in text.raw or "x2" in text.raw or "х2" in text.raw)
                and not text.means(deed.at, "twice", "thrice")
            ):
                deed.count, deed.counted = count, True
        deed.slot, self._slot = self._slot, None
        listed = deed.mechanics and text.word(clause.span.start - 1).text == ";"
        deed.follows |= listed or clause.joined or clause.has("again") or (deed.slot or 0) > 1
        if deed.slot and not deed.told:
            deed.firmness, deed.mechanics = Firmness.PLAIN, True
        deed.targets = people or deed.targets
        area = deed.ability is not None and deed.ability.area is not None
        if deed.kind is Kind.EFFECT and not (people or area) and (clause.squares() or heading(clause)):
            deed.kind = Kind.MOVE
        carries = deed.kind in CARRIES or deed.kind is Kind.DEFEND
        for at, name in clause.squares() if alone or carries else ():
            if text.means(at - 1, "origin") or text.word(at + 1).text in ("→", "->", "-"):
                deed.origin = name
            else:
                deed.cell = name
        if carries or deed.kind is Kind.EFFECT:
            deed.length, deed.gap = figures.length(clause), figures.gap(clause, moving=clause.has("move"))
            deed.heading = heading(clause) or (-1 if people and clause.has("to") else deed.heading)
        else:
            deed.amount = figures.amount(clause)

    def _append(self, deed: Deed) -> None:
        last = self.deeds[-1] if self.deeds else None
        if last and last.clause.has("throw") and deed.reach == "melee" and not deed.clause.has("strike", "melee"):
            deed.reach = "melee?"  # «бросаю камень, потом бутылку»
        if last and is_same_deed(last, deed, self._glossing):
            merge(last, deed)
        elif not (deed.slot or deed.follows) and (same := [one for one in self.deeds if is_named_again(one, deed)]):
            same[0].targets = same[0].targets or deed.targets
        else:
            self.deeds.append(deed)
        self._glossing = False

    def _say_more(self, clause: Clause, people: list[Person]) -> None:
        last = self.deeds[-1] if self.deeds else None
        if clause.supposed or clause.voice is Voice.OFF:
            return
        self._note_gap(clause)
        if not last or last.clause.passage.line != clause.passage.line:
            return
        near, count = last.clause.passage is clause.passage, figures.count(clause)
        if last.kind is Kind.ATTACK and (near or len(clause.span) <= 4):
            self._price(last, clause)
        if clause.voice is not Voice.TERSE or is_talk(clause) or clause.has("hp"):
            return
        if near and last.kind is Kind.MOVE and not last.heading:
            last.heading = heading(clause)
        if near and clause.squares() and not last.cell and not people and not clause.has("me", "you"):
            last.cell, last.firmness = clause.squares()[-1][1], Firmness.PLAIN
        elif people and len(clause.span) <= 4 and (near or len(clause.passage.clauses) == 1):
            if last.count == 2 and last.targets and last.targets != people and not clause.has("pair"):
                last.count = 1
                self.deeds.append(replace(last, targets=people))
            elif not last.targets and (len(clause.span) > 1 or clause.words[0].text not in people[0].parts):
                last.targets = people
        elif near and count and not last.counted and not last.ability and not clause.has("not"):
            last.count, last.counted = count, True

    def _price(self, last: Deed, clause: Clause) -> None:
        amount = figures.amount(clause)
        if clause.has("conceded", "me", "given", "talk", "not") or clause.text.any("given"):
            return
        if amount is None:
            due = last.ability.damage if last.ability else DEFAULT_DAMAGE
            last.priced |= clause.aside and figures.bare_number(clause) == due
        elif last.count == 2 and not last.ability and figures.ordinal(clause.text, clause.span.start) == 2:
            last.count = 1  # «первая 2 урона, вторая 3»
            self.deeds.append(replace(last, amount=amount, follows=True))
        elif last.amount is None:
            last.amount, last.priced = amount, True
        if last.priced and not last.unlisted:
            last.firmness = Firmness.PLAIN

    def _note_gap(self, clause: Clause) -> None:
        carried = [d for d in self.deeds if d.kind in CARRIES or (d.kind is Kind.DEFEND and d.heading)]
        move = carried[-1] if carried else None
        gap = figures.gap(clause)
        if gap is None and move is not None and move is self.deeds[-1] and move.clause.passage is clause.passage:
            gap = figures.bare_number(clause)
        if gap is None or (clause.has("damage", "range") and not clause.has("distance")):
            return
        if move is not None and clause.has("further") and not clause.has("distance"):
            move.length = gap if move.length is None else move.length  # «на клетку дальше»
        elif move is None:
            self.opening_gap = gap if self.opening_gap is None else self.opening_gap
        elif (move.gap is None or clause.has("distance")) and (gap or move.clause.passage is clause.passage):
            move.gap, move.firmness = gap, Firmness.PLAIN


def _goes_on_with_story(clause: Clause) -> bool:
    """ "She ducks, lunges and stabs": an English verb shows its voice only beside its subject."""
    earlier = (one for one in clause.passage.clauses if one.span.start < clause.span.start)
    verbal = clause.voice is Voice.TERSE and clause.words[0].text.isascii() and clause.words[0].text.endswith("s")
    return verbal and any(one.voice is Voice.TOLD for one in earlier)


def _lacks_its_cell(last: Deed, clause: Clause) -> bool:
    takes_one = last.kind in CARRIES or (last.ability is not None and not clause.joined)
    return takes_one and last.clause.passage is clause.passage and not last.cell


def _aims_the_next(clause: Clause, people: list[Person]) -> bool:
    """«Один в корпус, другой в голову», «пулю, и тут же вторую», «в плечо и в ногу»."""
    ends = clause.span[0], clause.span[-1]
    second = clause.has("other") or any(figures.ordinal(clause.text, at) == 2 for at in ends)
    if people or clause.has("body", "vital", "heavy", "they", "you"):
        return second or (clause.joined and clause.words[0].is_likely("PREP"))
    brief = len(clause.span) <= 3 if clause.joined else clause.has("other") and len(clause.span) == 1
    return second and (brief or any(word.text in ("по", "в") for word in clause.words[1:3]))


def _notes_a_cooldown(clause: Clause) -> bool:
    """«Молот: кд 1», with no target and no damage, keeps the books."""
    text = clause.text
    if len(clause.span) > 4 or clause.voice is not Voice.TERSE or clause.passage.item:
        return False
    if text.means(0, "cooldown") and text.word(1).pause:
        return True
    after = range(clause.span.stop + 1, clause.span.stop + 4)
    counts_rounds = text.within(after, "round") and text.within(after, "again", "left", "onto")
    labelled = len(clause.span) <= 2 and text.word(clause.span.stop).text in (":", "—", "-", "–")
    return labelled and (text.means(after.start, "cooldown") or counts_rounds)


def _is_distance(clause: Clause) -> bool:
    in_digits = any(word.text.isdecimal() for word in clause.words)
    return figures.gap(clause) is not None or (in_digits and figures.bare_number(clause) is not None)
