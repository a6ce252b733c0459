"""Which stored thread a copy belongs to.

A reader's key is only a hint. It changes with a mirror, with the format, and with the first post of a log, and two
threads share it where the page names no site or two logs open with one banner. So the posts decide.
"""

import hashlib

from domain.posts import Thread
from domain.record import Record, numbered_by_line
from ingest.merging.likeness import times_agree, words
from ingest.merging.lines import overlap
from ingest.merging.rows import share_ids

MARKED = 64  # posts at each end
FEW = 3
KEYED_BY_THE_SOURCE = frozenset({"discord-json", "telegram-json"})


def marks(thread: Thread) -> set[str]:
    """Short signs of a thread. The stored threads that share most of them with a copy are compared with it."""
    by_line = numbered_by_line(thread)
    ends = (*thread.posts[:MARKED], *thread.posts[-MARKED:])
    signs = (f"{'' if by_line else post.id} {' '.join(words(post))}" for post in ends)
    return {thread.key, *(hashlib.sha256(sign.encode(errors="replace")).hexdigest()[:16] for sign in signs)}


def is_same_thread(record: Record, copy: Thread) -> bool:
    header = record.header
    if not record.ever or not copy.posts:
        return header.key == copy.key
    if not share_ids(record, copy):
        return numbered_by_line(header) == numbered_by_line(copy) and overlap(record, copy).is_telling
    known = {kept.post.id: kept for kept in record.ever}
    shared = [(known[post.id], post) for post in copy.posts if post.id in known]
    timely = [(kept, post) for kept, post in shared if times_agree(kept.post, post)]
    agreeing = sum(any(words(one.post) == words(post) for one in kept.versions) for kept, post in timely)
    if header.key != copy.key:
        if header.reader == copy.reader and copy.reader in KEYED_BY_THE_SOURCE:
            return False
        return agreeing >= min(FEW, len(known), len(copy.posts)) and 3 * agreeing >= 2 * len(shared)
    if not shared:
        names_no_site = copy.key.startswith(f"{copy.reader}-")
        return not names_no_site or header.title == copy.title
    if len(shared) < FEW:
        return bool(agreeing) or any(kept.post.author == post.author for kept, post in shared)
    # A forum shows "an hour ago" for a time, and two formats may word every post otherwise.
    same_text = sum(words(kept.post) == words(post) for kept, post in shared)
    same_time = sum(bool(kept.post.time and post.time) and kept.post.author == post.author for kept, post in timely)
    return 3 * max(agreeing, same_text, same_time) >= len(shared)
