import pytest

from letopis.cast_file import RULEBOOKS
from letopis.examples import example
from letopis.formats.document import Document, Link, Strong
from letopis.html.pages import _environment
from letopis.web import list_pages
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import problem, soup

HOSTILE = '<script>"a/b%#&'


def results(page):
    return [cell.text for cell in page.select(".roll-list b")]


def squeezed(text):
    return "".join(text.split())


def test_the_rolls_tab_shows_what_the_command_shows(serve, db, command, tmp_path):
    site = serve(db=db, language="en")
    address = site.add(DUEL)
    page, thread = site.page(f"{address}/rolls"), address.rpartition("/")[2]
    told = squeezed(command("rolls", thread, "--lang", "en").out)
    shown = [*results(page), *(one.text for one in page.select(".luck li span, .luck p"))]
    assert len(results(page)) == 5
    assert all(squeezed(text) in told for text in shown)
    command("rolls", thread, "--lang", "en", "--format", "csv", "-o", tmp_path / "rolls.csv")
    assert site.press(page.select_one("[value=csv]")).content == (tmp_path / "rolls.csv").read_bytes()


def test_rolls_are_paged_and_a_filter_lasts_through_the_pages(site, monkeypatch):
    monkeypatch.setattr(list_pages, "ON_A_PAGE", 2)
    address = site.add(DUEL) + "/rolls"
    first = soup(site.press(site.page(address).select_one(".picking button"), author="Агата"))
    last = site.page(first.select_one(".pager a")["href"])
    assert [[name.text for name in page.select(".roll-list bdi")] for page in (first, last)] == [
        ["Агата"] * 2,
        ["Агата"],
    ]
    assert "Агата; Тихон" in problem(site.get(address, params={"author": HOSTILE}))


def test_in_a_crowd_only_unusual_luck_is_unfolded(site):
    crowd = [f"Player{number}: /roll d20 — {number}" for number in range(1, 16)]
    page = site.page(site.add("\n".join([*crowd, *["Агата: /roll d20 — 20"] * 40])) + "/rolls")
    assert [name.text for name in page.select(".luck > ul bdi")] == ["Агата"]
    assert len(page.select(".luck details li")) == 15


def test_a_later_copy_brings_its_rolls(site):
    address = site.add(DUEL) + "/rolls"
    before = results(site.page(address))
    site.add(DUEL + "Тихон: /roll d20 — 4\n")
    assert len(results(site.page(address))) == len(before) + 1


def test_a_thread_without_rolls_says_so(site):
    assert "No rolls" in site.page(site.add("Агата: привет\nТихон: здравствуй") + "/rolls").main.text


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_fighters_name_and_a_roll_lead_to_the_commands_explanation(serve, tmp_path, command, rules):
    site = serve(db=tmp_path / "own.db", language="en")
    address = site.add(example(rules, "en").read_text(encoding="utf-8"))
    links = [site.page(address).select_one(".outcome a"), *site.page(f"{address}/rolls").select(".roll-list a")[-1:]]
    for link in links:
        page = site.page(link["href"])
        asked = address.rpartition("/")[2], page.select_one("[name=subject]")["value"], "--db", tmp_path / "own.db"
        for form in ("bbcode", "md"):
            told = command("explain", *asked, "--format", form, "--lang", "en").out
            assert page.select_one(f"#reply-{form}").text == told
        assert page.select_one(".explanation h2").text in page.select_one("#reply-bbcode").text


def test_a_post_links_to_its_explanation_and_the_reply_keeps_a_whisper(site):
    address = site.add(DUEL.replace("Тихон: /try", "Агата: /w Мастер <script>яд</script>\nТихон: /try"))
    page = site.page(site.page(f"{address}/posts/5").find("a", string="Why was this read so?")["href"])
    assert "<script>яд</script>" in page.select_one(".explanation").text
    assert not any("яд" in box.text for box in page.select("textarea"))


def test_an_unknown_subject_is_kept_in_its_box(site):
    answer = site.get(site.add(DUEL) + "/explain", params={"subject": HOSTILE})
    assert (answer.status_code, soup(answer).select_one("[name=subject]")["value"]) == (422, HOSTILE)
    assert "Агата, Тихон" in problem(answer)
    assert "letopis" not in problem(answer)


def test_a_documents_strings_stay_text_and_only_web_addresses_are_links():
    document = Document()
    document.heading("<i>")
    document.paragraph("<i>", Strong("<i>"), Link("<i>", "javascript:alert(1)"), Link("<i>", 'http://forum.example/"'))
    document.quote("<i>", "<i>")
    document.items(["<i>"])
    document.table(["<i>"], [[Strong("<i>")]])
    html = _environment().get_template("app/document.html").module.blocks(document)
    assert (html.count("&lt;i&gt;"), html.count("<i>"), html.count("<a ")) == (10, 0, 1)
    assert 'href="http://forum.example/%22"' in html
