"""A thread's report: on the screen, as a file, and one finding as a reply for a forum."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, Response

from domain.errors import Refusal
from letopis.audited import Audit
from letopis.formats import FORMATS
from letopis.formats.document import Document
from letopis.formats.findings import write_finding
from letopis.html.layout import Layout
from letopis.html.report import contents
from letopis.messages import Catalogue
from letopis.pipeline import nothing_understood
from letopis.sharing import one_for_sharing
from letopis.traces import public_title
from letopis.web import downloads
from letopis.web.failures import cause_of
from letopis.web.fight_pages import Pager
from letopis.web.visit import Visiting

router = APIRouter()


@router.get("/threads/{thread}")
def report(visit: Visiting, thread: str, fight: int | None = None, ruled: int = 0, done: str = "") -> Response:
    """`ruled` is the number of a ruling just made, and `done` names some other news to show."""
    audit, say = visit.audit(thread), visit.say
    pager = Pager(audit)
    shown = pager.shown(fight)
    values = contents(Layout(audit), say, None, shown)
    values["elsewhere"] = {} if shown != 0 else pager.pages_of_findings()
    refusal = nothing_understood(audit.reading)
    return visit.page(
        "app/report.html",
        **values,
        thread=audit.reading.stored,
        pager=pager,
        shown=shown,
        formats=sorted(FORMATS, key=lambda form: (form != "html", form in ("csv", "json"))),
        has_secrets=any(post.secret for post in audit.reading.thread.posts),
        not_understood=cause_of(refusal, say) if refusal else "",
        ruled=audit.report.rulings[ruled - 1] if 0 < ruled <= len(audit.report.rulings) else None,
        done=say.templates.get(f"web.done.{done}", ""),
    )


@router.get("/threads/{thread}/report")
def download(visit: Visiting, thread: str, format: str = "html", with_secrets: bool = False) -> Response:
    audit = visit.audit(thread)
    text = downloads.written(audit, visit.say, format, with_secrets=with_secrets)
    return downloads.attachment(text, public_title(audit.reading.stored), format)


@router.get("/threads/{thread}/findings/{finding}")
def reply(visit: Visiting, thread: str, finding: str, format: str = "") -> Response:
    """With a format, the bare text for the page's script to copy."""
    audit = visit.audit(thread)
    replies = downloads.replies(_reply(audit, finding, visit.say))
    if format in replies:
        return PlainTextResponse(replies[format])
    back = Pager(audit).of_finding(finding)
    return visit.page("app/reply.html", thread=audit.reading.stored, replies=replies, back=back)


def _reply(audit: Audit, finding_id: str, say: Catalogue) -> Document:
    for finding in audit.report.all_findings:
        if finding.id == finding_id:
            shared = one_for_sharing(audit, finding, say)
            write_finding(document := Document(), shared.report.findings[0], shared, say)
            return document
    raise Refusal("web-no-finding")
