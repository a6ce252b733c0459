import json
from urllib.parse import unquote

import pytest

from letopis.formats import FORMATS
from letopis.web import fight_pages
from tests.letopis.conftest import DUEL
from tests.letopis.test_rulings import GREEDY
from tests.letopis.web.served import hp, problem, soup

HOSTILE = '<img src=x onerror="alert(1)">'


def button(page, words):
    return next(one for one in page.select("button") if one.text == words)


def save(site, report, post, form, **typed):
    page = site.page(f"{report}/posts/{post}")
    return site.press(page.select_one(f"form:has([name=form][value={form}]) button"), **typed)


@pytest.mark.parametrize("form", FORMATS)
def test_a_download_is_what_the_command_saves(site, command, tmp_path, form):
    report, file = site.add(GREEDY, title='Дуэль "у моста"'), tmp_path / "saved"
    answer = site.press(site.page(report).select_one(f".downloads [value={form}]"))
    command("audit", report.split("/")[-1], "--db", tmp_path / "web.db", "--format", form, "-o", file)
    assert answer.content == file.read_bytes()
    assert unquote(answer.headers["Content-Disposition"]).startswith("attachment; filename*=UTF-8''Дуэль _у моста_.")
    assert "<form" not in answer.text


def test_a_whisper_is_downloaded_only_when_asked_for(site):
    report = site.add(DUEL.replace("Тихон: /try", "Тихон: /w Агата ключ под камнем\nТихон: /try"))
    page = site.page(report)
    assert "ключ под камнем" in page.text and page.select("[name=with_secrets]")
    assert "ключ под камнем" not in site.get(f"{report}/report").text
    assert "ключ под камнем" in site.get(f"{report}/report?with_secrets=1").text


def test_a_finding_is_given_as_a_forum_reply(site):
    address = site.page(site.add(GREEDY)).select_one("a.reply")["href"]
    bbcode, markdown, plain = (box.text for box in site.page(address).select("textarea"))
    assert "[quote" in bbcode and "> " in markdown and "[quote" not in plain
    assert all("бьёт Тихона саблей по руке" in text for text in (bbcode, markdown, plain))
    assert site.get(address, params={"format": "bbcode"}).text == bbcode


def test_one_click_dismisses_a_finding_and_one_brings_it_back(site):
    page = site.page(site.add(GREEDY))
    assert page.select(".verdict.violations")
    answer = site.press(button(page, "Dismiss"))
    page = soup(answer)
    assert not page.select(".verdict.violations")
    assert page.find(id=answer.url.fragment).select_one(".ruled").text.count("no reason given") == 1
    assert soup(site.press(page.select_one(".toast [value=withdraw]"))).select(".verdict.violations")


def test_a_ruling_is_stored_with_its_reason_and_the_name_is_remembered(site, command, tmp_path):
    report = site.add(GREEDY)
    page = soup(site.press(button(site.page(report), "Confirm"), by="Вера; Б", reason=HOSTILE))
    assert HOSTILE in page.select_one(".finding").text and not page.select("img")
    site.press(button(page, "Undo the ruling"))
    listed = command("ruling", report.split("/")[-1], "list", "--db", tmp_path / "web.db", "--format", "json")
    assert [(one["kind"], one["by"]) for one in json.loads(listed.out)["rulings"]] == [
        ("confirm", "Вера; Б"),
        ("withdraw", "Вера; Б"),
    ]


def test_undoing_twice_from_a_stale_page_undoes_nothing_else(site):
    undo = button(soup(site.press(button(site.page(site.add(GREEDY)), "Dismiss"))), "Undo")
    site.press(undo)
    assert "already been undone" in problem(site.press(undo))


def test_a_misread_blow_is_voided_and_the_report_opens_at_its_line(site):
    answer = save(site, site.add(DUEL), 6, "deed-1", action="none")
    page = soup(answer)
    assert hp(page)["Тихон"] == "2/3"
    assert page.find(id=answer.url.fragment)["data-post"] == "6"
    assert hp(soup(site.press(button(page, "Undo"))))["Тихон"] == "1/3"


def test_a_line_that_was_passed_over_is_given_a_meaning(site):
    report = site.add(DUEL + "Тихон: Ну, держись.\nАгата: /try рубит Тихона саблей. Неудача\n")
    assert hp(soup(save(site, report, 8, "deed-1", action="attack", amount="2")))["Агата"] == "1/3"


def test_an_unread_line_links_to_the_form_that_gives_it_a_meaning(site):
    page = soup(site.post("/examples", data={"rules": "try"}))
    form = site.page(page.select_one("a.meaning")["href"]).select_one("form:has([name=nth])")
    assert "could not be read" in form.h2.text
    assert not soup(site.press(form.button, action="none")).select("a.meaning")


def test_hp_is_set_at_a_post(site):
    assert hp(soup(save(site, site.add(DUEL), 4, "hp", name="Тихон", hp="3")))["Тихон"] == "2/3"


def test_a_correction_that_cannot_be_made_keeps_what_was_typed(site):
    answer = save(site, site.add(DUEL), 3, "deed-1", action="dodge", amount="2", reason="так было")
    form = soup(answer).select_one("form:has([value=deed-1])")
    assert "has no amount" in problem(answer) and "--" not in problem(answer)
    assert (form.select_one("[name=action] [selected]")["value"], form.select_one("[name=amount]")["value"]) == (
        "dodge",
        "2",
    )
    assert form.select_one("[name=reason]").text == "так было"


def test_a_ruling_made_in_the_terminal_shows_at_once(site, command, tmp_path):
    report = site.add(DUEL)
    signed = ("--by", "Вера", "--reason", "так", "--db", tmp_path / "web.db")
    command("ruling", report.split("/")[-1], "correct", "7", "--hp", "Тихон=3", *signed)
    assert hp(site.page(report))["Тихон"] == "3/3"


def test_a_long_report_has_a_page_for_each_fight(site, monkeypatch):
    monkeypatch.setattr(fight_pages, "MOST_POSTS", 10)
    report = site.add(f"{DUEL}Мастер: (( Бой окончен ))\nМастер: (( Новый бой, кидайте инициативу ))\n{GREEDY}")
    overview = site.page(report)
    assert (len(overview.select(".contents li")), overview.select("article")) == (2, [])
    second = site.page(overview.select_one(".index a")["href"].partition("#")[0])
    assert [section["id"] for section in second.select("section.fight")] == ["fight-2"]
    assert site.press(button(second, "Dismiss")).url.params["fight"] == "2"


@pytest.mark.parametrize("rest", ["x", "/posts/99", "/findings/0000", "?fight=2"])
def test_what_is_not_there_is_said_to_be_missing(site, rest):
    answer = site.get(site.add(DUEL) + rest)
    assert (answer.status_code, "letopis " in problem(answer)) == (404, False)
