"""The walk through a chat log: it opens and closes fights, and hands each line to the stages that read it."""

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent, FightEnded, GapMet, Life, Unread
from domain.posts import Mode, Thread
from parser.chat import bounds, endings, grants, sheet_talk
from parser.chat.attempts import read_attempt
from parser.chat.bystanders import without_bystanders
from parser.chat.cutting import lines_of
from parser.chat.declaring import declare_dodge
from parser.chat.emotes import read_emote
from parser.chat.lines import LONGEST, Line
from parser.chat.scene import Scene
from parser.chat.sides import note_sides
from parser.chat.takebacks import without_takebacks
from parser.chat.talk import read_talk
from parser.chat.turn_talk import read_dice
from parser.chat.voices import assign_voices, choose_voice
from parser.roster import Person, Roster
from parser.sheets import with_features
from parser.text import Text
from parser.vocabulary import Vocabulary

TOPICS = ("grammar", "blows", "health", "table", "chat")
COMPANY = 40  # lines within which a speaker counts as being there
PRELUDE = 12  # lines before a fight that may show who is armed, and whose sheet is meant
_QUOTED = 200  # characters of the unread rest of a long line
_OF_SHEETS = ("hp", "full", *sheet_talk.FEATURES)
_FOR_THE_NEXT_FIGHT = frozenset({*_OF_SHEETS, "of", *grants.SENSES})


def read_chat(thread: Thread, cast: Cast, vocabulary: Vocabulary) -> list[AnyEvent]:
    lines = lines_of(thread.posts, vocabulary)
    if not any(line.mode in (Mode.TRY, Mode.ME) for line in lines):
        return []
    roster = Roster(cast)
    for person in roster.people.values():
        for trait in person.sheet.traits:
            text = Text(trait, vocabulary)
            person.sheet = with_features(person.sheet, text, range(len(text.words)))
    assign_voices(lines, roster, cast)
    gaps = {gap.after for gap in thread.gaps}
    lines = without_takebacks(without_bystanders(lines, gaps), roster)
    for place, line in enumerate(lines):
        line.place = place
        if gaps and place:
            line.after_gap = lines[place - 1].post.id in gaps and lines[place - 1].post is not line.post
    return Scribe(lines, roster, cast).read() if lines else []


