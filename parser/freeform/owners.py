"""Whose HP each figure is, in a fight under no rulebook."""

from collections import Counter

from parser import strangers
from parser.chat.lines import Line
from parser.chat.subjects import subjects_of
from parser.figures import Figure, Role
from parser.freeform.bouts import is_blow
from parser.freeform.counts import named_at, short_counts
from parser.roster import Person, Roster
from parser.sheets import MOST

_MOST_FIGURES = 50  # in a line. Each costs a search of the line for names.


class Owners:
    """Whoever is counted joins `fighters`."""

    def __init__(self, bout: list[Line], roster: Roster, fighters: list[Person]) -> None:
        self.last_striker: Person | None = None
        self._roster = roster
        self._fighters = fighters
        self._speaks_of_hp = any(not one.bare or one.maximum for line in bout for one in line.figures)
        self._times_counted = Counter(
            line.text.word(named_at(line, count.at)).text for line in bout if line.by_gm for count in short_counts(line)
        )

    def of(self, line: Line, figures: list[Figure]) -> list[tuple[Figure, list[Person]]]:
        text, start = line.text, 0
        found: list[tuple[Figure, list[Person]]] = []
        figures = sorted(figures, key=lambda figure: figure.at)
        if not figures and text.word(0).text == "0" and text.word(1).pause:
            figures = [Figure(Role.TOTAL, 0, 0, bare=True)]
        for figure in figures[:_MOST_FIGURES]:
            is_modifier = figure.bare and not figure.maximum and (bool(line.throws) or figure.role is Role.GAIN)
            if not is_modifier:
                people = self._subjects(line, figure.at, start, figure.role) or self._by_maximum(figure)
                people = people or (found[-1][1] if found and line.by_gm else [])
                if people := [one for one in people if not figure.bare or figure.value <= (one.sheet.hp or MOST)]:
                    found.append((figure, people))
            start = figure.at + 1
        return found

    def short_counts(self, line: Line) -> list[Figure]:
        """A stranger who is counted twice is in the fight."""
        if not line.by_gm or not self._speaks_of_hp:
            return []
        counts = short_counts(line)[:_MOST_FIGURES]
        for at in (named_at(line, count.at) for count in counts):
            word = line.text.words[at]
            if self._times_counted[word.text] > 1 and not word.is_likely("inan") and not self._names(line, at):
                self._fighters.append(self._roster.add(word.written))
        return [count for count in counts if self._names(line, named_at(line, count.at))]

    def _names(self, line: Line, at: int) -> bool:
        return any(one.at <= at < one.end for one in self._roster.mentions(line.text, self._fighters))

    def _by_maximum(self, figure: Figure) -> list[Person]:
        people = [one for one in self._fighters if figure.maximum and one.sheet.hp == figure.maximum]
        return people if len(people) == 1 else []

    def _subjects(self, line: Line, at: int, start: int, role: Role) -> list[Person]:
        text = line.text
        mentions = self._roster.mentions(text, self._fighters)
        people, sure = subjects_of(line, at, start, mentions, self._fighters, victim=role is Role.LOSS)
        if text.means(at - 1, "each") and not people:
            people, sure = self._fighters, True
        lead = range(max(start, text.sentence(at).start), at)
        names = [
            place
            for place in lead
            if strangers.is_being(text.words[place]) or (place == lead.start and strangers.may_name(text.words[place]))
        ]
        is_hp = text.within(text.clause(at), "hp") or text.word(at + 1).text == "/"
        if not people and line.by_gm and role is Role.TOTAL and names and is_hp:
            people = [strangers.meet(self._roster, text, names[0])]
        if not people and line.person:
            strikes = (
                role is Role.LOSS and (is_blow(line) or "damage" in text) and self.last_striker in (line.person, None)
            )
            others = [one for one in self._fighters if one is not line.person]
            people = others if strikes and len(others) == 1 else [] if strikes else [line.person]
        people = people if sure else people[:1]
        self._fighters += [
            one for one in people if one not in self._fighters and (line.by_gm or one is not line.person)
        ]
        return [one for one in people if one in self._fighters]
