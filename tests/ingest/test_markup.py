import pytest

from ingest.markup import own_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Раз<br>\n два<br><br><br>три", "Раз\nдва\n\nтри"),
        ("<p>Раз</p>\n<p>д<b>в</b>а&nbsp;&amp;\u200b</p>", "Раз\nдва &"),
        ("Раз<blockquote>чужое</blockquote>два", "Раз\nдва"),
        ("<table><tr><td>HP</td><td>3</td></tr><tr><td>AC</td></tr></table>", "HP 3\nAC"),
        ("<pre>раз\nдва</pre><script>x</script><!-- y -->", "раз\nдва"),
        ('(d20: 1<img class="smilies" alt="8)"><img alt="map.png">', "(d20: 18)"),
        ("<font>" * 2000 + "глубоко", "глубоко"),
    ],
    ids=range(7),
)
def test_text_is_as_a_browser_shows_it(html, text):
    assert own_text(html, leave_out="blockquote").text == text


def test_marked_elements_keep_apart_and_their_spans_hold():
    found = own_text(" <i>1d6 = 2</i><i>1d4 = 3</i>итого<q><i>1d8 = 1</i></q>", marked="i", leave_out="q")
    assert found.text == "1d6 = 2 1d4 = 3 итого"
    assert [found.text[slice(*mark.span)] for mark in found.marks] == ["1d6 = 2", "1d4 = 3"]
