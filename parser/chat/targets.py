"""Whom a deed is aimed at: by name, or else by the conversation."""

from collections.abc import Sequence

from domain.events import Cost, Doubt, Kind, Mark
from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.exchange import AIDING, HOSTILE, Aim, Exchange
from parser.chat.lines import Line, said_after
from parser.chat.scene import Scene
from parser.roster import Mention, Person
from parser.text import Text


def take_aim(scene: Scene, exchange: Exchange) -> None:
    """Structure outranks vocabulary: a /try at an enemy, or one that draws blood, is an attack whatever its verb."""
    deed, text = exchange.deed, exchange.texts[0]
    if deed.kind in AIDING:
        exchange.aim = _aid(scene, exchange)
    if deed.kind not in (*HOSTILE, Kind.OTHER) or (deed.kind is Kind.OTHER and "concentration" in text):
        return
    if deed.kind is Kind.OTHER and deed.cost is Cost.FREE and text.any("endure", "draw"):
        return
    after = said_after(scene.lines, exchange.line)
    aim = exchange.aim = _blow(scene, exchange, after)
    is_plain = Doubt.KIND not in deed.doubts and (aim.named or not deeds.hits_a_thing(text, deed.at))
    if deed.kind is Kind.GRAPPLE or (deed.kind is Kind.ATTACK and is_plain):
        return
    told = [line for line in after[:3] if line.narrates]
    priced = any(line.losses for line in (exchange.line, *told))
    at_enemy = aim.named or text.any("him", "her", "foe", "again", "off-hand", "body")
    only_moves = "move" in text and not _has_verb_for_enemy(text)
    at_enemy = at_enemy and not only_moves and not text.any("peaceful", "search", "dodge", "cast")
    wounds = any(exchange.outcomes) and "peaceful" not in text and any("hurt" in line.text for line in told)
    if priced or at_enemy or wounds:
        deed.kind = Kind.ATTACK
        deed.doubts -= {Doubt.KIND} if priced or aim.named else set()
    else:
        deed.kind, exchange.aim = Kind.OTHER, Aim()
        deed.doubts |= set() if deed.labelled else {Doubt.KIND}


def _has_verb_for_enemy(text: Text) -> bool:
    """«Подбегает и шмякает его»: a verb that the lexicon lacks has the enemy for its object."""
    verbs = (text.word(at - 1) for at in text.places("him", "her", "foe"))
    return any(verb.may_be("VERB") and not verb.senses for verb in verbs)


def _blow(scene: Scene, exchange: Exchange, after: Sequence[Line]) -> Aim:
    actor, text = exchange.actor, exchange.texts[0]
    named = _named_enemies(scene, actor, text, exchange.deed.at)
    if not named and len(exchange.texts) > 1:
        named = _named_enemies(scene, actor, exchange.texts[1], 0)
    if named and all(len(mention.people) == 1 for mention in named):
        return Aim(tuple(dict.fromkeys(mention.people[0] for mention in named)), named=True)
    candidates = scene.opponents(actor)
    if named:
        candidates = [person for person in named[0].people if scene.is_up(person)] or list(named[0].people)
    beings = [at for at, word in enumerate(text.words) if strangers.is_object(word)]
    epithets = {text.words[at].lemmas[-1] for at in beings}
    target = candidates[0] if len(candidates) == 1 else _by_conversation(scene, exchange, candidates, after, beings)
    if target:
        scene.habits[target].epithets |= epithets
        return Aim((target,), named=bool(named or beings))
    if not candidates and beings:
        return Aim((strangers.meet(scene.roster, text, beings[0]),), named=True)
    answering = [line.person for line in after if line.person is not actor and line.mode in (Mode.ME, Mode.DO)]
    if not candidates and text.any("him", "her", "you", "body"):
        candidates = [
            person for person in reversed(scene.witnesses) if person is not actor and person not in scene.present
        ]
    habits = scene.habits[actor]
    guesses = (*answering, habits.last_target, habits.last_attacker, *candidates)
    guess = next((person for person in guesses if person and person in candidates), None)
    return Aim((guess,), doubtful=True) if guess else Aim()


