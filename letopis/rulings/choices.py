"""What a GM may say about a post: how it was read, and what each of its deeds could be instead."""

from dataclasses import dataclass

from domain.events import Kind, Unread
from letopis.pipeline import Reading
from parser.corrections import deeds
from parser.corrections.deeds import Deed, Effect
from parser.corrections.naming import namesakes
from parser.corrections.script import Script


@dataclass(frozen=True, slots=True)
class Choice:
    """A deed as the parser read it, or with no `nth` an action that it may have missed."""

    nth: int | None
    actor: str
    actors: list[str]  # empty where it cannot be given to another
    kinds: tuple[Kind, ...]
    quote: str = ""
    kind: Kind | None = None
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choices:
    fighters: list[str]  # empty outside any fight
    deeds: list[Choice]


def choices_at(reading: Reading, post: str) -> Choices:
    script, found = Script(reading.stored.events, reading.thread.posts), deeds.deeds_in(reading.stored.events, post)
    fights = script.fights_at(post)
    characters = [one for fight in fights for one in script.fighters[fight]]
    fighters = list(dict.fromkeys(one.name for one in characters))
    openclose = any(script.rules[fight] == "openclose" for fight in fights)

    def choice(nth: int, deed: Deed) -> Choice:
        actors = fighters if isinstance(deed, Unread) else []
        kinds = deeds.possible_kinds(deed, openclose) if fights else ()
        actor = deed.actor if not isinstance(deed, Effect) else ""
        return Choice(nth, actor, actors, kinds, deed.quote, deeds.kind_of(deed), deeds.targets_of(deed))

    listed = [choice(nth, deed) for nth, deed in enumerate(found, 1)]
    # A second action of one character cannot be added, and an unread line is itself the place for what was missed.
    idle = [name for name in fighters if all(deed.actor != name for deed in found)]
    if idle and not any(isinstance(deed, Unread) for deed in found):
        author = next(iter(namesakes(script.post(post).author, characters)), "")
        listed.append(Choice(None, author, idle, deeds.possible_kinds(None, openclose)))
    return Choices(fighters, listed)
