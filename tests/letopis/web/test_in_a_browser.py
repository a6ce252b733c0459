"""`letopis serve` as a process, used from Chromium. A console error or a request to elsewhere fails any test."""

import re
import signal
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.letopis.conftest import DUEL
from tests.letopis.test_html_in_a_browser import DESKTOP, PHONE, browser, pytestmark  # noqa: F401
from tests.letopis.test_rulings import GREEDY

expect.set_options(timeout=60_000)


@contextmanager
def running(db):
    words = [Path(sysconfig.get_path("scripts"), "letopis"), "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
            _, complaints = server.communicate(timeout=60)
    assert (server.returncode, complaints) == (0, "")


@pytest.fixture
def window(browser):  # noqa: F811
    troubles, contexts = [], []

    def open_window(viewport=DESKTOP, locale="en-GB", **options):
        contexts.append(browser.new_context(viewport=viewport, locale=locale, **options))
        page = contexts[-1].new_page()
        # The browser itself logs the status of a refusal.
        page.on("console", lambda said: "status of 4" in said.text or troubles.append(said.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or troubles.append(asked.url))
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert troubles == []


def hp_of(page, name):
    return page.locator(".outcome tr", has_text=name).locator(".number").first


def test_a_gm_goes_the_whole_way(window, tmp_path):
    page, db = window(permissions=["clipboard-read", "clipboard-write"]), tmp_path / "архив.db"
    with running(db) as address:
        page.goto(address)
        page.get_by_label("Paste a log").fill(GREEDY)
        page.get_by_role("button", name="Check").click()

        expect(page.locator("h1")).to_contain_text("1 violation")
        page.locator(".verdict a").click()
        expect(page.locator(".finding:target")).to_contain_text("бьёт Тихона саблей по руке")
        page.get_by_role("link", name="Copy as a forum reply").click()
        expect(page.locator("a.reply")).to_contain_text("Copied")
        assert "[quote" in page.evaluate("navigator.clipboard.readText()")
        expect(hp_of(page, "Тихон")).to_have_text("0/3")

        page.get_by_role("link", name="correct: line 8").click()
        page.get_by_label("What it is").first.select_option(label="not an action")
        page.get_by_text("Add a reason").first.click()
        page.get_by_label("Reason").first.fill("повтор из-за лага")
        page.get_by_role("button", name="Save").first.click()
        expect(hp_of(page, "Тихон")).to_have_text("1/3")
        expect(page.locator(".finding")).to_have_count(0)

    with running(db) as address:
        page.goto(address)
        page.locator(".rows a").click()
        expect(hp_of(page, "Тихон")).to_have_text("1/3")
        expect(page.locator('article[data-post="8"]')).to_contain_text("повтор из-за лага")
        with page.expect_download() as download:
            page.get_by_role("button", name="HTML").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    text = saved.read_text(encoding="utf-8")
    assert saved.suffix == ".html" and "повтор из-за лага" in text and "<form" not in text


def test_a_failure_keeps_the_text_and_the_chosen_files(window, serve):
    page = window()
    page.goto(str(serve(upload_megabytes=1).base_url))
    page.get_by_label("Paste a log").fill("заметка")
    for data, cause in ((bytes(2 << 20), "more than 1 MB"), (DUEL.encode(), "both text in the box and a file")):
        page.locator("#files").set_input_files({"name": "бой.txt", "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name="Check").click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_role("alert")).to_be_focused()
        expect(page.get_by_label("Paste a log")).to_have_value("заметка")
    page.get_by_label("Paste a log").clear()
    page.get_by_role("button", name="Check").click()
    expect(hp_of(page, "Тихон")).to_have_text("1/3")


def test_a_file_dropped_on_the_page_is_read(window, site):
    page = window()
    page.goto(str(site.base_url))
    script = "text => { const held = new DataTransfer(); held.items.add(new File([text], 'бой.txt')); return held; }"
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(script, DUEL)})
    expect(page.locator("output")).to_have_text("бой.txt")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".thread-title")).to_have_text("бой.txt")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_finding_is_dismissed_by_keyboard_alone(window, site, scripts):
    page = window(java_script_enabled=scripts)

    def press(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(":focus").all_inner_texts() == [name]:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    page.goto(str(site.base_url))
    expect(page.get_by_label("Paste a log")).to_be_focused()
    page.keyboard.insert_text(GREEDY)
    press("Check")
    expect(page.locator(".verdict.violations")).to_be_visible()
    press("Dismiss")
    expect(page.locator(".finding.dismissed")).to_be_visible()


def test_no_page_is_wider_than_a_phone_and_every_field_has_a_label(window, serve):
    site, page = serve(), window(PHONE, "ru-RU")
    report = site.add(GREEDY, title="Оченьдлинноеназвание" * 5, campaign="Мост")
    tabs = [tab["href"] for tab in site.page(report).select(".tabs a, a.reply")]
    for address in ("/", "/archive", "/archive?campaign=Мост", "/search", "/docs", f"{report}/posts/8", *tabs):
        assert page.goto(str(site.base_url.join(address))).ok, address
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        fields = page.locator("input:not([type=hidden]), select, textarea")
        assert fields.evaluate_all("all => all.filter(one => !one.labels.length && !one.ariaLabel).length") == 0, (
            address
        )
