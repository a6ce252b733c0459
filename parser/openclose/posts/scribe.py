"""Reading one post after another, each as its writer's role requires."""

from domain.events import GapMet
from parser.openclose.bout import Bout
from parser.openclose.posts import anonymous
from parser.openclose.posts.playing import read_player
from parser.openclose.posts.refereeing import read_gm
from parser.openclose.posts.repertoire import halves_of
from parser.openclose.scene import Scene
from parser.openclose.setting import staging
from parser.openclose.setting.sheets import is_sheet
from parser.openclose.table import covers, totals
from parser.prose import status
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.prose.status import Parties
from parser.roster import Person


class Scribe:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._gms = self._hosts() | self._scorers()  # signatures that have shown themselves by what they post

    def read(self, entry: Entry) -> None:
        scene = self.scene
        covers.note_rule(scene, entry.passages)
        if not entry.by_gm and not entry.post.by_bot and self._acts_as_gm(entry):
            entry.by_gm, entry.person = True, None
        if entry.post.by_bot:
            if (bout := scene.running(scene.answered(entry)) or scene.bout_about(entry)) and not bout.ended:
                covers.tell_rolls(scene, bout, entry)
        elif entry.by_gm:
            read_gm(scene, entry)
        else:
            if not entry.person:
                anonymous.identify(scene, entry, halves_of(scene, entry.passages, None))
            if entry.person:
                read_player(scene, entry, entry.person, entry.passages)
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
                if introduced or self._takes_turn(entry) or is_sheet(entry.passages):
                    hosts.remove(entry.signature)
        return hosts

    def _scorers(self) -> set[str]:
        """Whoever keeps the HP of two others or more, and has none that anyone speaks of."""
        scene, scorers, counted = self.scene, set[Person](), set[Person]()
        for entry in scene.entries if not scene.cast.gm else ():
            parties = Parties(None, None, [])
            counting = (one for one in entry.passages if one.has_numbers)
            subjects = {total.subject for one in counting for total in status.totals(one, scene.mentions(one), parties)}
            counted |= subjects
            if entry.person and len(subjects - {entry.person}) > 1:
                scorers.add(entry.person)
        for entry in scene.entries:
            if entry.person in scorers and (entry.person.sheet_known or self._takes_turn(entry)):
                scorers.remove(entry.person)
        return {entry.signature for entry in scene.entries if entry.person in scorers - counted} - {""}

    def _takes_turn(self, entry: Entry) -> bool:
        return any(
            half.deeds and (half.opens or half.closes or half.deeds[0].clause.voice is Voice.FIRST)
            for half in halves_of(self.scene, entry.passages, entry.person)
        )

    def _acts_as_gm(self, entry: Entry) -> bool:
        """Someone who is no fighter, and sets the scene or sums up a round."""
        scene, person = self.scene, entry.person
        if entry.signature in self._gms:
            return True
        if person and (person.sheet_known or person.sheet.hp or scene.bout_of(person) or is_sheet(entry.passages)):
            return False
        named = [one for one in scene.named(entry.passages) if one is not person]
        if scene.cast.gm or len(named) < 2:
            return False
        if any(half.declares() and half.marked for half in halves_of(scene, entry.passages, person)):
            return False
        bout = scene.bout_of(named[0])
        shows = _sums_up(scene, bout, entry) if bout and not bout.sealed else _sets_the_scene(entry)
        if shows and entry.signature:
            self._gms.add(entry.signature)
        return shows


def _sums_up(scene: Scene, bout: Bout, entry: Entry) -> bool:
    headed = entry.has("gm-talk") or (entry.has("round") and bool(entry.signature))
    several = len(totals.stated_totals(scene, bout, entry, entry.passages)) > 1
    return headed and several and not entry.has("me", "expected")


def _sets_the_scene(entry: Entry) -> bool:
    return not entry.has("me") and (entry.has("open") or (entry.has("versus", "gm-talk") and bool(entry.signature)))
