"""Whom a deed is aimed at: by name, or else by the conversation."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Mark
from domain.posts import Mode
from parser import strangers
from parser.chat.deeds import Deed
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Mention, Person
from parser.text import Text


class Aim(NamedTuple):
    targets: tuple[Person, ...] = ()
    named: bool = False
    doubtful: bool = False


def aim_blow(scene: Scene, actor: Person, deed: Deed, texts: Sequence[Text], aftermath: Sequence[Line]) -> Aim:
    """`texts` are the attempt and its preface. `aftermath` is what was said before the next deed."""
    text = texts[0]
    candidates = scene.opponents(actor)
    for one in texts:
        if named := _named_enemies(scene, actor, one, deed.at if one is text else 0):
            if all(len(mention.people) == 1 for mention in named):
                return Aim(tuple(dict.fromkeys(mention.people[0] for mention in named)), named=True)
            candidates = [person for person in named[0].people if scene.is_up(person)] or list(named[0].people)
            break
    beings = [
        at
        for at, word in enumerate(text.words)
        if strangers.is_being(word) and not word.is_likely("nomn") and not word.is_likely("ablt")
    ]
    if len(candidates) == 1:
        return Aim((candidates[0],), named=bool(named or beings))
    if Mark.OPPORTUNITY in deed.marks and scene.owner in candidates and scene.owner:
        return Aim((scene.owner,))
    epithets = {text.words[at].lemmas[-1] for at in beings}
    if told := _told_of(scene, actor, candidates, aftermath):
        scene.habits[told].epithets |= epithets
        return Aim((told,), named=bool(beings))
    if not candidates:
        if beings:
            return Aim((strangers.meet(scene.roster, text, beings[0]),), named=True)
        others = [person for person in scene.witnesses if person is not actor and person not in scene.present]
        return Aim((others[0],), doubtful=True) if len(others) == 1 and text.any("him", "her", "you", "body") else Aim()
    gender = "femn" if "her" in text and "him" not in text else "masc" if "him" in text and "her" not in text else ""
    for fitting in (
        [person for person in candidates if epithets & scene.habits[person].epithets],
        [person for person in candidates if gender and person.gender in (gender, "")],
    ):
        if len(fitting) == 1:
            return Aim((fitting[0],))
        candidates = fitting or candidates
    habits = scene.habits[actor]
    usual = [person for person in (habits.last_target, habits.last_attacker) if person in candidates]
    return Aim((usual[0] if usual and usual[0] else candidates[0],), doubtful=True)


def aim_aid(scene: Scene, actor: Person, text: Text, *, for_another: bool) -> Aim:
    for mention in scene.mentions(text):
        friends = [one for one in mention.people if one is not actor and one not in scene.habits[actor].enemies]
        is_voice = mention.at == 0 and text.word(0).is_likely("nomn")
        if friends and not is_voice and (for_another or not text.means(mention.at - 1, "towards")):
            return Aim((friends[0],), named=True)
    others = [person for person in scene.present if person is not actor and person not in scene.habits[actor].enemies]
    fallen = [person for person in others if not scene.is_up(person)]
    if fallen and (for_another or text.any("him", "her")) and not ("me" in text and not text.any("him", "her")):
        return Aim((fallen[-1],), doubtful=len(fallen) > 1)
    return Aim((actor,), doubtful=for_another and bool(others) and "me" not in text)


def _named_enemies(scene: Scene, actor: Person, text: Text, blow: int) -> list[Mention]:
    others = [
        mention._replace(people=people)
        for mention in scene.mentions(text)
        if (people := tuple(one for one in mention.people if one is not actor))
        and (actor not in mention.people or text.word(mention.at).text not in actor.parts[:1] or mention.at > 1)
    ]
    hostile = [
        mention
        for mention in others
        if not all(scene.are_allies(actor, one) and one in scene.present for one in mention.people)
    ]
    direct = [
        mention
        for mention in others
        if mention.at >= blow and not text.within(range(mention.at - 2, mention.at), "towards")
    ]
    chosen = [mention for mention in direct if mention in hostile] or direct[:1] or hostile[-1:]
    listed = chosen[:1]
    for mention in chosen[1:]:
        between = text.words[listed[-1].end : mention.at]
        if between and len(between) <= 2 and "and" in between[0].senses:
            listed.append(mention)
    return listed


def _told_of(scene: Scene, actor: Person, candidates: list[Person], aftermath: Sequence[Line]) -> Person | None:
    """The one who answers the blow in their own words, or whom its narration names."""
    for line in aftermath:
        text = line.text
        suffers = text.any("hurt", "dodge", "duck", "miss", "hp", "down")
        if line.person and line.person is not actor and line.mode in (Mode.ME, Mode.PROSE, Mode.TRY):
            if (line.person in candidates or not candidates) and suffers:
                return line.person
        elif line.narrates:
            for mention in scene.mentions(text):
                fitting = [one for one in mention.people if one in candidates or (not candidates and one is not actor)]
                if len(fitting) == 1 and not text.within(text.sentence(mention.at), "turn"):
                    return fitting[0]
    speakers = (line.person for line in aftermath if line.mode in (Mode.ME, Mode.DO) and line.person is not actor)
    return next((person for person in speakers if person and (person in candidates or not candidates)), None)
