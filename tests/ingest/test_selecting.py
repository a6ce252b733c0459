"""The quick selection, and the look-up of names."""

import pytest

from ingest.known_names import opening_name, with_new_names
from ingest.markup import parse_html
from ingest.selecting import select
from tests.ingest.forum_pages import THEMES

PAGE = parse_html("".join(theme.post for theme in THEMES.values()))


@pytest.mark.parametrize(
    "selector",
    [
        ".post, .signature",
        "time",
        "div.post, td.gensmall",
        ".author time, cite > a",
        "a[href*='#p7'], .content",
        ".post [data-post-id]",
        ".post[id], [data-user-id]",
        ".quotetitle + .quotecontent",
        "li:is(.message, .b-post)",
        "#p9",
    ],
)
def test_selection_finds_what_the_library_finds(selector: str) -> None:
    found = select(PAGE, selector)
    assert found
    assert list(map(id, found)) == list(map(id, PAGE.select(selector)))


@pytest.mark.parametrize(
    ("text", "name"), [("Old Bram rolls", "Old Bram"), ("Old: 5", "Old"), ("Old", "Old"), ("Older", ""), ("", "")]
)
def test_a_text_opens_with_the_longest_whole_name(text: str, name: str) -> None:
    assert opening_name(text, {"Old", "Old Bram"}) == name


def test_only_whole_names_are_renamed_and_each_once() -> None:
    assert with_new_names("@Ann and Annette hit Bo.", {"Ann": "Bo", "Bo": "Cy"}) == "@Bo and Annette hit Cy."
