"""Findings and quotes in a document, with links to their posts."""

from collections.abc import Sequence

from letopis import rulebook
from letopis.audited import Audit
from letopis.formats.document import Document, Link, Span, Strong
from letopis.formats.phrases import (
    difference,
    level_label,
    outcome,
    place_elsewhere,
    place_of,
    rule_title,
    shortened,
    version_note,
)
from letopis.formats.rulings import verdict_in_words
from letopis.messages import Catalogue
from letopis.report import Finding, Quote


def place(post: str, audit: Audit, say: Catalogue) -> Link:
    found = audit.posts.get(post)
    return Link(place_of(post, audit.report.post_ids, say), found.link if found else "")


def write_finding(document: Document, finding: Finding, audit: Audit, say: Catalogue, *, rule: bool = True) -> None:
    title = Strong(f"{level_label(finding, say)}: {rule_title(finding.rule, say)}")
    document.paragraph(title, " (", place(finding.post, audit, say), "). ", finding.message)
    write_quotes(document, finding.evidence, audit, say)
    if changed := difference(finding.evidence, say):
        document.paragraph(f"{say('history.difference')} {changed}")
    if finding.ruling:
        document.paragraph(verdict_in_words(finding, say))
    elif finding.settled_by:
        document.paragraph(f"{say('report.settled-by')} {finding.settled_by}")
    if rule and (page := rulebook.rules().get(finding.rule)):
        document.paragraph(f"{say('report.rule')} {page.explanation[say.language]}")


def write_quotes(document: Document, quotes: Sequence[Quote], audit: Audit, say: Catalogue) -> None:
    for quote in quotes:
        where: Span = place_elsewhere(quote, say) or place(quote.post, audit, say)
        author = f"{quote.author}, " if quote.author else ""
        document.quote(shortened(quote.quote) + outcome(quote, say), author, where, version_note(quote, say))
