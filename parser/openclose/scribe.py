"""Reading one post after another: a player's turn, a GM's summary, or talk."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from domain.events import GapMet
from parser.openclose import anonymous, claims, covers, joining, rulings, staging, totals, turns
from parser.openclose.bout import Bout
from parser.openclose.halves import Half, halves
from parser.openclose.scene import Scene
from parser.openclose.sequence import Repertoire
from parser.openclose.sheets import is_sheet, read_sheet
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person

_STORY_LENGTH = 6  # words: a shorter post is a remark, and no turn that was missed
_SIGNS = {"both": "both", "down": "threshold"}


class Scribe:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._gms = self._hosts()  # signatures that have shown themselves by what they post

    def read(self, entry: Entry) -> None:
        scene = self.scene
        covers.note_rule(scene, entry.passages)
        if not entry.by_gm and not entry.post.by_bot and self._acts_as_gm(entry):
            entry.by_gm, entry.person = True, None
        if entry.post.by_bot:
            if (bout := scene.running(scene.answered(entry)) or scene.bout_about(entry)) and not bout.ended:
                covers.tell_rolls(scene, bout, entry)
        elif entry.by_gm:
            self._read_gm(entry)
        else:
            if not entry.person:
                anonymous.identify(scene, entry, self._halves(entry.passages, None))
            if entry.person:
                self._read_player(entry, entry.person, entry.passages)
                scene.seen = [*(one for one in scene.seen[-20:] if one is not entry.person), entry.person]
            else:
                staging.stage(scene, entry, entry.passages)

    def meet_gap(self, entry: Entry) -> None:
        for bout in self.scene.bouts:
            if not bout.over:
                bout.tell(GapMet, entry, "")
                bout.murky = True

    def _hosts(self) -> set[str]:
        """Whoever opened the thread, and neither brings a character nor takes a turn."""
        scene = self.scene
        hosts = {entry.signature for entry in scene.entries if entry.post.opener and not scene.cast.gm}
        for entry in scene.entries:
            if entry.signature in hosts and not entry.by_gm:
                introduced = entry.person and (entry.person.name != entry.post.author or entry.person.sheet_known)
                parts = self._halves(entry.passages, entry.person)
                acts = any(half.deeds and (half.opens or half.closes or half.deeds[0].clause.voice is Voice.FIRST) for half in parts)
                if introduced or acts or is_sheet(entry.passages):
                    hosts.remove(entry.signature)
        return hosts

    def _acts_as_gm(self, entry: Entry) -> bool:
        """Someone who is no fighter, and sets the scene or sums up a round."""
        scene, person = self.scene, entry.person
        if entry.signature in self._gms:
            return True
        if person and (person.sheet_known or person.sheet.hp or scene.bout_of(person) or is_sheet(entry.passages)):
            return False
        named = [one for one in scene.named(entry.passages) if one is not person]
        if scene.cast.gm or len(named) < 2 or any(h.declares() and h.marked for h in self._halves(entry.passages, person)):
            return False
        bout = scene.bout_of(named[0])
        if bout and not bout.sealed:
            figures = totals.stated_totals(scene, bout, entry, entry.passages)
            shows = len(figures) > 1 and entry.has("gm-talk", "round") and not entry.has("me", "expected")
            shows &= bool(entry.signature) or entry.has("gm-talk")
        else:
            shows = entry.has("open", "versus", "gm-talk") and not entry.has("me") and bool(entry.signature or entry.has("open"))
        if shows and entry.signature:
            self._gms.add(entry.signature)
        return shows

    def _read_player(self, entry: Entry, actor: Person, passages: Sequence[Passage]) -> None:
        scene = self.scene
        passages = self._after_sheet(entry, actor, passages)
        parts = self._halves(passages, actor, narrated=entry.by_gm)
        claims.note_perks(scene, actor, passages)
        bout = scene.bout_of(actor)
        if bout and parts and not bout.sealed and rulings.take_back(scene, bout, entry, actor, parts):
            parts = []
        acting = {deed.clause.passage for half in parts for deed in half.deeds if deed.firmness}
        running = scene.running(actor)
        if not running:
            staging.stage(scene, entry, [one for one in entry.passages if one not in acting])
        parts = self._without_preface(running, actor, parts)
        for half in parts:
            self._read_half(entry, actor, half)
        if running:
            staging.stage(scene, entry, [one for one in passages if one not in acting])
        if (bout := scene.bout_of(actor)) and not bout.sealed:
            self._read_remarks(bout, entry, actor, passages, [one for one in passages if one not in acting])

    def _after_sheet(self, entry: Entry, actor: Person, passages: Sequence[Passage]) -> Sequence[Passage]:
        """Take in the sheet that the post holds, and return what follows it."""
        scene = self.scene
        opening = (at for at, one in enumerate(passages) if any(half.opens or half.number == 1 for half in halves([one], self._repertoire(None))))
        end = next(opening, len(passages))
        if not end or not is_sheet(passages[:end]):
            if not scene.bout_of(actor) and read_sheet(passages[:end]).complete:
                staging.take_sheet(scene, entry, actor, passages[:end])
            return passages
        sheet = read_sheet(passages[:end])
        if scene.bout_of(actor) or not sheet.abilities:
            declares = any(half.declares() for half in self._halves(passages[:end], actor))
            if not passages[0].clauses[0].has("sheet", "name-field") and (scene.bout_of(actor) or (declares and not sheet.complete)):
                return passages
        staging.take_sheet(scene, entry, actor, passages[:end])
        return passages[end:]

    def _without_preface(self, bout: Bout | None, actor: Person, parts: list[Half]) -> list[Half]:
        """Story before «Открываю» closes a round only where one is waiting to be closed."""
        if len(parts) < 2 or parts[0].marked or (bout and bout.fold.order.open and bout.is_due(actor)):
            return parts
        preface, half, *rest = parts
        half.listing.deeds[:0] = preface.deeds
        half.clauses[:0] = preface.clauses
        if preface.listing.opening_gap is not None:
            half.listing.opening_gap = preface.listing.opening_gap
        return [half, *rest]

    def _read_half(self, entry: Entry, actor: Person, half: Half) -> None:
        scene = self.scene
        bout = joining.bout_for(scene, entry, actor, half) if half.deeds or half.marked or scene.running(actor) else None
        if not bout or not turns.is_turn(bout, actor, half):
            return
        stated = totals.stated_totals(scene, bout, entry, half.passages)
        first = min((entry.passages.index(deed.clause.passage) for deed in half.deeds), default=0)
        # A status line above the actions may give HP as it was before them.
        early = [
            total
            for total in stated
            if entry.passages.index(total.clause.passage) < first
            and bout.fold.combatants[total.subject.name].could_have(total.hp)
            and (total.hp == bout.fold.combatants[total.subject.name].hp or not bout.fold.order.open)
        ]
        totals.tell_totals(bout, entry, early)
        bout.told.update(total.clause for total in early)
        turns.take_turn(scene, bout, entry, actor, half)
        if half.opens or half.closes:
            bout.signs.add(f"marker {len(bout.turns)}")
        claims.tell_defence(bout, entry, actor, half.clauses, [total for total in stated if total not in early])

    def _read_remarks(self, bout: Bout, entry: Entry, actor: Person, passages: Sequence[Passage], idle: list[Passage]) -> None:
        scene, acted = self.scene, entry in bout.turns[-1:]
        if not bout.over or acted or entry.place - bout.last_place < 6:
            covers.tell_rolls(scene, bout, entry)
            covers.tell_cited_rolls(bout, entry)
            covers.settle_by_word(scene, bout, entry, idle)
            claims.tell_damage(bout, entry, actor, idle)
            stated = [one for one in totals.stated_totals(scene, bout, entry, passages) if one.clause not in bout.told]
            fold = bout.fold
            if not acted and not entry.guessed and fold.order.open and bout.is_due(actor) and not bout.over:
                # An enemy's HP falls in this post, so it holds a blow.
                if any(one.subject is not actor and one.hp < fold.combatants[one.subject.name].least for one in stated):
                    turns.take_unread_turn(bout, entry)
            totals.tell_totals(bout, entry, stated)
            self._note_signs(bout, entry, stated)
        totals.tell_lives(scene, bout, entry, passages)
        claims.tell_ending(bout, entry, passages)
        words = sum(len(passage.text.words) for passage in passages)
        if not acted and not entry.guessed and words >= _STORY_LENGTH and not entry.has("talk") and "?" not in entry.post.text:
            bout.silent[actor] = entry

    def _note_signs(self, bout: Bout, entry: Entry, stated: Sequence[totals.Total]) -> None:
        bout.signs.update(sign for sense, sign in _SIGNS.items() if entry.has(sense) and (sense == "both" or "порог" in entry.post.text))
        if any(total.maximum == bout.fold.DEFAULT_HP for total in stated):
            bout.signs.add("usual hp")

    def _read_gm(self, entry: Entry) -> None:
        scene = self.scene
        sheets = staging.sheets_by_gm(scene, entry)
        sections: list[tuple[Bout | None, list[Passage]]] = []
        for _, group in groupby((one for one in entry.passages if one not in sheets), key=lambda one: one.line):
            line = list(group)
            if self._plays_creature(entry, line):
                continue
            bout = next(filter(None, map(scene.bout_of, scene.named(line))), None)
            bout = bout or (sections[-1][0] if sections else scene.bout_about(entry, entry.passages))
            if sections and sections[-1][0] is bout:
                sections[-1][1].extend(line)
            else:
                sections.append((bout, line))
        if entry.post.rolls and (bout := scene.bout_about(entry, entry.passages)) and not bout.ended:
            covers.tell_rolls(scene, bout, entry)
        for bout, passages in sections:
            bout = bout if bout and not bout.sealed and not (bout.over and entry.has("open", "versus")) else None
            rulings.grant(scene, bout, entry, passages)
            if bout:
                rulings.void(scene, bout, entry, passages)
                rulings.skip_turn(scene, bout, entry, passages)
                covers.settle_by_word(scene, bout, entry, passages)
                stated = totals.stated_totals(scene, bout, entry, passages)
                totals.tell_totals(bout, entry, stated)
                totals.tell_lives(scene, bout, entry, passages)
                self._note_signs(bout, entry, stated)
                claims.tell_ending(bout, entry, passages)
            if not bout or not bout.over:
                staging.stage(scene, entry, passages)

    def _plays_creature(self, entry: Entry, line: list[Passage]) -> bool:
        """A line that begins with the name of someone who never posts, and declares their turn."""
        mentions = self.scene.mentions(line[0])
        if not mentions or mentions[0].at or (creature := mentions[0].people[0]).speaks:
            return False
        parts = self._halves(line, creature, narrated=True)
        bout = self.scene.running(creature)
        if not any(half.deeds and (half.marked or (bout and bout.is_due(creature))) for half in parts):
            return False
        own = replace(entry, person=creature)
        for half in parts:
            self._read_half(own, creature, half)
        return True

    def _halves(self, passages: Sequence[Passage], actor: Person | None, narrated: bool = False) -> list[Half]:
        return halves(passages, self._repertoire(actor), narrated)

    def _repertoire(self, actor: Person | None) -> Repertoire:
        scene = self.scene
        bout = scene.running(actor)
        others = [one for one in (bout.people.values() if bout else scene.seen) if one is not actor]
        foreign = [ability for one in others for ability in one.sheet.ability]
        people_in = partial(self._people_in, actor, bout)
        if actor is None:
            return Repertoire(foreign, (), (), people_in)
        return Repertoire(actor.sheet.ability, foreign, scene.dossiers[actor].kit, people_in, actor.parts)

    def _people_in(self, actor: Person | None, bout: Bout | None, clause: Clause) -> list[Person]:
        """By name, or else by a word from their sheet: «по знахарю»."""
        scene, text = self.scene, clause.text
        people = [m.people[0] for m in scene.mentions(clause.passage, bout) if m.at in clause.span]
        # A name that is also an everyday word means a stranger to the fight only with its capital.
        capitals = {m.people[0] for m in scene.mentions(clause.passage, bout) if text.words[m.at].capital}
        people = [one for one in people if one is not actor and (not bout or one.name in bout.people or one in capitals)]
        if people or not bout:
            return people
        nouns = [text.words[at] for at in clause.span if text.words[at].may_be("NOUN", "anim")]
        return [
            one
            for one in bout.people.values()
            if one is not actor
            and any(
                not scene.dossiers[one].kit.isdisjoint(noun.lemmas) or noun.text.startswith(tuple(p for p in one.parts if len(p) > 2))
                for noun in nouns
            )
        ][:1]
