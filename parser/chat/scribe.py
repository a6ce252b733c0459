"""The walk through a chat log: it opens and closes fights, and hands each line to the stages that read it."""

import regex
from msgspec.structs import replace

from domain.cast import Cast
from domain.chat.fight import TryFight
from domain.events import (
    AnyEvent,
    CombatantLeft,
    FightBegan,
    FightEnded,
    GapMet,
    InitiativeRolled,
    Life,
    RollMade,
    SheetPosted,
    Unread,
)
from domain.posts import Mode, Thread
from parser.chat import bounds, health_talk, sheet_talk, table_talk
from parser.chat.acts import Acts
from parser.chat.lines import Line, lines_of
from parser.chat.scene import Scene
from parser.chat.takebacks import without_takebacks
from parser.chat.voices import assign_voices
from parser.figures import Role, figures
from parser.roster import Person, Roster
from parser.sheets import with_features
from parser.text import Text
from parser.vocabulary import Vocabulary, vocabulary

TOPICS = ("grammar", "blows", "health", "table", "chat")
LULL = 40  # lines without a deed that end a fight
AFTERGLOW = 6  # lines that a decided fight stays open for its last words
LONG_BREAK = 3 * 60 * 60
COMPANY = 40  # lines within which a speaker counts as being there
_DIGIT = regex.compile(r"\d")
_TALK = ("grant", "permit", "agree", "time-skip")


def read_chat(thread: Thread, cast: Cast, words: Vocabulary | None = None) -> list[AnyEvent]:
    lines = lines_of(thread.posts, words if words is not None else vocabulary(*TOPICS))
    if not any(line.mode in (Mode.TRY, Mode.ME) for line in lines):
        return []
    roster = Roster(cast)
    for person in roster.people.values():
        for trait in person.sheet.traits:
            text = Text(trait, lines[0].vocabulary)
            person.sheet = with_features(person.sheet, text, range(len(text.words)))
    assign_voices(lines, roster, cast)
    lines = without_takebacks(lines, roster)
    gaps = {gap.after for gap in thread.gaps}
    for place, line in enumerate(lines):
        line.place = place
        line.after_gap = bool(place) and lines[place - 1].post.id in gaps and lines[place - 1].post is not line.post
    return Scribe(lines, roster, cast).read()


