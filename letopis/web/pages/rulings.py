"""Putting Letopis right: verdicts on findings, what a post meant, and taking either back."""

from collections.abc import Mapping, Sequence
from functools import partial

from fastapi import APIRouter
from fastapi.responses import Response

from domain.errors import Refusal
from domain.rulings import AnyRuling
from letopis.pipeline import Reading
from letopis.rulings import making
from letopis.rulings.choices import choices_at
from letopis.rulings.correcting import Wish, corrections
from letopis.web.failures import cause_of, status_of
from letopis.web.fight_pages import Pager
from letopis.web.visit import SIGNER_COOKIE, Fields, Visit, Visiting, remember, see_other

SHOWN_BEFORE = 2

router = APIRouter()


@router.get("/threads/{thread}/posts/{post:path}")
def post_page(visit: Visiting, thread: str, post: str) -> Response:
    return _post_page(visit, thread, post, {})


@router.post("/threads/{thread}/rulings")
def make_ruling(visit: Visiting, thread: str, fields: Fields) -> Response:
    try:
        _, numbers = making.rule(visit.archive, thread, partial(_made, visit, fields))
    except Refusal as refusal:
        if fields.get("verb") == "correct":
            return _post_page(visit, thread, fields.get("subject", ""), fields, refusal)
        problem = cause_of(refusal, visit.say)
        return visit.page("app/failure.html", status_of(refusal), problem=problem, kept=fields.get("reason"))
    response = see_other(_place_of(visit, thread, numbers[-1], fields))
    if by := fields.get("by"):
        remember(response, SIGNER_COOKIE, by)
    return response


def _made(visit: Visit, fields: Mapping[str, str], reading: Reading) -> Sequence[AnyRuling]:
    """A name and a reason may be left out, so that a ruling takes one click."""
    by = fields.get("by") or visit.signer or visit.say("web.rulings.gm")
    signature = making.signed(by, fields.get("reason") or visit.say("web.rulings.no-reason"))
    subject = fields.get("subject", "")
    match fields.get("verb"):
        case "confirm":
            return [making.verdict_on(reading, subject, "confirmed", signature)]
        case "dismiss":
            return [making.verdict_on(reading, subject, "dismissed", signature)]
        case "withdraw":
            return [making.withdrawal(reading, subject, signature)]
        case "correct":
            return corrections(reading, _wish(subject, fields), signature)
    raise Refusal("web-no-page")


def _wish(post: str, fields: Mapping[str, str]) -> Wish:
    hp = _number(fields, "hp")
    return Wish(
        post=post,
        actor=fields.get("actor") or None,
        nth=_number(fields, "nth"),
        action=fields.get("action") or None,
        target=fields.get("target") or None,
        amount=_number(fields, "amount"),
        hp=[] if hp is None else [(fields.get("name", ""), hp)],
    )


def _number(fields: Mapping[str, str], name: str) -> int | None:
    return making.whole_number(name, fields[name]) if fields.get(name) else None


def _place_of(visit: Visit, thread: str, number: int, fields: Mapping[str, str]) -> str:
    """Where the report shows what the ruling did, or for a withdrawal what it undid."""
    audit = visit.audit(thread)
    withdraws = fields["verb"] == "withdraw"
    ruling = audit.report.rulings[(int(making.bare(fields["subject"])) if withdraws else number) - 1]
    pager = Pager(audit)
    if ruling.finding:
        return pager.of_finding(ruling.finding, ruled=number)
    return pager.of_post(ruling.post or "", ruled=number)


def _post_page(
    visit: Visit, thread: str, post: str, typed: Mapping[str, str], refusal: Refusal | None = None
) -> Response:
    audit = visit.audit(thread)
    if post not in audit.posts:
        raise refusal or Refusal("web-no-post")
    posts = audit.reading.thread.posts
    place = next(place for place, one in enumerate(posts) if one.id == post)
    return visit.page(
        "app/post.html",
        status_of(refusal) if refusal else 200,
        thread=audit.reading.stored,
        report=audit.report,
        post=audit.posts[post],
        around=posts[max(0, place - SHOWN_BEFORE) : place + 2],
        choices=choices_at(audit.reading, post),
        standing=[
            one for one in audit.report.rulings if (one.post, one.kind, one.status) == (post, "correct", "stands")
        ],
        back=Pager(audit).of_post(post),
        typed=typed,
        problem=cause_of(refusal, visit.say) if refusal else "",
    )
