"""Changes of HP with their sums, and one character's ledger."""

from collections.abc import Iterator, Sequence

from letopis.explaining import answers
from letopis.explaining.fights import Bout, Inquiry
from letopis.formats.phrases import figure
from letopis.messages import Catalogue
from letopis.report import Finding
from projections.stepping import Change

ABOUT_HP = frozenset(
    {"hp-mismatch", "overheal", "wrong-damage", "damage-on-miss", "damage-without-roll", "ignored-hit"}
    | {"wrong-life-state", "stacked-temp-hp", "wrong-death-save", "missing-death-save", "acts-while-down"}
    | {"raised-too-late"}
)
_SET = ("stated", "ruled")


def ledgers_of(name: str, inquiry: Inquiry) -> Iterator[answers.Ledger]:
    for bout in inquiry.bouts:
        for state in bout.result.combatants:
            if state.name == name:
                changes = [change for _, change in bout.changes() if change.name == name]
                rulings = inquiry.shown.report.rulings
                findings = tuple(_findings_about(name, bout))
                yield answers.Ledger(
                    fight=bout.number,
                    first_post=bout.result.first_post,
                    last_post=bout.result.last_post,
                    combatant=bout.combatant(state),
                    sum=sum_of(changes, inquiry.say),
                    changes=tuple(worded(change, inquiry.say) for change in changes),
                    findings=findings,
                    rulings=tuple(one for one in rulings if one.kind == "correct" and bout.holds(one.post or "")),
                    caveats=(*_caveats(name, bout), *bout.caveats()),
                )


def worded(change: Change, say: Catalogue) -> answers.Change:
    cause = say(
        f"{'causes_by' if change.source and change.cause != 'ruled' else 'causes'}.{change.cause}", source=change.source
    )
    if change.ruling:
        cause = say(
            "rulings.cause" if change.cause == "ruled" else "rulings.cause-corrected", cause=cause, number=change.ruling
        )
    return answers.Change(
        post=change.post,
        declared_in=change.declared_in,
        round=change.round,
        name=change.name,
        before=change.before,
        change=change.change,
        absorbed=change.absorbed,
        hp=change.hp,
        life=change.life.value,
        sum=f"{figure(change.before)} → {figure(change.hp)}" if change.cause in _SET else sum_of([change], say),
        cause=cause,
        notes=tuple(_notes(change, say)),
    )


def sum_of(changes: Sequence[Change], say: Catalogue) -> str:
    """As `14 − 9 − 6 → 0 (1 over)`. A new sum begins wherever plain arithmetic would no longer hold."""
    runs: list[list[Change]] = []
    for change in changes:
        last = runs[-1][-1] if runs else None
        if (
            last
            and last.cause not in _SET
            and change.cause not in _SET
            and last.hp == change.before
            and not _spare(last)
        ):
            runs[-1].append(change)
        else:
            runs.append([change])
    return "; ".join(_run(run, say) for run in runs)


def _run(run: list[Change], say: Catalogue) -> str:
    first, last = run[0], run[-1]
    if first.cause in _SET:
        return say(f"explain.sums.{first.cause}", before=figure(first.before), hp=figure(last.hp))
    text = " ".join([figure(first.before), *(_term(change, say) for change in run), "→", figure(last.hp)])
    spare = _spare(last)
    return (
        f"{text} ({say('explain.sums.over' if spare < 0 else 'explain.sums.capped', count=abs(spare))})"
        if spare
        else text
    )


def _term(change: Change, say: Catalogue) -> str:
    amount = change.change or 0
    if change.absorbed:
        return f"− ({-amount} − {say('explain.sums.absorbed', count=change.absorbed)})"
    return f"+ {amount}" if amount > 0 else f"− {-amount}"


def _spare(change: Change) -> int:
    """What did not count: damage below 0, as a negative number, or healing above the maximum."""
    if change.before is None or change.hp is None or change.change is None:
        return 0
    return change.before + change.change + change.absorbed - change.hp


def _notes(change: Change, say: Catalogue) -> Iterator[str]:
    if change.damage_type:
        yield say.templates.get(f"explain.damage.{change.damage_type}", change.damage_type)
    if change.rolled is not None:
        yield say("explain.notes.rolled", rolled=change.rolled, counted=-(change.change or 0))
    yield from (say(f"explain.notes.{note}") for note in change.notes)


def _findings_about(name: str, bout: Bout) -> Iterator[Finding]:
    struck_in = {change.post for _, change in bout.changes() if change.name == name and change.cause == "hit"}
    for raw, finding in zip(bout.result.findings, bout.reported.findings, strict=True):
        named = [value for key, value in raw.values.items() if key != "actor" and value in bout.fold.combatants]
        is_about_a_blow = raw.rule in ("wrong-damage", "damage-on-miss", "damage-without-roll")
        if raw.rule in ABOUT_HP and (
            name in named or (not named and (raw.post in struck_in if is_about_a_blow else raw.actor == name))
        ):
            yield finding


def _caveats(name: str, bout: Bout) -> Iterator[str]:
    say, one = bout.inquiry.say, bout.fold.combatants[name]
    if name in bout.unseen:
        yield say("explain.caveats.hp-withheld")
        return
    if one.start_hp is None:
        yield say("explain.caveats.no-start")
    elif one.sheet.hp is None and one.sheet.start_hp is None:
        yield say("explain.caveats.default-start", hp=one.start_hp)
    if one.hp is not None and one.least != one.most:
        yield say("explain.caveats.unsure-hp")
    if bout.result.rules is None:
        yield say("explain.caveats.figures-only")
    if bout.round_is_open:
        yield say("explain.caveats.round-open")