class Scribe:
    def __init__(self, lines: list[Line], roster: Roster, cast: Cast) -> None:
        self.lines = lines
        self.roster = roster
        self.cast = cast
        self.events: list[AnyEvent] = []
        self.acts: Acts | None = None
        self.fights = 0
        self.last_deed = 0
        self.wounded: set[Person] = set()

    def read(self) -> list[AnyEvent]:
        for at, line in enumerate(self.lines):
            if self.acts and self._is_over(self.acts.scene, at):
                self._close()
            if not self.acts and line.throws and line.person and bounds.opens_fight(self.lines, at, self.roster):
                self._open(at)
            if self.acts:
                self._in_fight(self.acts, at)
            else:
                self._between_fights(at)
            if at >= COMPANY:
                self.lines[at - COMPANY].forget_text()
        self._close()
        return self.events

    def _company(self, at: int, ahead: int = 0) -> list[Person]:
        return list(
            dict.fromkeys(line.person for line in self.lines[max(0, at - COMPANY) : at + 1 + ahead] if line.person)
        )

    def _open(self, at: int) -> None:
        line = self.lines[at]
        self.fights += 1
        began = FightBegan(
            fight=self.fights,
            post=line.post.id,
            quote=line.quote,
            rules="try",
            seconds=line.seconds,
            midway=line.after_gap,
        )
        scene = Scene(began, self.cast.house, self.roster, self.events)
        scene.witnesses, scene.wounded_earlier = set(self._company(at)), self.wounded
        self.acts, self.last_deed = Acts(scene, self.lines), at
        for earlier in self.lines[max(0, at - 12) : at]:
            if earlier.mode is Mode.ME and earlier.person and "weapon" in earlier.text:
                scene.habits[earlier.person].armed = "training" not in earlier.text
        if line.mode is Mode.TRY:
            for earlier in self.lines[max(0, at - 2) : at]:
                if (
                    earlier.mode is Mode.ME
                    and earlier.person
                    and earlier.text.any("defend", "ready", "concentration", "bonus", "strike")
                ):
                    self.acts.emote(earlier.place, earlier.person)

    def _close(self) -> None:
        if not self.acts:
            return
        scene, self.acts = self.acts.scene, None
        seconds = self.lines[self.last_deed].seconds
        scene.emit(FightEnded(fight=scene.number, post=scene.last_post, quote="", seconds=seconds))
        for person, fighter in scene.present.items():
            person.sheet = replace(person.sheet, start_hp=None)
            hurt = fighter.hp != fighter.max_hp and not person.creature
            self.wounded = self.wounded | {person} if hurt else self.wounded - {person}

    def _is_over(self, scene: Scene, at: int) -> bool:
        line, before = self.lines[at], self.lines[self.last_deed]
        idle = at - self.last_deed
        if self.acts and (self.acts.pending or (self.acts.last and line in self.acts.last.further_rolls)):
            return False
        if (
            line.post.mode is not Mode.PROSE
            and line.seconds
            and before.seconds
            and line.seconds - before.seconds > LONG_BREAK
        ):
            return True
        if idle > LULL:
            return not bounds.blows_follow(self.lines, at, scene.present, 4 * LULL) or scene.decided
        if line.throws and bounds.d20_total(line) is not None:
            return self._rolls_for_another_fight(scene, at)
        acts = line.mode is Mode.TRY or (
            line.mode is not Mode.SPEECH and line.text.any("potion", "first-aid", "heal", "revived", "move")
        )
        if (acts or idle > AFTERGLOW) and scene.decided:
            struck_down = (
                line.mode is Mode.ME
                and self.acts
                and self.acts.last
                and line in self.acts.last.narrations[:2]
                and not line.text.any("potion", "first-aid", "heal", "revived")
            )
            return not struck_down and not bounds.blows_follow(
                self.lines, at, scene.present, AFTERGLOW if idle <= AFTERGLOW else 1
            )
        if line.mode is Mode.TRY and line.person in scene.present and scene.fight.attempts and not bounds.is_blow(line):
            tactical = line.text.any(
                "first-aid",
                "heal",
                "escape",
                "dodge",
                "concentration",
                "advantage",
                "disadvantage",
                "reroll",
                "again",
                "main",
                "bonus",
                "him",
                "her",
            ) or scene.mentions(line.text)
            return not tactical and not bounds.blows_follow(self.lines, at, scene.present)
        return False

    def _rolls_for_another_fight(self, scene: Scene, at: int) -> bool:
        line, order = self.lines[at], scene.fight.turns.order
        fighter = scene.present.get(line.person) if line.person else None
        if scene.decided:
            return bool(order.rolls) or len(scene.fight.attempts) > 2
        if not fighter or fighter not in order.rolls or order.tied_with(fighter) or not scene.fight.turns.turn:
            return False
        others = [
            one
            for one in self.lines[at + 1 : at + 5]
            if one.person is not line.person and bounds.d20_total(one) is not None
        ]
        return bool(others)

    def _between_fights(self, at: int) -> None:
        line = self.lines[at]
        self._loose_rolls(line)
        if line.mode is Mode.TRY and not line.throws:
            self.events.append(
                Unread(fight=None, post=line.post.id, quote=line.quote or line.post.text, actor=line.author)
            )
        if line.mode in (Mode.TRY, Mode.ROLL) or not (
            line.out_of_character or line.mode is Mode.DO or _DIGIT.search(line.quote)
        ):
            return
        text = line.text
        if text.any("hp", *sheet_talk.FEATURES) or "/" in line.quote:
            company = self._company(at, ahead=12)
            for person in sheet_talk.read_sheets(
                line, figures(text), self.roster, company, self.cast.house.default_hp or TryFight.DEFAULT_HP or 0
            ):
                if "full" in text or person.sheet.start_hp is not None:
                    self.wounded = self.wounded - {person}
        if "full" in text:
            self._restore(line, at)
        if text.any(*_TALK):
            earlier = self.lines[max(0, at - 3) : at]
            if grant := table_talk.grant_in(line, earlier, self.roster, self._company(at), fight=None, lasting=True):
                self.events.append(grant)

    def _restore(self, line: Line, at: int) -> None:
        named = [one for mention in self.roster.mentions(line.text, self._company(at)) for one in mention.people]
        for person in named or self._company(at):
            person.sheet = replace(person.sheet, start_hp=None)
            self.wounded = self.wounded - {person}

    def _loose_rolls(self, line: Line, fight: int | None = None) -> None:
        for roll, post in line.throws:
            asked_in = "" if post is line.post else line.post.id
            actor = line.person.name if line.person else line.author
            event = RollMade(
                fight=fight,
                post=post.id,
                quote=post.text if asked_in else line.quote,
                actor=actor,
                by_gm=line.by_gm,
                roll=roll,
                asked_in=asked_in,
            )
            self.acts.scene.emit(event) if self.acts and fight else self.events.append(event)

    def _in_fight(self, acts: Acts, at: int) -> None:
        line, scene, person = self.lines[at], acts.scene, self.lines[at].person
        if line.after_gap:
            scene.emit(GapMet(**{**scene.source(line), "quote": ""}))
        if not scene.fight.turns.turn and person:
            scene.witnesses.add(person)
        attempts, dodges = len(scene.fight.attempts), acts.last and line is acts.last.dodge
        if dodges and person:
            acts.attempt(at, person)
        for event in acts.pending.pop(line, ()):
            scene.emit(event)
        if line.mode is Mode.TRY and not dodges:
            if person and self._takes_part(scene, at):
                acts.attempt(at, person)
            elif not person and line.by_gm and bounds.is_blow(line):
                scene.emit(Unread(**scene.source(line)))
            else:
                self._loose_rolls(line)
        elif line.throws and not dodges:
            self._dice(scene, at)
        elif person and self._emotes(scene, line):
            acts.emote(at, person)
        if len(scene.fight.attempts) > attempts:
            self.last_deed = at
        if line.quote and not (line.mode is Mode.ROLL and line.throws):
            self._talk(acts, at)

    def _emotes(self, scene: Scene, line: Line) -> bool:
        if line.person not in scene.present:
            return line.mode is Mode.ME and (
                line.text.any("hp", "main", "bonus")
                or any(
                    one.person is line.person and one.mode is Mode.TRY
                    for one in self.lines[line.place + 1 : line.place + 2]
                )
            )
        if line.mode in (Mode.ME, Mode.PROSE):
            return True
        return line.mode is Mode.SPEECH and "(" in line.quote and line.text.any("main", "bonus")

    def _takes_part(self, scene: Scene, at: int) -> bool:
        line = self.lines[at]
        if line.person in scene.present or not scene.present:
            return True
        names_fighter = any(one in scene.present for mention in scene.mentions(line.text) for one in mention.people)
        aids = line.text.any("first-aid", "heal", "help", "concentration")
        return (
            (names_fighter and (aids or bounds.is_blow(line)))
            or (
                bounds.is_blow(line)
                and (
                    line.by_gm
                    or bounds.opens_fight(self.lines, at, self.roster)
                    or line.text.any("him", "her", "body", "opportunity", "readied", "weapon", "spell")
                )
            )
            or (aids and any(one.life is not Life.UP for one in scene.present.values()))
        )

    def _dice(self, scene: Scene, at: int) -> None:
        line, turns = self.lines[at], scene.fight.turns
        person, total = line.person, bounds.d20_total(line)
        fighter = scene.present.get(person) if person else None
        if person is None or total is None:
            return self._loose_rolls(line, scene.number if fighter else None)
        if fighter in turns.order.rolls:
            is_initiative = not turns.turn or bool(fighter and turns.order.tied_with(fighter))
        elif fighter and not turns.order.rolls and sum(turns.begun.values()) > 2:
            is_initiative = any(bounds.d20_total(one) is not None for one in self.lines[at + 1 : at + 4])
        else:
            is_initiative = fighter is not None or any(
                one.person is person
                and one.mode in (Mode.TRY, Mode.ME)
                or one.mode is Mode.TRY
                and any(person in found.people for found in scene.mentions(one.text))
                for one in bounds.ahead(self.lines, at)
            )
            is_initiative = is_initiative or (not turns.turn and not scene.fight.attempts)
        if not is_initiative:
            return self._loose_rolls(line, scene.number if fighter else None)
        pack = (
            [one for found in scene.mentions(line.text) if person in found.people for one in found.people]
            if line.by_gm
            else []
        )
        for one in pack or [person]:
            scene.join(one, line)
        self._loose_rolls(line, scene.number)
        for one in pack or [person]:
            scene.emit(
                InitiativeRolled(
                    **{**scene.source(line, one), "quote": line.quote or line.throws[0].post.text}, total=total
                )
            )
        self.last_deed = at

    def _talk(self, acts: Acts, at: int) -> None:
        line, scene, last = self.lines[at], acts.scene, acts.last
        text, is_talk = line.text, line.mode not in (Mode.TRY, Mode.ME)
        official = line.out_of_character or line.mode is Mode.NOTICE
        found = [figure for figure in figures(text) if not text.asks(figure.at)]
        if is_talk and (found or text.any(*sheet_talk.FEATURES)) and self._is_sheet(scene, line):
            found = self._sheets(scene, line, found)
        for figure, start in health_talk.spans(found):
            if figure.role is Role.TOTAL:
                health_talk.state_total(scene, line, figure, start, last)
            elif line not in acts.priced and figure.role is not Role.AMOUNT:
                health_talk.state_change(scene, line, figure, start, last)
        if (line.narrates or official) and text.any(*health_talk.LIFE_SENSES):
            health_talk.state_life(scene, line, last)
        if is_talk or text.any("success", "failure"):
            if text.any("success", "failure", "cite", "mine", "initiative"):
                table_talk.roll_cited(scene, line, last)
        if text.any("advantage", "disadvantage"):
            table_talk.edge_given(scene, line, last)
        if is_talk and text.any(*_TALK):
            self._grant(scene, at)
        if is_talk and (official or len(text.words) <= 4) and "round" in text:
            table_talk.round_announced(scene, line)
        if is_talk and official:
            table_talk.order_stated(scene, line)
        if line.by_gm or (line.mode is not Mode.TRY and text.any("pass", "skip")):
            table_talk.turn_talk(scene, line, last)
        if text.any("yield", "flee"):
            self._leaves(scene, at)
        if (
            is_talk
            and bounds.ends_fight(line)
            or (
                official
                and "farewell" in text
                and not bounds.blows_follow(self.lines, at, scene.present, 8)
                and scene.fight.attempts
                and len(text.words) < 12
            )
        ):
            scene.last_post = line.post.id
            if not acts.pending and not any(one.by_gm and one.post is line.post for one in self.lines[at + 1 : at + 2]):
                self._close()

    def _is_sheet(self, scene: Scene, line: Line) -> bool:
        text = line.text
        if not (line.out_of_character or line.mode is Mode.NOTICE or "sheet" in text):
            return not scene.fight.attempts and "hp" in text
        before_turns = not scene.fight.turns.turn and not scene.fight.ledger
        introduces = any(person not in scene.present for mention in scene.mentions(text) for person in mention.people)
        introduces = introduces or (line.person is not None and line.person not in scene.present)
        return (
            before_turns
            or text.any("sheet", "no-abilities")
            or (introduces and "hp" in text)
            or ("ability" in text and text.any("me", "mine"))
        )

    def _sheets(self, scene: Scene, line: Line, found: list) -> list:
        company = list(
            dict.fromkeys(
                [
                    *scene.present,
                    *(
                        one.person
                        for one in self.lines[line.place : line.place + 12]
                        if one.person and not scene.fight.ledger
                    ),
                ]
            )
        )
        scarred = {
            person: person.sheet
            for person in scene.present
            if any(change.name == person.name for change in scene.fight.ledger)
        }
        people = sheet_talk.read_sheets(
            line, found, self.roster, company, self.cast.house.default_hp or TryFight.DEFAULT_HP or 0
        )
        for person in people:
            if person in scarred:
                person.sheet = replace(person.sheet, hp=scarred[person].hp, start_hp=scarred[person].start_hp)
            if person in scene.present:
                scene.emit(
                    SheetPosted(**scene.source(line, person), sheet=person.sheet, sheet_known=person.sheet_known)
                )
        return (
            found
            if any(person in scarred for person in people)
            else [figure for figure in found if figure.role is Role.LOSS and not people]
        )

    def _grant(self, scene: Scene, at: int) -> None:
        line, earlier = self.lines[at], self.lines[max(0, at - 4) : at]
        lasting = not scene.fight.attempts
        if grant := table_talk.grant_in(
            line, earlier, self.roster, list(scene.present), fight=scene.number, lasting=lasting
        ):
            scene.emit(grant)
            if "dodge-roll" in grant.waives:
                for person in scene.present:
                    scene.habits[person].may_dodge |= grant.subject in ("", person.name)

    def _leaves(self, scene: Scene, at: int) -> None:
        line = self.lines[at]
        text, person = line.text, line.person
        place = text.places("yield", "flee")[0]
        if line.by_gm:
            named = [
                mention.people[0]
                for mention in scene.mentions(text)
                if mention.at < place and mention.at in text.sentence(place)
            ]
            person = named[-1] if named else None
        elif (
            text.words[place].is_likely("impr")
            and "yield" in text
            and not text.any("me")
            or text.asks(place)
            or ("flee" in text and line.mode not in (Mode.ME, Mode.TRY))
        ):
            return
        if (
            person
            and person in scene.present
            and not bounds.blows_follow(self.lines, at + 1, [person])
            and (line.mode is not Mode.TRY or any(line.outcomes))
        ):
            scene.emit(CombatantLeft(**scene.source(line, person)))
