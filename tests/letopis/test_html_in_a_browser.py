"""The HTML report in Chromium. Every test fails on a console error, a dialog or a request for anything but the page."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

import letopis
from letopis import pipeline
from letopis.audited import audited
from letopis.html.report import render
from letopis.messages import catalogue
from tests.letopis.test_rulings import GREEDY

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHROMIUM = shutil.which("chromium")
DESKTOP, PHONE = {"width": 1200, "height": 800}, {"width": 360, "height": 700}
MAPPED = FIXTURES / "openclose/cold-store-wall/log.json"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no `chromium` on PATH: install Debian's, as .ci/run does")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    file, troubles, pages = tmp_path / "report.html", [], []

    def open_page(html, viewport=DESKTOP, **options):
        file.write_bytes(html.encode())
        page = browser.new_page(viewport=viewport, offline=True, **options)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("request", lambda request: request.url == file.as_uri() or troubles.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


@pytest.fixture
def report(command, visit):
    return lambda log, **options: visit(command("audit", log, "--format", "html", "--lang", "en").out, **options)


def current(page):
    return page.locator("article.current").first.get_attribute("data-post")


def bars(page):
    rows = page.locator(".stepper").first.locator(".bars li:not(.absent)")
    return dict(zip(rows.locator("bdi").all_inner_texts(), rows.locator(".hp").all_inner_texts(), strict=True))


def audited_at(log, post):
    combatants = letopis.audit(log, at=post).fights[0].combatants
    return {one.name: f"{one.hp}/{one.max_hp}".replace("None/None", "?").replace("None", "?") for one in combatants}


@pytest.mark.parametrize(
    ("rules", "case"), [("try", "orchard-boar"), ("openclose", "cold-store-wall"), ("dnd5e", "caravan-gnoll")]
)
def test_each_step_shows_the_hp_of_an_audit_at_that_post(report, rules, case):
    (log,) = (FIXTURES / rules / case).glob("log*")
    assert letopis.audit(log).fights[0].rules == rules
    page, seen = report(log), {}
    page.locator(".step").first.click()
    for _ in range(page.locator(".step").count()):
        post = current(page)
        seen[post] = bars(page)
        assert seen[post] == audited_at(log, post)
        expect(page.locator(".current")).to_be_in_viewport()
        page.keyboard.press("ArrowRight")
    assert len(seen) == page.locator(".step").count()
    assert len({tuple(state.values()) for state in seen.values()}) > 3


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_slider_and_the_buttons_move_the_post_and_the_bars_stay_in_view(report, viewport):
    page = report(MAPPED, viewport=viewport)
    steps = [step.get_attribute("data-post") for step in page.locator(".step").all()]
    page.get_by_role("slider").fill("8")
    page.get_by_label("Next step").click()
    assert current(page) == steps[9]
    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_label("Previous step").click()
    assert (current(page), bars(page)) == (steps[7], audited_at(MAPPED, steps[7]))
    expect(page.locator(".bars")).to_be_in_viewport(ratio=1)
    expect(page.locator(".current header")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_the_bars_follow_the_reader_down_the_page(report):
    page = report(MAPPED, viewport=PHONE)
    page.locator(".step").nth(8).evaluate("post => post.scrollIntoView()")
    expect(page.locator(".current")).to_be_in_viewport()
    assert bars(page) == audited_at(MAPPED, current(page))


def test_the_keys_move_only_the_fight_in_hand(report):
    page = report(FIXTURES / "openclose/night-market-two-fights/log.json")
    page.locator("#fight-2 .step").first.click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert page.get_by_role("slider").nth(1).input_value() == "2"


def test_a_token_stands_on_the_cell_that_its_bar_names(report):
    page, cells = report(MAPPED), set()
    for step in range(page.locator(".step").count()):
        page.get_by_role("slider").fill(str(step))
        cell = page.locator(".bars small").first.inner_text().rpartition(" ")[2].rstrip("?")
        if cell[1:].isdigit():
            token = page.locator(".token rect").first.bounding_box()
            column, row = (
                page.locator(f".names text:text-is('{name}')").bounding_box() for name in (cell[0], cell[1:])
            )
            assert abs(token["x"] + token["width"] / 2 - column["x"] - column["width"] / 2) < token["width"]
            assert abs(token["y"] + token["height"] / 2 - row["y"] - row["height"] / 2) < token["height"]
            cells.add(cell)
    assert len(cells) > 1
    assert page.locator(".wall:not([hidden])").count() == 3


@pytest.mark.parametrize("link", [".verdict a", ".chart a.violation"])
def test_a_link_to_a_finding_takes_the_stepper_there(report, saved, link):
    page = report(saved(GREEDY), viewport=PHONE)
    page.locator(link).click()
    expect(page.locator(".current")).to_have_attribute("data-post", "8")
    expect(page.locator(".finding")).to_be_in_viewport()


def test_without_javascript_all_can_be_read_and_no_dead_control_is_shown(report, saved):
    page = report(saved(GREEDY), java_script_enabled=False)
    assert all(part.is_visible() for part in page.locator("h1, .chart, .outcome, article, .finding").all())
    assert bars(page) == {"Агата": "3/3", "Тихон": "0/3"}
    assert not page.locator(".controls").is_visible()


def test_print_is_dark_on_white_even_in_the_dark_theme(report, duel):
    page = report(duel, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 20)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("body")).to_have_css("color", "rgb(35, 32, 28)")
    expect(page.locator(".controls")).to_be_hidden()


def test_hostile_names_posts_titles_and_links_stay_text(visit, saved):
    name = "\"'></title></script><img src=x onerror=alert(1)>"
    words = "</p><script>alert(2)</script><a href=javascript:alert(3)>x</a> {{ 7*7 }} [b]y[/b] <!-- " + "ы" * 300
    cast = saved(f'[[character]]\nname = {json.dumps(name)}\naliases = ["Агата"]\nplayer = "Агата"\n', "cast.toml")
    log = GREEDY.replace("по руке.", f"по руке {words}.")
    say = catalogue("en")
    reading = pipeline.read([log.encode()], cast_file=cast)
    thread = reading.thread
    posts = tuple(replace(post, author=name, link="javascript:alert(4)") for post in thread.posts)
    audit = audited(dataclasses.replace(reading, thread=replace(thread, posts=posts)), say)
    page = visit(render(dataclasses.replace(audit, title=name), say), viewport=PHONE)
    page.get_by_role("slider").fill("7")
    assert page.title() == name
    assert name in bars(page)
    assert page.locator("article header bdi").first.inner_text() == name
    assert words in page.locator("[data-post='8'] > .text").inner_text()
    assert words[:100] in page.locator(".finding").inner_text()
    assert page.locator("img, a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
