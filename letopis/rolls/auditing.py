"""`unlikely-rolls` as a finding of an audit. It concerns the whole log, so it belongs to no fight."""

from collections.abc import Sequence
from functools import cache

from domain import fairness
from domain.cast import Cast
from domain.events import Event
from domain.posts import Thread
from letopis.post_keys import post_keys
from parser.vocabulary import entries
from projections.results import Finding
from projections.rolls.ledger import ledger
from projections.rolls.luck import finding_of, first_post, luck_of


@cache
def anonymous_names() -> frozenset[str]:
    return frozenset(name for sense, name in entries("prose") if sense == "anonymous")


def unlikely_rolls(thread: Thread, events: Sequence[Event], cast: Cast, at: str | None) -> tuple[Finding, ...]:
    if fairness.RULE in cast.disabled_rules:
        return ()
    end = next((place for place, post in enumerate(thread.posts, 1) if post.id == at), None)
    rolls = ledger([(thread, events)], ((0, post) for post in thread.posts[:end]), anonymous_names())
    unlikely = [luck for luck in luck_of(rolls) if luck.judgement.verdict == "unlikely"]
    keys = post_keys(thread, set(map(first_post, unlikely))) if unlikely else {}
    return tuple(finding_of(luck, keys) for luck in unlikely)
