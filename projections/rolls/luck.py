"""A ledger to each author's samples with their judgements, and those to `unlikely-rolls` findings."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from domain import fairness
from domain.fairness import TRY, Judgement, Sample
from domain.findings import Level, Values
from domain.plain_dice import Handful, handfuls
from domain.posts import Roll
from projections.results import Finding, Quote
from projections.rolls.entry import Entry

MOST_QUOTES = 5
LONGEST_QUOTE = 200
# Beside these words a lone d20 or /try may be the better of two, with the other not shown.
_EDGE = re.compile(r"advantag|\b(?:adv|dis|disadv?|dropped)\b|преим|помех|адвант", re.IGNORECASE)
# After a pool of dice, a number followed by these is its first face or its count of successes, and no sum.
_POOL = re.compile(r"[ ,;+]{1,3}(?:\d|усп|succ|hit)", re.IGNORECASE)

Throw = tuple[Entry, Handful]


@dataclass(frozen=True, slots=True)
class Luck:
    author: str
    vouched_for: bool  # a server's or a bot's rolls are tested apart from the rest, which they would dilute
    throws: list[Throw]
    judgement: Judgement

    @property
    def die(self) -> str:
        sides = self.judgement.sample.sides
        return "try" if sides == TRY else f"d{sides}"

    @property
    def values(self) -> Values:
        """For its messages."""
        sample = self.judgement.sample
        return {
            "actor": self.author,
            "die": self.die,
            "count": sample.count,
            "total": sample.total,
            "expected": round(sample.expected),
            "others_count": sample.others_count,
            "others_total": sample.others_total,
            "tables": self.judgement.one_in or 1,
        }


def luck_of(entries: Sequence[Entry]) -> list[Luck]:
    """By author, as they first rolled. Secret rolls are left out, so that everyone is shown the same figures."""
    throws = _throws([entry for entry in entries if not entry.post.secret])
    groups: defaultdict[tuple[str, bool, int], list[Throw]] = defaultdict(list)
    tries: defaultdict[str, list[int]] = defaultdict(list)
    for entry, handful in throws:
        if not entry.anonymous:
            groups[entry.author, entry.is_vouched_for, handful.sides].append((entry, handful))
        if handful.sides == TRY:
            tries[entry.author].append(handful.total)
    made, won = sum(map(len, tries.values())), sum(map(sum, tries.values()))
    samples = []
    for (author, _, sides), own in groups.items():
        others = (made - len(tries[author]), won - sum(tries[author])) if sides == TRY else ()
        samples.append(Sample(sides, sum(one.dice for _, one in own), sum(one.total for _, one in own), *others))
    judged = zip(groups.items(), fairness.judged(samples), strict=True)
    lucks = [Luck(author, vouched_for, own, judgement) for ((author, vouched_for, _), own), judgement in judged]
    order = {author: place for place, author in enumerate(dict.fromkeys(luck.author for luck in lucks))}
    return sorted(lucks, key=lambda luck: order[luck.author])


def _throws(entries: Sequence[Entry]) -> list[Throw]:
    throws = [(entry, handful) for entry in _thrown_once(entries) for handful in _handfuls(entry)]
    # One total beyond its die shows that this author's totals hold a bonus that the formula does not, or lack one.
    misread = {(entry.author, one.sides) for entry, one in throws if one.sides != TRY and not one.is_possible}
    return [(entry, one) for entry, one in throws if one.shown or (entry.author, one.sides) not in misread]


def _thrown_once(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A bot shows a spell's one damage roll again under each of its targets."""
    seen = set()
    for entry in entries:
        roll = entry.roll
        key = entry.source, entry.post.id, roll.expression, roll.faces, roll.total
        if key not in seen or roll.success is not None or "d20" in roll.expression:
            yield entry
        seen.add(key)


def _handfuls(entry: Entry) -> list[Handful]:
    roll = entry.roll
    found = handfuls(roll) if roll.success is None else [Handful(TRY, 1, roll.success, shown=True)]
    is_sum = any(one.dice > 1 and not one.shown for one in found)
    if is_sum and roll.span and _POOL.match(entry.post.text, roll.span[1]):
        return []
    may_be_the_better = any(one.sides in (TRY, 20) and one.dice == 1 for one in found)
    words = (roll.label, entry.post.text, entry.asked_in.text if entry.asked_in else "")
    return [] if may_be_the_better and any(map(_tells_of_an_edge, words)) else found


@lru_cache(maxsize=8)  # one post may hold many rolls
def _tells_of_an_edge(text: str) -> bool:
    return _EDGE.search(text) is not None


def first_post(luck: Luck) -> str:
    """Its finding stands here, so that a ruling on it outlasts the thread's growth."""
    return luck.throws[0][0].post.id


def finding_of(luck: Luck, post_keys: Mapping[str, str]) -> Finding:
    post, sample = first_post(luck), luck.judgement.sample
    subject = f"{fairness.RULE}\n{post_keys.get(post, post)}\n{luck.author}\n{luck.die}\n{luck.vouched_for}"
    is_high = sample.total > sample.expected
    by_result = sorted(luck.throws[1:], key=lambda throw: throw[1].total / throw[1].dice, reverse=is_high)
    cited = {luck.throws[0][0], *(entry for entry, _ in by_result[: MOST_QUOTES - 1])}
    quotes = (Quote(one.post.id, _line_of(one.roll, one.post.text)) for one, _ in luck.throws if one in cited)
    is_try = sample.sides == TRY
    return Finding(
        id=hashlib.sha256(subject.encode()).hexdigest()[:10],
        rule=fairness.RULE,
        level=Level.QUESTION,
        actor=luck.author,
        post=post,
        message=fairness.RULE + ("-try" if is_try else "") + ("-rarest" if is_rarest(luck) else ""),
        values=luck.values,
        settled_by="odds" if is_try else "fresh-rolls",
        evidence=tuple(dict.fromkeys(quote for quote in quotes if quote.quote)),
    )


def is_rarest(luck: Luck) -> bool:
    return luck.judgement.one_in == fairness.RAREST


def _line_of(roll: Roll, text: str) -> str:
    start, end = roll.span or (0, min(len(text), LONGEST_QUOTE))
    return text[max(text.rfind("\n", 0, start) + 1, start - LONGEST_QUOTE) : end].strip()
