"""Which of the bot's messages make up each fight."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from parser.avrae.messages import Embed, Message
from parser.avrae.results import AMOUNTS
from parser.avrae.tracker import News, Notice


def fights_in(messages: Iterable[Message]) -> Iterator[list[Message]]:
    for stretch in _stretches(messages):
        if not any(map(_opens_fight, stretch)):
            continue
        if is_news(stretch[0], News.BEGAN):
            yield stretch
        elif is_midway(stretch):
            yield list(dropwhile(lambda one: not (_opens_fight(one) or _changes_hp(one)), stretch))
        else:
            yield list(dropwhile(lambda one: not _opens_fight(one), stretch))


def is_midway(fight: list[Message]) -> bool:
    """The tracker shows a turn before it has shown anyone join."""
    first = next((one for one in fight if _joins(one) or is_news(one, News.BEGAN, News.TURN)), None)
    return first is not None and is_news(first, News.TURN)


def is_news(message: Message, *news: News) -> bool:
    return isinstance(message, Notice) and message.news in news


def _stretches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    stretch: list[Message] = []
    for message in messages:
        if is_news(message, News.BEGAN):
            yield stretch
            stretch = []
        stretch.append(message)
        if is_news(message, News.ENDED):
            yield stretch
            stretch = []
    yield stretch


def _joins(message: Message) -> bool:
    return is_news(message, News.ADDED) or (isinstance(message, Embed) and message.joins)


def _opens_fight(message: Message) -> bool:
    return _joins(message) or is_news(message, News.TURN) or (isinstance(message, Embed) and message.is_attack)


def _changes_hp(message: Message) -> bool:
    return isinstance(message, Embed) and bool(message.figures and message.of(*AMOUNTS))
