"""Serious injuries, told of a fighter during a fight or just after it, under any rulebook."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from domain.cast import Cast, Character
from domain.events import ActionDeclared, AnyEvent, CombatantJoined, InjuryTold
from domain.posts import Mode, Post, Thread
from parser.injury_words import TOPICS, injuries_in
from parser.roster import Person, Roster
from parser.text import Text
from parser.vocabulary import entries, vocabulary

AFTERMATH = 12  # posts after a fight's last in which its wounds are still told
RESULT_WITHIN = 3  # posts after a hit in which its author may tell the result
LONGEST_SENTENCE = 400
_SPEECH = re.compile(r"«[^«»\n]*»|“[^“”\n]*”|\"[^\"\n]*\"|^[ \t]*(?:[-—–>]).*", re.MULTILINE)
_SENTENCE = re.compile(r"[^.!?…\n\0]+[.!?…]*")
_NARRATION = (Mode.PROSE, Mode.ME, Mode.DO, Mode.TRY)


@dataclass
class _Fight:
    first: int
    last: int
    cast: Cast
    sheets: dict[str, Character] = field(default_factory=dict)
    gm_posts: set[int] = field(default_factory=set)
    actions: defaultdict[int, list[ActionDeclared]] = field(default_factory=lambda: defaultdict(list))

    @cached_property
    def roster(self) -> Roster:
        return Roster(Cast(gm=self.cast.gm, character=tuple(self.sheets.values())))


def read_injuries(thread: Thread, cast: Cast, events: Sequence[AnyEvent]) -> list[InjuryTold]:
    """Each kind of injury counts once for a fighter in a fight, however often it is retold."""
    posts = thread.posts
    fights = _fights(posts, cast, events)
    gms = {*cast.gm, *(posts[place].author for fight in fights.values() for place in fight.gm_posts)}
    # A post in the aftermath of one fight and within the next belongs to the next.
    owners = {
        place: number
        for number, fight in fights.items()
        for place in range(fight.first, min(len(posts), fight.last + AFTERMATH + 1))
    }
    told: dict[tuple[int, str, str], InjuryTold] = {}
    for place, number in sorted(owners.items()):
        post, fight = posts[place], fights[number]
        by_gm = post.by_gm or post.author in gms
        for sentence in _telling_sentences(post, by_gm):
            author = None if by_gm else fight.roster.known_as(post.author)
            for victim, injury in injuries_in(Text(sentence, vocabulary(*TOPICS)), fight.roster, author, post.mode):
                if by_gm or victim is author or _was_hit_by(author, victim, fight, place, post.mode):
                    event = InjuryTold(
                        fight=None,
                        post=post.id,
                        quote=sentence,
                        actor=author.name if author else post.author,
                        by_gm=by_gm,
                        subject=victim.name,
                        injury=injury,
                        from_fight=number,
                    )
                    told.setdefault((number, victim.name, injury), event)
    return list(told.values())


def _fights(posts: Sequence[Post], cast: Cast, events: Sequence[AnyEvent]) -> dict[int, _Fight]:
    places = {post.id: place for place, post in enumerate(posts)}
    fights: dict[int, _Fight] = {}
    for event in events:
        if event.fight is None or (place := places.get(event.post)) is None:
            continue
        fight = fights.get(event.fight) or fights.setdefault(event.fight, _Fight(place, place, cast))
        fight.last = max(fight.last, place)
        if event.by_gm and not event.inferred:
            fight.gm_posts.add(place)
        if isinstance(event, CombatantJoined):
            fight.sheets[event.actor] = event.sheet
        elif isinstance(event, ActionDeclared):
            fight.actions[place].append(event)
    return fights


def _telling_sentences(post: Post, by_gm: bool) -> Iterator[str]:
    """Those of the narration that may tell of an injury. Few do, and the rest are never cut into words."""
    if post.secret or not (post.mode in _NARRATION or (by_gm and post.mode is Mode.OOC)):
        return
    if post.mode is Mode.TRY and not (post.rolls and all(roll.success for roll in post.rolls)):
        return
    if _has_cues(post.text):
        for sentence in _SENTENCE.findall(_SPEECH.sub("\0", post.text)):
            if len(sentence) <= LONGEST_SENTENCE and _has_cues(sentence):
                yield sentence.strip()


def _has_cues(text: str) -> bool:
    text = text.lower().replace("ё", "е")
    return bool(_cues("cue").search(text) or (_cues("cue-loss").search(text) and _cues("cue-part").search(text)))


@cache
def _cues(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(entry) for sense, entry in entries("injuries") if sense == kind))


def _was_hit_by(author: Person | None, victim: Person, fight: _Fight, place: int, mode: Mode) -> bool:
    """What a player tells of another's body is only a wish, unless it is the result of their hit."""
    places = range(place - RESULT_WITHIN * (mode is Mode.DO), place + 1)
    own = [action for at in places for action in fight.actions.get(at, ()) if author and action.actor == author.name]
    return bool(own) and own[-1].succeeded is True and victim.name in own[-1].targets