class Scribe:
    def __init__(self, lines: list[Line], roster: Roster, cast: Cast) -> None:
        self._lines = lines
        self._roster = roster
        self._cast = cast
        self._events: list[AnyEvent] = []
        self._scene: Scene | None = None
        self._fights = 0
        self._last_deed = lines[0]

    def read(self) -> list[AnyEvent]:
        for line in self._lines:
            if self._scene and endings.is_over_before(self._scene, line, self._last_deed):
                self._close()
            if not self._scene and bounds.opens_fight(self._lines, line, self._roster):
                self._open(line)
            if self._scene:
                self._in_fight(self._scene, line)
            else:
                self._between_fights(line)
            if line.place >= COMPANY:
                self._lines[line.place - COMPANY].forget_text()
        self._close()
        return self._events

    def _before(self, line: Line, reach: int) -> list[Line]:
        return self._lines[max(0, line.place - reach) : line.place]

    def _company(self, line: Line, ahead: int = 0) -> list[Person]:
        near = self._lines[max(0, line.place - COMPANY) : line.place + 1 + ahead]
        return list(dict.fromkeys(one.person for one in near if one.person))

    def _open(self, line: Line) -> None:
        self._fights += 1
        scene = self._scene = Scene(self._fights, line, self._cast.house, self._roster, self._lines, self._events)
        scene.witnesses, self._last_deed = self._company(line), line
        for earlier in self._before(line, PRELUDE):
            if earlier.mode is Mode.ME and earlier.person and "weapon" in earlier.text:
                scene.habits[earlier.person].armed = "training" not in earlier.text
            elif earlier.mode is not Mode.NOTICE and earlier.text.any("against", "siding"):
                note_sides(earlier, scene.mentions(earlier.text))
        for earlier in self._before(line, 2) if line.mode is Mode.TRY else ():
            if earlier.mode is Mode.ME and earlier.person:
                read_emote(scene, earlier, earlier.person)

    def _close(self) -> None:
        scene, self._scene = self._scene, None
        if not scene:
            return
        scene.emit(FightEnded(fight=scene.number, post=scene.last_post, quote="", seconds=self._last_deed.seconds))
        for person, fighter in scene.present.items():
            person.sheet = replace(person.sheet, start_hp=None)
            person.wounded = fighter.hp != fighter.max_hp and not person.creature
            person.friends.clear()

    def _between_fights(self, line: Line) -> None:
        if line.mode is Mode.TRY and not line.throws:
            self._events.append(
                Unread(fight=None, post=line.post.id, quote=line.quote or line.post.text, actor=line.author)
            )
        if line.mode in (Mode.TRY, Mode.ROLL) or not (line.out_of_character or line.mode is Mode.DO or line.has_digit):
            return
        if "/" not in line.quote and not line.may_say(_FOR_THE_NEXT_FIGHT):
            return
        text = line.text
        if text.any(*_OF_SHEETS) or (("/" in line.quote or "of" in text) and any(one.maximum for one in line.figures)):
            sheet_talk.read_sheets(line, self._roster, self._company(line, PRELUDE), self._cast.house)
        if text.any(*grants.SENSES):
            mentions = self._roster.mentions(text, ())
            if grant := grants.grant_in(line, self._before(line, 3), mentions, fight=None, lasting=True):
                self._events.append(grant)

    def _in_fight(self, scene: Scene, line: Line) -> None:
        if line.after_gap:
            scene.emit(GapMet(**scene.source(line, quote="")))
        if len(line.quote) > LONGEST and line.mode is not Mode.NOTICE:
            scene.emit(Unread(**scene.source(line, quote=line.quote[LONGEST : LONGEST + _QUOTED])))
        if line.voices:
            choose_voice(scene, line)
        if line.person and not scene.fight.turns.turn and line.person not in scene.witnesses:
            scene.witnesses.append(line.person)
        attempts = len(scene.fight.attempts)
        if self._acts(scene, line) or len(scene.fight.attempts) > attempts:
            self._last_deed = line
        if line.quote and line.mode is not Mode.ROLL:
            read_talk(scene, line)
        if endings.is_over_after(scene, line):
            scene.last_post = line.post.id
            self._close()

    def _acts(self, scene: Scene, line: Line) -> bool:
        """Read what the line does. True where it rolls initiative."""
        person, last = line.person, scene.last
        is_spoken_for = last is not None and (line is last.dodge or line in last.further_rolls)
        if last and person and line is last.dodge:
            declare_dodge(scene, last, line, person)
        for event in scene.pending.pop(line, ()):
            scene.emit(event)
        if is_spoken_for:
            scene.preface = None  # it led into this roll, and says nothing of the next
            return False
        if not person:
            if line.by_gm and bounds.is_blow(line):
                scene.emit(Unread(**scene.source(line)))
        elif line.mode is Mode.TRY:
            if self._takes_part(scene, line):
                read_attempt(scene, line, person)
        elif line.throws and read_dice(scene, line, person):
            return True
        elif self._emotes(scene, line):
            read_emote(scene, line, person)
        return False

    def _emotes(self, scene: Scene, line: Line) -> bool:
        if line.person not in scene.present:
            tries_next = any(
                one.person is line.person and one.mode is Mode.TRY for one in bounds.ahead(self._lines, line, 1)
            )
            return line.mode is Mode.ME and (tries_next or line.text.any("hp", "main", "bonus"))
        if line.mode is Mode.SPEECH:
            return "(" in line.quote and line.text.any("main", "bonus")
        return line.mode in (Mode.ME, Mode.PROSE)

    def _takes_part(self, scene: Scene, line: Line) -> bool:
        """A bystander's /try is none of the fight's business unless it strikes or aids someone in it."""
        if line.person in scene.present or not scene.present:
            return True
        text = line.text
        if bounds.is_blow(line):
            in_earnest = line.by_gm or text.any("him", "her", "body", "opportunity", "readied", "weapon", "spell")
            return in_earnest or bool(scene.fighters_named(text)) or bounds.opens_fight(self._lines, line, self._roster)
        anyone_down = any(fighter.life is not Life.UP for fighter in scene.present.values())
        return text.any("first-aid", "heal", "help", "concentration") and (
            anyone_down or bool(scene.fighters_named(text))
        )
