"""The case for one post: its attempt, the state around it, and what was found."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.events import (
    ActionDeclared,
    DamageDealt,
    DeathSaveRolled,
    DefenceClaimed,
    Event,
    ExitClaimed,
    HealingDone,
    HpStated,
    InitiativeRolled,
    LifeStated,
    RollCited,
    RollMade,
    RoundAction,
    RoundClosed,
    TempHpStated,
    Unread,
)
from domain.posts import Post
from letopis.explaining import deeds
from letopis.explaining.answers import Case, Roll, Verdict
from letopis.explaining.fights import Bout, Inquiry
from letopis.explaining.ledgers import worded
from letopis.formats.phrases import rule_title, shortened
from letopis.report import Finding, Version
from projections.attempts import Attempts, attempts_at

# What a post may be held to, though it declares no action.
_CLAIMS = (
    DamageDealt,
    HealingDone,
    HpStated,
    TempHpStated,
    LifeStated,
    RollCited,
    DefenceClaimed,
    ExitClaimed,
    DeathSaveRolled,
    InitiativeRolled,
)


def case_of(post: str, inquiry: Inquiry) -> tuple[Case, Bout | None, list[str]]:
    """Also gives its fight, and the posts that it rests on."""
    if post in inquiry.hidden:
        return Case(post=post, verdict="hidden"), None, []
    asked = _with_its_pair(post, inquiry)
    bout = _bout_of(asked, inquiry)
    attempts = attempts_at(asked, bout.events if bout else [])
    actors = {event.actor for event in (*attempts.actions, *attempts.rolls)}
    actors.update(event.actor for event in (bout.events if bout else ()) if event.post in asked)
    made_in = [*asked, *(event.post for event in (*attempts.actions, *attempts.rolls))]
    made_in += [roll.asked_in for roll in attempts.rolls if roll.asked_in]
    findings, cited = _findings(post, set(made_in), actors, inquiry)
    unread = [one for one in inquiry.whole.reading.events if isinstance(one, Unread) and one.post in asked]
    case = Case(
        post=post,
        verdict=_verdict(findings, bool(unread), bout, attempts, asked),
        rolls=tuple(_rolls(asked, attempts, inquiry)),
        findings=findings,
        cited_in=cited,
        rulings=inquiry.rulings_at([*made_in, *(event.post for event in attempts.results)]),
        caveats=tuple(
            inquiry.say("explain.caveats.unread", words=shortened(one.quote))
            for one in unread
            if one.post not in inquiry.hidden
        ),
    )
    if bout and attempts.span and (case.verdict != "no-action" or case.rulings):
        case = _in_fight(case, asked, bout, attempts)
    posts = {*made_in, *(event.post for event in attempts.results)} - inquiry.hidden
    return case, bout, sorted(posts, key=lambda one: inquiry.places.get(one, -1))


def _with_its_pair(post: str, inquiry: Inquiry) -> list[str]:
    """A bot's answer goes with the command that it answers. Either may hold the action."""
    if post not in inquiry.places:
        return [post]
    rolls = (event for event in inquiry.whole.reading.events if isinstance(event, RollMade))
    asking = {roll.asked_in for roll in rolls if roll.asked_in and post in (roll.post, roll.asked_in)}
    if asking:
        return list(dict.fromkeys([*asking, post])) if len(asking) == 1 else [post]
    posts, place = inquiry.whole.reading.thread.posts, inquiry.places[post]
    for command, answer in zip(posts[max(0, place - 1) : place + 1], posts[max(1, place) : place + 2], strict=False):
        if _answers(answer, command):
            return [command.id, answer.id]
    return [post]


def _answers(answer: Post, command: Post) -> bool:
    if not answer.by_bot or command.by_bot:
        return False
    return command.id in answer.replies_to if answer.replies_to else command.text.startswith(("!", "/"))


def _bout_of(posts: list[str], inquiry: Inquiry) -> Bout | None:
    """Fights may interleave, so what the post did counts before where it stands."""

    def share(bout: Bout) -> tuple[int, int, bool]:
        own = [one for one in bout.events if one.post in posts or getattr(one, "asked_in", "") in posts]
        return sum(isinstance(one, ActionDeclared) for one in own), len(own), bout.holds(posts[0])

    best = max(inquiry.bouts, key=share, default=None)
    return best if best and any(share(best)) else None


