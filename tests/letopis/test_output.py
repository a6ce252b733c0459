import io
import json

import pytest

from letopis.output import Json, show
from letopis.page import Page


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "no_color", "coloured"), [(Terminal, "", True), (Terminal, "1", False), (io.StringIO, "", False)]
)
def test_colour_is_only_for_a_terminal_that_wants_it(monkeypatch, stream, no_color, coloured):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    # Rich would otherwise take the stand-in for an old Windows console, which is coloured without escapes.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    page, printed = Page(), stream()
    page.write("[blue]words", "bold red")
    page.print(printed)
    assert "[blue]words" in printed.getvalue()
    assert ("\x1b" in printed.getvalue()) == coloured


def test_json_keeps_control_characters_as_escapes(capsys):
    show(Json("\x1b\x9b\u202e"))
    printed = capsys.readouterr().out
    assert printed.strip().isprintable()
    assert json.loads(printed) == "\x1b\x9b\u202e"
