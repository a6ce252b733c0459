"""Documents to one thread."""

import hashlib
from collections.abc import Sequence

import chardet

from domain.posts import Mode, Post, Thread
from ingest.load import Document


def read_thread(
    documents: Sequence[Document],
    *,
    encoding: str | None = None,
    line_templates: Sequence[str] = (),
    dice_bots: Sequence[str] = (),
) -> Thread:
    data = documents[0].data
    text = data.decode(encoding or chardet.detect(data)["encoding"] or "utf-8", "replace")
    lines = [(number, line.partition(": ")) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    posts = tuple(Post(id=str(n), author=name, text=said, mode=Mode.SPEECH) for n, (name, _, said) in lines)
    return Thread(key=hashlib.sha256(data[:999]).hexdigest()[:16], reader="chat-log", posts=posts)
