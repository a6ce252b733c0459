"""For settling a dispute: a thread's rolls, and the case for one post or one fighter's HP."""

from functools import lru_cache

from fastapi import APIRouter
from fastapi.responses import Response

from domain.errors import Refusal
from letopis.audited import Audit
from letopis.explaining.explanations import explained
from letopis.explaining.fights import Inquiry
from letopis.explaining.writing import document_of
from letopis.formats.document import Document
from letopis.messages import Catalogue
from letopis.rolls import formats
from letopis.rolls.joining import Log
from letopis.rolls.listing import rolls_report
from letopis.rolls.report import RollsReport
from letopis.traces import public_title
from letopis.web import downloads
from letopis.web.audits import KEPT, Audits
from letopis.web.failures import cause_of, status_of
from letopis.web.fight_pages import Pager
from letopis.web.list_pages import leaf_of
from letopis.web.visit import Visit, Visiting, link

router = APIRouter()


@router.get("/threads/{thread}/rolls")
def rolls(
    visit: Visiting,
    thread: str,
    author: str = "",
    fight: str = "",
    page: int = 1,
    format: str = "",
    with_secrets: bool = False,
) -> Response:
    audit, report = visit.audit(thread), _rolls(visit, thread, author, fight)
    if format == "csv":
        table = formats.as_csv(report, visit.say, with_secrets=with_secrets)
        return downloads.attachment(table, f"{public_title(audit.reading.stored)} - {visit.say('rolls.ledger')}", "csv")
    if format:
        raise Refusal("web-format", known="csv")
    chosen = {"author": author or None, "fight": fight or None}
    return visit.page(
        "app/rolls.html",
        thread=audit.reading.stored,
        report=report,
        rolls=leaf_of(
            report.rolls, page, lambda to: link("threads", thread, "rolls", anchor="ledger", page=to, **chosen)
        ),
        words=formats,
        authors=sorted({row.author for row in _rolls(visit, thread).rolls if row.author}),
        fights=len(audit.report.fights),
        chosen=chosen,
    )


@router.get("/threads/{thread}/explain")
def explain(visit: Visiting, thread: str, subject: str = "") -> Response:
    """The page tells all, as the terminal does. The replies are to be posted, so they leave secrets out."""
    audit, say = visit.audit(thread), visit.say
    pager = Pager(audit)
    back = pager.of_post(subject) if subject in audit.posts else pager.of_fight(None)
    values = {"thread": audit.reading.stored, "subject": subject, "back": back}
    try:
        whole, shared = (_explanation(audit, subject, say, shared=shared) for shared in (False, True))
    except Refusal as refusal:
        return visit.page("app/explain.html", status_of(refusal), **values, problem=cause_of(refusal, say))
    return visit.page("app/explain.html", **values, problem="", document=whole, replies=downloads.replies(shared))


def _explanation(audit: Audit, subject: str, say: Catalogue, *, shared: bool) -> Document:
    inquiry = Inquiry(audit, say, shared=shared)
    return document_of(explained(inquiry, subject), inquiry.shown, say)


def _rolls(visit: Visit, thread: str, author: str = "", fight: str = "") -> RollsReport:
    return _listed(visit.request.app.state.audits, visit.archive.head().hash, thread, visit.say, author, fight)


@lru_cache(KEPT)
def _listed(audits: Audits, digest: str, thread: str, say: Catalogue, author: str, fight: str) -> RollsReport:
    """Kept until the store's digest changes, so that turning a page does not replay the thread."""
    return rolls_report([Log(thread, audits.of(thread, say).reading)], say, author=author or None, fight=fight or None)
