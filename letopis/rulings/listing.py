"""Every ruling of a thread, in words, with how it stands."""

from domain.rulings import (
    ActionCorrected,
    AnyRuling,
    FindingJudged,
    HpCorrected,
    RulingWithdrawn,
    Status,
    in_force,
    withdrawn,
)
from letopis import report, rulebook
from letopis.messages import Catalogue
from letopis.pipeline import Reading, replayed
from letopis.rulings.applying import ids_by_key
from projections.overlay import subjects
from projections.results import Replay


def listed(reading: Reading, say: Catalogue, whole: Replay | None = None) -> tuple[report.Ruling, ...]:
    """`whole` is the reading replayed to its end, if that is at hand."""
    rulings = reading.stored.rulings
    if not rulings:
        return ()
    ids, standing, taken_back = ids_by_key(reading.stored), in_force(rulings), withdrawn(rulings)
    findings = {finding.ruling: finding for _, finding in subjects(whole or replayed(reading), {})}

    def status(number: int, ruling: AnyRuling) -> Status:
        if isinstance(ruling, RulingWithdrawn):
            return Status.STANDS
        if number not in standing:
            return Status.WITHDRAWN if number in taken_back else Status.REPLACED
        if isinstance(ruling, FindingJudged) and number not in findings:
            return Status.FINDING_GONE if ruling.post in ids else Status.POST_GONE
        return reading.idle.get(number, Status.STANDS)

    def post(number: int, ruling: AnyRuling) -> str | None:
        if number in findings:
            return findings[number].post
        return None if isinstance(ruling, RulingWithdrawn) else ids.get(ruling.post)

    return tuple(
        report.Ruling(
            number=number,
            kind=_kind(ruling),
            what=_what(ruling, say),
            by=ruling.by,
            reason=ruling.reason,
            time=ruling.at,
            post=post(number, ruling),
            finding=findings[number].id if number in findings else None,
            status=status(number, ruling).value,
        )
        for number, ruling in enumerate(rulings, 1)
    )


def _kind(ruling: AnyRuling) -> report.RulingKind:
    if isinstance(ruling, FindingJudged):
        return "confirm" if ruling.verdict == "confirmed" else "dismiss"
    return "withdraw" if isinstance(ruling, RulingWithdrawn) else "correct"


def _what(ruling: AnyRuling, say: Catalogue) -> str:
    match ruling:
        case FindingJudged():
            page = rulebook.rules().get(ruling.rule)
            title = page.title[say.language] if page else ruling.rule
            return say(f"rulings.what.{ruling.verdict}", title=title, actor=ruling.actor)
        case HpCorrected():
            return say("rulings.what.hp", name=ruling.name, hp=ruling.hp)
        case RulingWithdrawn():
            return say("rulings.what.withdrawn", number=ruling.number)
        case ActionCorrected() if ruling.void:
            return say("rulings.what.void", actor=ruling.actor)
        case ActionCorrected():
            kind = ruling.kind and say(f"rulings.kinds.{ruling.kind}")
            said = {"kind": kind, "target": ruling.target, "amount": ruling.amount}
            changes = (say(f"rulings.what.{part}", value=value) for part, value in said.items() if value is not None)
            return say("rulings.what.action", actor=ruling.actor, changes=", ".join(changes))
