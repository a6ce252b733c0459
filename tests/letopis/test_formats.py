"""The report in the forms that are passed on: Markdown, BBCode and CSV."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from letopis.formats import bbcode, markdown
from letopis.formats.document import Document, Link, Strong
from letopis.formats.spreadsheet import csv_of
from letopis.messages import catalogue
from tests.letopis.conftest import DUEL

EXTRA = DUEL + "Агата: /try колет Тихона саблей в плечо{}. Неудача\n"
HOSTILE = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "[link](javascript:alert(1)) ![x](http://a.example/x.png) <http://a.example>",
    "**bold** _it_ `code` ~~gone~~ ||spoiler|| a | b \\",
    "# title\n\n> quote\n- item\n```",
    "[url=javascript:alert(1)]x[/url] [/quote][b]y[/b] [*] [IMG]z[/IMG] [ b ]",
    "1. first",
    "---",
    "&lt; &#60;",
]


def holding(text):
    document = Document()
    document.heading(text)
    document.paragraph(text)
    document.paragraph(
        Strong(text), "!", Link(text, "https://forum.example/t?a=1&b=(2)] [b]"), Link(text, "javascript:x")
    )
    document.quote(text, text)
    document.items([text])
    document.table([text], [[text]])
    return document


@pytest.mark.parametrize("text", HOSTILE)
def test_markdown_shows_a_players_text_as_it_was_typed(text):
    def tags(html):
        return re.findall(r"<[^>]*>", html)

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    html = parser.render(markdown.render(holding(text)))
    assert tags(html) == tags(parser.render(markdown.render(holding("plain"))))
    (shown,) = parser.parse(markdown.render(Document(holding(text).blocks[1:2])))[1].children
    assert shown.content.replace("\u200b", "") == text.replace("\n", " ")


@pytest.mark.parametrize("text", HOSTILE)
def test_a_players_text_opens_no_bbcode_tag(text):
    def tags(code):
        return re.findall(r"\[[^\]]*\]", code)

    assert tags(bbcode.render(holding(text))) == tags(bbcode.render(holding("plain")))
    assert "url=javascript" not in "".join(tags(bbcode.render(holding(text))))


def test_markdown_calls_nobody():
    assert "@everyone" not in markdown.render(holding("@everyone"))


@pytest.mark.parametrize("text", ["=1+1", "+7 900", "-2+3", "@SUM(A1)", "\t=1", "\r\n =1", "\u200e=1"])
def test_no_cell_is_a_formula(text):
    (_, (cell, number)) = csv.reader(io.StringIO(csv_of(["a", "b"], [[text, 3]], catalogue("en"))))
    assert (cell[0], number) == ("'", "3")


@pytest.mark.parametrize(("language", "mark", "violation"), [("ru", ";", "Нарушение"), ("en", ",", "Violation")])
def test_the_csv_is_as_excel_wants_it(command, saved, tmp_path, language, mark, violation):
    done = command("audit", saved(EXTRA.format("")), "--format", "csv", "--lang", language, "-o", tmp_path / "a.csv")
    data = (tmp_path / "a.csv").read_bytes()
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=mark))
    assert (done.status, data[:3], data.count(b"\r\n"), {len(row) for row in rows}) == (
        1,
        b"\xef\xbb\xbf",
        len(rows),
        {13},
    )
    assert [row[4:6] for row in rows if row[0] == violation] == [["Агата", "extra-action"]]
    assert [row[6:9] for row in rows if row[6]][1:] == [["1", "", "2"], ["1", "", "1"]]


@pytest.mark.parametrize("form", ["md", "bbcode", "csv"])
def test_each_form_has_the_verdict_the_quotes_and_the_rulings(command, saved, form):
    command("import", saved(EXTRA.format("")), "--thread", "duel")
    command("ruling", "duel", "correct", "7", "--amount", "0", "--by", "Вера", "--reason", "спас наруч")
    done = command("audit", "duel", "--format", form)
    assert done.status == 1
    assert all(words in done.out for words in ("1 violation", "колет Тихона саблей в плечо", "Вера", "спас наруч"))
