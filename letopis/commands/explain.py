"""`letopis explain`: the case for one post, one character's HP, or how the last fight stands."""

import os
from argparse import Namespace

from letopis.commands.arguments import Parser, reading_of
from letopis.formats import DOCUMENT_FORMATS, SHARED_FORMATS
from letopis.messages import Catalogue
from letopis.output import Json, show


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.operand("post", nargs="?", help="explained")
    parser.add_rulebook()
    parser.add_format(["text", "json", "md", "bbcode"])
    parser.add_secrets()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.audited import audited
    from letopis.explaining.explanations import explained
    from letopis.explaining.fights import Inquiry
    from letopis.explaining.writing import document_of

    arguments.source, subject = _split(arguments.source, has_source=bool(arguments.example))
    shared = arguments.format in SHARED_FORMATS and not arguments.with_secrets
    inquiry = Inquiry(audited(reading_of(arguments), say, strict=False), say, shared=shared)
    explanation = explained(inquiry, subject)
    if arguments.format == "json":
        show(Json(explanation), arguments.output)
    else:
        show(DOCUMENT_FORMATS[arguments.format](document_of(explanation, inquiry.shown, say)), arguments.output)
    return 0


def _split(words: list[str], *, has_source: bool) -> tuple[list[str], str]:
    """argparse gives every word to the sources. Those after the last file are the post, or a name without quotes."""
    count = 0 if has_source else 1
    while count < len(words) and os.path.lexists(words[count]) and not words[count].isdigit():
        count += 1
    return words[:count], " ".join(words[count:])
