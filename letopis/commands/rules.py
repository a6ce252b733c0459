"""`letopis rules`: the list of rules, or one of them with its examples."""

from argparse import Namespace

from letopis import rulebook
from letopis.commands.arguments import Parser
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page


def declare(parser: Parser) -> None:
    parser.operand("rule", nargs="?")
    parser.add_format()


def run(arguments: Namespace, say: Catalogue) -> int:
    chosen = rulebook.find(arguments.rule) if arguments.rule else None
    if arguments.format == "json":
        rules = [chosen] if chosen else rulebook.rules().values()
        show(Json({"schema": 1, "rules": [_fields(rule, say) for rule in rules]}))
    else:
        show(_rule_page(chosen, say) if chosen else _list_page(say))
    return 0


def _fields(rule: rulebook.RulePage, say: Catalogue) -> dict[str, object]:
    from domain.checks import RULES

    return {
        "id": rule.id,
        "rulebooks": RULES[rule.id].rulebooks,
        "title": rule.title[say.language],
        "explanation": rule.explanation[say.language],
        "unlawful": rule.example(rule.unlawful),
        "lawful": rule.example(rule.lawful),
        "cast": rule.cast or None,
    }


def _list_page(say: Catalogue) -> Page:
    page = Page()
    for book in rulebook.books():
        page.heading(book.title[say.language])
        page.table([(rule.id, rule.title[say.language]) for rule in book.rule], widest=32)
    page.skip()
    page.write(say("rules.more"))
    return page


def _rule_page(rule: rulebook.RulePage, say: Catalogue) -> Page:
    page = Page()
    page.heading(f"{rule.title[say.language]} ({rule.id})")
    page.write(rule.explanation[say.language])
    parts = (
        ("rules.cast", rule.cast, "bold"),
        ("rules.opening-in-discord" if rule.discord else "rules.opening", rule.opening, "bold"),
        ("rules.unlawful", rule.unlawful, "bold red"),
        ("rules.lawful", rule.lawful, "bold green"),
    )
    for title, text, style in parts:
        if text:
            page.skip()
            page.write(say(title), style)
        for speaker, colon, words in (line.partition(": ") for line in text.splitlines()):
            page.write(words, indent=2, label=speaker + colon)
    return page
