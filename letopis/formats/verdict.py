"""The verdict that opens a report. It never calls a log clean when part of it is in doubt or was not read."""

from collections import Counter
from typing import Literal, NamedTuple

from letopis.messages import Catalogue
from letopis.report import Report


class Verdict(NamedTuple):
    kind: Literal["violations", "doubts", "clean", "no-fight"]
    headline: str
    details: list[str]


def verdict(report: Report, say: Catalogue) -> Verdict:
    levels = Counter(finding.counts_as for finding in report.all_findings)
    counts = {
        "fights": len(report.fights),
        "questions": levels["question"],
        "notes": levels["note"],
        "unread": len(report.unread) + sum(len(fight.unread) for fight in report.fights),
        "gaps": len(report.gaps),
        "unjudged": sum(fight.rules is None for fight in report.fights),
        "dismissed": levels[None],
        "confirmed": sum(finding.level != "violation" for finding in report.violations),
        "corrected": sum(ruling.kind == "correct" and ruling.status == "stands" for ruling in report.rulings),
        "idle": sum(ruling.status.endswith("-gone") for ruling in report.rulings),
    }
    details = [say(f"verdict.{name}", count=count) for name, count in counts.items() if count]
    if report.at:
        details.append(say(f"verdict.at-{report.post_ids}", post=report.at))
    incomplete = counts["unread"] or counts["gaps"] or counts["unjudged"]
    if levels["violation"]:
        return Verdict("violations", say("verdict.violations", count=levels["violation"]), details)
    if not report.fights:
        headline = say("verdict.no-fight-in-what-was-read" if incomplete else "verdict.no-fight")
        return Verdict("no-fight", headline, details if report.at else [*details, say("verdict.no-fight-advice")])
    if levels["question"] or incomplete:
        return Verdict("doubts", say("verdict.doubts"), details)
    return Verdict("clean", say("verdict.clean"), details)
