"""A deed with no word of its own: a bare cell, a bare count, or "again"."""

from dataclasses import dataclass, replace

from domain.events import Kind
from parser.openclose import figures
from parser.openclose.deeds.deed import CARRIES, Deed, Firmness, Reach
from parser.openclose.deeds.guessing import is_sent_at
from parser.openclose.deeds.wording import is_idle
from parser.prose.clauses import Clause, Voice
from parser.roster import Person


@dataclass(frozen=True, slots=True)
class Fragment:
    """A clause in which no deed was found, with what stands before it."""

    clause: Clause
    people: list[Person]
    last: Deed | None
    mechanics: bool
    numbered: bool  # it is a numbered action

    def deed(self) -> Deed | None:
        clause = self.clause
        if is_idle(clause) or clause.has("not", "hp", "damage", "stopped"):
            return None
        if clause.has("mirror") and not self.last:
            return replace(self._new(Kind.ATTACK), count=2, counted=True, doubted=True, guessed=True)
        if thrown := self._throw():
            return thrown
        if not clause.has("open", "close"):
            if clause.has("round") or (clause.voice is not Voice.TERSE and not clause.has("again")):
                return None
        if clause.squares():
            return self._step()
        if not self.last:
            return self._count()
        if clause.has("again") and not (self.last.kind is Kind.MOVE and _is_distance(clause)):
            return self._repeat(self.last)
        return self._second_blow(self.last)

    def _new(self, kind: Kind, firmness: Firmness = Firmness.PLAIN) -> Deed:
        return Deed(kind, self.clause, self.clause.span.start, firmness)

    def _throw(self) -> Deed | None:
        clause, people = self.clause, self.people
        meant = people or clause.has("they", "you") or (figures.tally(clause) and not clause.has("roll"))
        if not clause.has("throw") or not (is_sent_at(clause, people) or (meant and clause.voice is Voice.FIRST)):
            return None
        firmness = Firmness.PLAIN if people and clause.has("onto", "each") else Firmness.LIKELY
        return replace(self._new(Kind.ATTACK, firmness), reach=Reach.RANGED, told=clause.voice is Voice.TOLD)

    def _step(self) -> Deed | None:
        clause, last = self.clause, self.last
        move = last if last and last.kind is Kind.MOVE else None
        brief = len(clause.span) <= 3 or (clause.joined and move)
        if not brief or self.people or clause.aside or clause.has("me", "you", "they", "all", "field"):
            return None
        if move and move.cell and move.count > 1 and not self.numbered:
            move.count -= 1  # the cells spell a counted move out
            return replace(self._new(Kind.MOVE, move.firmness), noun=True, mechanics=move.mechanics)
        takes_a_cell = last and (last.kind in CARRIES or (last.ability and not clause.joined))
        if last and takes_a_cell and last.shares_sentence(clause) and not (last.cell or self.numbered):
            return None  # it is the cell of that deed
        if clause.text.any("hp", "having", "field") or "/" in clause.text.raw:
            return None  # a status line
        firmness = Firmness.PLAIN if self.mechanics or self.numbered else Firmness.LIKELY
        if clause.joined and move and move.cell:
            firmness = move.firmness = Firmness.PLAIN
        return replace(self._new(Kind.MOVE, firmness), noun=True)

    def _count(self) -> Deed | None:
        clause = self.clause
        aimed = (self.mechanics or clause.has("they", "you", "each", "me")) and not clause.has("action")
        return (
            self._new(Kind.ATTACK) if figures.count(clause) and (aimed or self.people or clause.has("again")) else None
        )

    def _repeat(self, last: Deed) -> Deed | None:
        clause = self.clause
        bare = all(w.senses or w.number or w.text in ("туда", "же") or not w.lemmas for w in clause.words)
        meant = clause.has("times") or figures.count(clause) or self.numbered or (bare and clause.voice is Voice.TERSE)
        if last.ability or not meant:
            return None
        again = self._new(last.kind, last.firmness)
        return replace(again, reach=last.reach, heading=last.heading, told=last.told, targets=list(last.targets))

    def _second_blow(self, last: Deed) -> Deed | None:
        """It says only where the second goes."""
        clause = self.clause
        ends = clause.span[0], clause.span[-1]
        second = clause.has("other") or any(figures.ordinal(clause.text, at) == 2 for at in ends)
        if self.people or clause.has("body", "vital", "heavy", "they", "you"):
            meant = second or (clause.joined and clause.words[0].is_likely("PREP"))
        else:
            brief = len(clause.span) <= 3 if clause.joined else clause.has("other") and len(clause.span) == 1
            meant = second and brief
        if meant and last.default_attack and last.count == 1:
            blow = self._new(Kind.ATTACK, Firmness.LIKELY)
            return replace(blow, reach=last.reach, told=last.told, mechanics=last.mechanics and second)
        return None


def _is_distance(clause: Clause) -> bool:
    in_digits = any(word.text.isdecimal() for word in clause.words)
    return figures.gap(clause) is not None or (in_digits and figures.bare_number(clause) is not None)
