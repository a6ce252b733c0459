import re
from pathlib import Path

import pytest

from letopis.commands import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"
OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")


@pytest.mark.parametrize("words", [(), *((name,) for name in COMMANDS)], ids=str)
def test_every_option_in_the_help_is_documented(command, words):
    documented = {option for page in DOCS.glob("*.md") for option in OPTION.findall(page.read_text(encoding="utf-8"))}
    offered = set(re.findall(r"(?m)(?:^  |, )(--[a-z][\w-]*)", command(*words, "--help").out))
    assert offered
    assert offered <= documented