def _findings(
    post: str, made_in: set[str], actors: set[str], inquiry: Inquiry
) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """Those about this post or its attempt, and those that only cite it."""
    own, cited = [], []
    for finding in inquiry.shown.report.all_findings:
        quotes = [quote for quote in finding.evidence if not quote.thread]
        gone = {quote.post for quote in quotes if isinstance(quote, Version) and quote.version == "vanished"}
        standing = {quote.post for quote in quotes if not isinstance(quote, Version)}
        if post not in inquiry.places:
            is_own = post in gone
        elif gone and finding.post not in standing:
            continue  # it is placed at the post above the one that vanished, which has no part in it
        else:
            is_own = finding.post == post or (finding.post in made_in and finding.actor in actors)
        if is_own:
            own.append(finding)
        elif post in standing:
            cited.append(finding)
    return tuple(own), tuple(cited)


def _verdict(
    findings: Sequence[Finding], unread: bool, bout: Bout | None, attempts: Attempts, asked: list[str]
) -> Verdict:
    levels = {finding.counts_as for finding in findings}
    if "violation" in levels:
        return "violation"
    if "question" in levels:
        return "question"
    if unread:
        return "unread"
    if None in levels:
        return "dismissed"
    if not bout:
        return "no-fight"
    claims = any(one.post in asked and isinstance(one, _CLAIMS) for one in bout.events)
    if not (claims or attempts.actions or attempts.rolls):
        return "no-action"
    return "none-found" if bout.result.rules else "unjudged"


def _rolls(asked: list[str], attempts: Attempts, inquiry: Inquiry) -> Iterator[Roll]:
    """A post's dice that the reading took for nothing are still shown."""
    rolls = [(made.post, made.actor, made.roll) for made in attempts.rolls]
    for post in set(asked).intersection(inquiry.places).difference(made.post for made in attempts.rolls):
        rolls += [(post, "", roll) for roll in inquiry.whole.posts[post].rolls]
    for post, actor, roll in sorted(rolls, key=lambda one: inquiry.places[one[0]]):
        if post not in inquiry.hidden:
            yield deeds.roll_of(roll, post, actor, inquiry)


def _in_fight(case: Case, asked: list[str], bout: Bout, attempts: Attempts) -> Case:
    inquiry, span, numbers = bout.inquiry, attempts.span, {action.id for action in attempts.actions}
    told: list[Event] = [event for event in bout.events if event.post in asked]
    changes = [one for _, one in bout.changes() if one.action in numbers or one.post in asked]
    names = {name for action in attempts.actions for name in (action.actor, *action.targets)}
    names.update(change.name for change in changes)
    names.update(name for event in told for name in (event.actor, getattr(event, "subject", "")))
    states = bout.steps.states[span.start : span.stop + 1]
    # One who joins on the way is shown as they came.
    before, after = {name: state for at_once in reversed(states) for name, state in at_once.items()}, states[-1]
    # All that moved between the two states is listed, or their difference would not add up.
    changes = [one for place, one in bout.changes() if place in span and one.name in names]
    actions = [action for action in attempts.actions if action.post not in inquiry.hidden]
    is_judged = case.verdict != "no-action"
    return replace(
        case,
        actions=(*deeds.rolled_deeds(told, inquiry), *(deeds.action_of(action, bout) for action in actions)),
        before=tuple(bout.combatant(state) for name, state in before.items() if name in names),
        after=tuple(bout.combatant(state) for name, state in after.items() if name in names),
        after_post=bout.events[span[-1]].post,
        changes=tuple(worded(change, inquiry.say) for change in changes),
        rules=() if case.findings or case.verdict == "unread" else deeds.rules_for(actions or told, bout),
        not_checked=bout.reported.not_checked if is_judged else (),
        caveats=(*case.caveats, *_caveats(bout, attempts, told), *bout.caveats(span.start)),
    )


def _caveats(bout: Bout, attempts: Attempts, told: list[Event]) -> Iterator[str]:
    inquiry, say = bout.inquiry, bout.inquiry.say
    if attempts.closing:
        yield say("explain.caveats.round-closed", place=inquiry.place(attempts.closing.post))
    elif any(isinstance(action, RoundAction) for action in attempts.actions):
        yield say("explain.caveats.round-open")
    elif any(isinstance(event, RoundClosed) for event in told):
        yield say("explain.caveats.round-closed", place=inquiry.place(told[0].post))
    if any(event.post in inquiry.hidden for event in (*attempts.actions, *attempts.rolls)):
        yield say("explain.caveats.secret")
    if disabled := inquiry.whole.reading.cast.disabled_rules:
        yield say("explain.caveats.disabled", rules="; ".join(rule_title(rule, say) for rule in disabled))
