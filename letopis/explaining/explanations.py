"""The answer to a question about a post, a character or the last fight."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from msgspec.structs import replace

from domain.posts import Post
from domain.record import numbered_by_line
from letopis.explaining.answers import Explanation, Extract, Wording
from letopis.explaining.cases import case_of
from letopis.explaining.fights import Inquiry
from letopis.explaining.ledgers import ledgers_of
from letopis.explaining.standings import standing_of
from letopis.explaining.subjects import character_meant, post_meant
from letopis.post_history import PostHistory, histories

DAY = 86_400


def explained(inquiry: Inquiry, subject: str = "") -> Explanation:
    """`subject` is a post or a character as the user typed it; with none, the last fight is meant."""
    answer = Explanation(post_ids=inquiry.whole.report.post_ids)
    past = _past(inquiry)
    posts = {post: history.versions[-1].post for post, history in past.items()} | inquiry.whole.posts
    if not subject.strip():
        last = max(reversed(inquiry.bouts), key=lambda one: inquiry.places.get(one.result.last_post, 0), default=None)
        answer = replace(answer, standing=standing_of(last) if last else None)
    elif (post := post_meant(subject, posts)) is None:
        answer = replace(answer, ledgers=tuple(ledgers_of(character_meant(subject, inquiry.whole.reading), inquiry)))
    else:
        if inquiry.shared and posts[post].secret:
            inquiry.hidden.add(post)  # it may have vanished
        case, bout, cited = case_of(post, inquiry)
        standing = standing_of(bout) if bout and bout.result.rules else None
        answer = replace(
            answer,
            case=case,
            standing=standing if standing and (standing.status == "running" or standing.owed) else None,
            posts=tuple(_extracts((posts[one] for one in cited), past, inquiry)),
        )
    return inquiry.veiled(answer)


def _past(inquiry: Inquiry) -> dict[str, PostHistory]:
    """The number of a line that has vanished now belongs to another."""
    reading = inquiry.whole.reading
    by_line = numbered_by_line(reading.thread)
    return {one.id: one for one in histories(reading.stored) if not (by_line and one.missing_from)}


def _extracts(posts: Iterable[Post], past: dict[str, PostHistory], inquiry: Inquiry) -> Iterator[Extract]:
    for post in posts:
        history = past.get(post.id)
        earlier = history.versions[:-1] if history else ()
        yield Extract(
            id=post.id,
            author=post.author,
            time=time_of(post),
            link=post.link or None,
            text=post.text,
            edited=bool(post.edited or post.edited_at or earlier),
            edited_at=post.edited_at,
            earlier=tuple(
                Wording(text=one.post.text, captured=one.last.captured)
                for one in earlier
                if not (inquiry.shared and one.post.secret)
            ),
            vanished=bool(history and history.missing_from),
        )


def time_of(post: Post) -> str | None:
    if post.time:
        return post.time.isoformat(timespec="seconds")
    return None if post.clock is None else f"{timedelta(seconds=post.clock % DAY)!s:0>8}"