def _by_conversation(
    scene: Scene, exchange: Exchange, candidates: list[Person], after: Sequence[Line], beings: list[int]
) -> Person | None:
    text, last = exchange.texts[0], scene.last
    if Mark.OPPORTUNITY in exchange.deed.marks and scene.owner in candidates:
        return scene.owner
    if told := _told_of(scene, exchange.actor, candidates, after):
        return told
    epithets = {text.words[at].lemmas[-1] for at in beings}
    gender = _gender(text, beings)
    for fitting in (
        [person for person in candidates if epithets & scene.habits[person].epithets],
        [person for person in candidates if gender and person.gender in (gender, "")],
        [person for person in candidates if "same" in text and last and person in last.aim.targets],
    ):
        if len(fitting) == 1:
            return fitting[0]
        candidates[:] = fitting or candidates
    return None


def _gender(text: Text, beings: list[int]) -> str:
    if ("her" in text) != ("him" in text):
        return "femn" if "her" in text else "masc"
    epithet = text.words[beings[0]] if beings and not text.means(beings[0], "foe", "beast") else None
    return next((gender for gender in ("masc", "femn") if epithet and epithet.is_likely(gender)), "")


def _told_of(scene: Scene, actor: Person, candidates: list[Person], after: Sequence[Line]) -> Person | None:
    """The one who answers the blow in their own words, or whom its narration names."""
    for line in after:
        text = line.text
        if line.person and line.person is not actor and line.mode in (Mode.ME, Mode.PROSE):
            if (line.person in candidates or not candidates) and text.any(
                "hurt", "dodge", "duck", "miss", "hp", "down"
            ):
                return line.person
        elif line.narrates:
            for mention in scene.mentions(text):
                fitting = [one for one in mention.people if one in candidates or (not candidates and one is not actor)]
                if len(fitting) == 1 and not text.within(text.sentence(mention.at), "turn"):
                    return fitting[0]
    return None


def _named_enemies(scene: Scene, actor: Person, text: Text, blow: int) -> list[Mention]:
    others = []
    for mention in scene.mentions(text):
        if actor not in mention.people:
            others.append(mention)
        elif len(mention.people) > 1 and mention.at > blow:
            others.append(mention._replace(people=tuple(one for one in mention.people if one is not actor)))
    hostile = [
        found
        for found in others
        if not all(one in scene.present and scene.are_allies(actor, one) for one in found.people)
    ]
    direct = [
        found for found in others if found.at >= blow and not text.within(range(found.at - 2, found.at), "towards")
    ]
    chosen = [mention for mention in direct if mention in hostile] or direct[:1] or hostile[-1:]
    listed = chosen[:1]
    for mention in chosen[1:]:
        if text.means(listed[-1].end, "and") and mention.at - listed[-1].end <= 2:
            listed.append(mention)
    return listed


def _aid(scene: Scene, exchange: Exchange) -> Aim:
    actor, texts = exchange.actor, exchange.texts
    for_another = exchange.deed.kind is not Kind.HEAL or not texts[0].any("potion", "vessel")
    enemies = scene.habits[actor].enemies
    for text in texts:
        for mention in scene.mentions(text):
            friends = [one for one in mention.people if one not in enemies]
            if friends and actor not in friends and (for_another or not text.means(mention.at - 1, "towards")):
                return Aim((friends[0],), named=True)
    others = [person for person in scene.present if person is not actor and person not in enemies]
    fallen = [person for person in others if not scene.is_up(person)]
    for_them = any(text.any("him", "her") for text in texts) and not texts[0].words[0].text.isascii()
    for_self = "me" in texts[0] and not for_them
    if fallen and (for_another or for_them) and not for_self:
        return Aim((fallen[-1],), doubtful=len(fallen) > 1)
    return Aim((actor,), doubtful=for_another and bool(others) and not for_self)
