import gzip
import re
import threading

import pytest

from letopis.web import jobs, workers
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import hp, problem, soup


def typed(answer):
    return soup(answer).select_one("#text").text.removeprefix("\n").replace("\r\n", "\n")


def test_a_pasted_log_leads_to_its_report(site):
    page = soup(site.submit(DUEL.replace("\n", "\r\n"), title="Дуэль 1/2", campaign="Мост"))
    assert hp(page) == {"Агата": "3/3", "Тихон": "1/3"}
    assert page.select_one(".thread-title").text == "Дуэль 1∕2"
    assert "Мост" in page.select_one(".thread-head").text


def test_dropped_files_are_one_thread_in_the_order_of_their_numbers(site):
    lines = DUEL.splitlines(keepends=True)
    first, second = "".join(lines[:4]).encode("cp1251"), gzip.compress("".join(lines[4:]).encode("utf-16"))
    page = soup(site.submit(files=[("бой 10.txt.gz", second), ("бой 9.txt", first)]))
    assert hp(page) == {"Агата": "3/3", "Тихон": "1/3"}
    assert page.select_one(".thread-title").text == "бой 9.txt"


def test_a_toml_file_dropped_with_a_log_is_its_cast(site):
    cast = '[[character]]\nname = "Тихон"\nhp = 7\n'.encode()
    assert hp(soup(site.submit(DUEL, files=[("состав.toml", cast)])))["Тихон"] == "5/7"


def test_the_same_log_given_again_opens_the_same_thread_and_says_so(site):
    first, again = site.submit(DUEL), site.submit(DUEL)
    assert again.url.path == first.url.path
    assert "nothing new" in soup(again).select_one(".toast").text


@pytest.mark.parametrize("language", ["ru", "en"])
def test_each_rulebook_has_an_example(serve, language):
    site = serve(language=language)
    for button in site.page("/").select(".examples button"):
        report = site.get(site.press(button).url.path + "/report", params={"format": "json"}).json()
        assert [fight["rules"] for fight in report["fights"]] == [button["value"]]


@pytest.mark.parametrize(
    ("text", "files", "cause"),
    [
        ("", [], "nothing to check"),
        (DUEL, [("log.txt", DUEL.encode())], "both text in the box and a file"),
        ("", [("снимок.png", b"\x89PNG\r\n\x1a\n" + bytes(64))], "снимок.png is not text"),
        ("", [("empty.txt", b"")], "empty.txt is empty"),
        (DUEL, [("cast.toml", b"hp = = 3")], "cast.toml"),
        ("\n</textarea><script>alert(1)</script>", [("log.txt", b"x")], "both text"),
    ],
)
def test_bad_input_shows_its_cause_and_keeps_what_was_typed(site, text, files, cause):
    answer = site.submit(text, files, campaign='Мост "через" реку')
    assert answer.status_code == 422
    assert cause in problem(answer)
    assert typed(answer) == text
    assert soup(answer).select_one("[name=campaign]")["value"] == 'Мост "через" реку'
    assert not site.page("/").select(".rows")


def test_an_upload_over_the_limit_is_refused_and_what_was_typed_is_kept(serve):
    site = serve(language="en", upload_megabytes=1)
    assert "Up to 1 MB" in site.page("/").text
    answer = site.submit("a note", [("big.txt", DUEL.encode() * 9000)], title="Big")
    assert (answer.status_code, typed(answer)) == (413, "a note")
    assert "more than 1 MB" in problem(answer)
    assert soup(answer).select_one("[name=title]")["value"] == "Big"


def test_a_pasted_log_may_be_longer_than_a_form_field_usually_is(site):
    talk = "".join(f"Агата: {'ну и погода сегодня, ' * 40}{number}\n" for number in range(800))
    assert len(talk.encode()) > 1 << 20 > workers.LONG
    assert hp(soup(site.submit(DUEL + talk)))["Тихон"] == "1/3"


def test_a_refusal_in_the_process_that_reads_a_long_log_reaches_the_page(site):
    answer = site.submit(files=[("other.json", b'{"numbers": [%s1]}' % (b"1, " * workers.LONG))])
    assert "of a kind that Letopis does not read" in problem(answer)


@pytest.mark.parametrize("spelled", ["{}", "file://{}", "-", "{}\n{}"])
def test_what_is_typed_is_never_taken_for_a_path(site, duel, spelled):
    answer = site.submit(spelled.format(duel, duel))
    assert "Агата" not in answer.text


def test_a_file_s_name_is_only_a_name(site, duel):
    page = soup(site.submit(files=[(f"../..{duel}", "Вера: привет\nГлеб: привет\n".encode())]))
    assert page.select_one(".thread-title").text == duel.name
    assert "Агата" not in page.text


def test_a_slow_import_shows_progress_and_holds_up_no_other_page(site, monkeypatch):
    report, release, store = site.add(DUEL), threading.Event(), workers.store
    monkeypatch.setattr(jobs, "BRIEF", 0)
    monkeypatch.setattr(workers, "store", lambda *given: release.wait() and store(*given))
    try:
        waiting = site.post("/threads", data={"text": "Вера: привет\nГлеб: привет\n", "title": "Slow"})
        assert "Reading the posts" in soup(waiting).select_one("[data-running]").text
        assert hp(site.page(report))["Тихон"] == "1/3"
        assert soup(site.get(waiting.url)).select("[data-running]")
    finally:
        release.set()
    assert soup(site.waited(waiting)).select_one(".thread-title").text == "Slow"


def test_too_many_jobs_at_once_are_refused_and_the_text_is_kept(site, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_RUNNING", 0)
    answer = site.submit(DUEL)
    assert (answer.status_code, typed(answer)) == (503, DUEL)


def test_a_job_that_the_server_has_forgotten_says_so(site):
    assert "restarted" in problem(site.get("/jobs/gone"))


def test_the_language_follows_the_browser_until_one_is_chosen(serve):
    site = serve()
    site.headers["Accept-Language"] = "uk,ru;q=0.9,en;q=0.8"
    page = site.page("/")
    assert (page.html["lang"], page.h1.text) == ("ru", "По правилам ли шёл бой?")
    site.get("/" + page.select_one(".language")["href"])
    assert not re.search("[а-я]", site.page("/").main.text)


def test_it_works_on_each_database(serve, db):
    assert hp(soup(serve(db).submit(DUEL)))["Тихон"] == "1/3"
