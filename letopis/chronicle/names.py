"""The names of a site's files and anchors. They are digests, so nobody's text can reach a path, and no two clash."""

import hashlib
import re

INDEX = "index.html"
PAGE = re.compile(r"(?:index|(?:thread|fight|character)-[0-9a-f]{16}(?:-\d+)?)\.html")


def digest(*words: str) -> str:
    return hashlib.sha256("\0".join(words).encode(errors="surrogatepass")).hexdigest()[:16]


def thread_page(thread: str, page: int = 1) -> str:
    return f"thread-{digest(thread)}.html" if page == 1 else f"thread-{digest(thread)}-{page}.html"


def fight_page(thread: str, number: int) -> str:
    return f"fight-{digest(thread)}-{number}.html"


def character_page(*identity: str) -> str:
    return f"character-{digest(*identity)}.html"
