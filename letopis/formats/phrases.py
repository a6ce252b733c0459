"""Bits of wording that every form of a report shares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from domain.posts import Roll
from letopis import rulebook
from letopis.formats.times import moment
from letopis.formats.word_diff import word_diff
from letopis.messages import Catalogue
from letopis.report import Combatant, Fight, Finding, NotChecked, Quote, Version

LONGEST_QUOTE = 400


def rule_title(rule: str, say: Catalogue) -> str:
    page = rulebook.rules().get(rule)
    return page.title[say.language] if page else rule


def level_label(finding: Finding, say: Catalogue) -> str:
    return say(f"levels.{finding.counts_as}" if finding.counts_as else "rulings.dismissed")


def place_of(post: str, post_ids: str, say: Catalogue, how: Literal["at", "after"] = "at") -> str:
    """`post_ids` is a report's: `lines` or `source`."""
    return say(f"places.{how}-{post_ids}", post=post)


def span_of(first: str, last: str, post_ids: str, say: Catalogue) -> str:
    return say(f"places.span-{post_ids}", first=first, last=last)


def place_elsewhere(quote: Quote, say: Catalogue) -> str:
    """Empty unless the quote is from another thread."""
    return say("places.elsewhere", thread=quote.thread, post=quote.post) if quote.thread else ""


def version_note(quote: Quote, say: Catalogue) -> str:
    """To follow a quote that is one version of an edited or vanished post."""
    return f" ({say(f'history.{quote.version}', at=moment(quote.captured))})" if isinstance(quote, Version) else ""


def fight_title(number: int, fight: Fight, post_ids: str, say: Catalogue) -> str:
    span = span_of(fight.first_post, fight.last_post, post_ids, say)
    rules = say("report.rulebook", rules=fight.rules) if fight.rules else say("report.no-rulebook")
    return say("report.fight", number=number, span=span, rounds=fight.rounds, rules=rules)


def shortened(words: str) -> str:
    return words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + "…"


def outcome(quote: Quote, say: Catalogue) -> str:
    """To follow the quote's words."""
    return "" if quote.success is None else f" — {say('listing.success' if quote.success else 'listing.failure')}"


def roll_in_words(roll: Roll, say: Catalogue) -> str:
    if roll.success is not None:
        return f"/try: {say('listing.success' if roll.success else 'listing.failure')}"
    return f"{roll.expression or say('listing.roll')} = {'?' if roll.total is None else roll.total}"


def difference(evidence: Sequence[Quote], say: Catalogue) -> str:
    """Between an edited post's versions, if the evidence holds both."""
    texts = {quote.version: quote.quote + outcome(quote, say) for quote in evidence if isinstance(quote, Version)}
    return word_diff(texts["before"], texts["after"]) if {"before", "after"} <= texts.keys() else ""


def health(combatant: Combatant, say: Catalogue) -> str:
    if combatant.hp is None:
        return say("report.health-unknown")
    return say("report.health", hp=combatant.hp, max_hp=figure(combatant.max_hp))


def figure(hp: int | None) -> str:
    return "?" if hp is None else str(hp)


def reasons_not_checked(skipped: Iterable[NotChecked], say: Catalogue) -> list[str]:
    titles = defaultdict(list)
    for one in skipped:
        titles[one.reason].append(rule_title(one.rule, say))
    return [f"{'; '.join(rules)}. {reason}" for reason, rules in titles.items()]
