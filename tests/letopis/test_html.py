"""The HTML report as a file: what it holds before any script runs."""

import dataclasses
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

import letopis
from benchmarks import logs
from domain.events import ActionDeclared, Kind, Unread
from letopis import pipeline
from letopis.audited import audited
from letopis.html.highlights import pieces
from letopis.html.layout import Layout
from letopis.html.report import render, render_fight
from letopis.messages import catalogue
from letopis.rulebook.discord import export
from tests.letopis.conftest import DUEL
from tests.letopis.test_history import BITE, BLOW, DND, HIT, MISS, TRY, edited, topic
from tests.letopis.test_rulings import GREEDY, Table

FIXTURES = Path(__file__).parents[2] / "fixtures"
EN = catalogue("en")
SCENERY = (
    "Над пристанью висит низкий туман, и фонари в нём похожи на мутные жёлтые пятна.",
    "Где-то за складами скрипит несмазанная лебёдка, а чайки спорят из-за рыбьей головы.",
    "Пахнет дёгтем, мокрой пенькой и вчерашним дымом из коптильни на том берегу.",
    "Старые доски давно почернели от сырости, между ними блестит тёмная вода.",
)


@pytest.fixture
def html(command):
    def page(*words):
        done = command("audit", *words, "--format", "html", "--lang", "en")
        assert (done.status in (0, 1), done.err) == (True, "")
        return BeautifulSoup(done.out, "lxml")

    return page


def texts(page, selector):
    return [" ".join(found.text.split()) for found in page.select(selector)]


def dead_links(page):
    return {link["href"][1:] for link in page.select("a[href^='#']")} - {one["id"] for one in page.select("[id]")}


def test_the_verdict_comes_first_and_leads_to_the_finding_beside_its_post(html, saved):
    page = html(saved(GREEDY))
    assert page.select_one("h1, h2").text == "Verdict: 1 violation of the rules."
    (link,) = page.select(".verdict a")
    assert page.select_one(link["href"]).find_parent("article")["data-post"] == "8"
    assert [mark["class"] for mark in page.select(".chart a")] == [["violation"], ["down"]]
    assert not dead_links(page)


def test_a_post_shows_its_action_its_roll_and_its_hp_change(html, duel):
    page = html(duel)
    assert texts(page, "[data-post='3'] mark") == ["рубит Тихона саблей по плечу."]
    assert texts(page, "[data-post='3'] .facts") == ["/try: success"]
    assert texts(page, "[data-post='4'] .facts") == ["Тихон −1 HP (now 2), hit by Агата"]
    assert texts(page, ".order") == ["Order of turns: Агата → Тихон"]


def test_nothing_in_the_page_needs_what_its_policy_forbids(html):
    page = html(FIXTURES / "openclose/cold-store-wall/log.json")
    assert page.select(".wall")
    assert not [name for tag in page.find_all() for name in tag.attrs if name in ("style", "src") or name[:2] == "on"]
    assert "unsafe" not in page.select_one("meta[http-equiv]")["content"]


def test_with_at_the_page_ends_at_that_post(html, duel):
    page = html(duel, "--at", 4)
    assert [post["data-post"] for post in page.select("article")] == ["1", "2", "3", "4"]
    assert texts(page, ".hp") == ["3/3", "2/3"]


def test_a_log_without_a_fight_has_only_its_verdict(html, saved):
    page = html(saved("Агата: Добрый вечер.\nТихон: И вам.\nАгата: Как улов?\n"))
    assert texts(page, "h1, h2") == ["No fight was found in this log."]


def test_unknown_hp_is_not_drawn_as_a_figure(html):
    page = html(*(FIXTURES / "dnd5e/toll-house-fireball").glob("log*"))
    blind = [lane for lane in page.select(".lane") if "HP unknown" in lane.text]
    assert blind
    assert all(lane.select(".blind") and not lane.select(".line") for lane in blind)
    assert any(text.startswith("−") for lane in blind for text in texts(lane, "text"))


def test_unread_lines_and_unchecked_rules_are_told(html, saved):
    log = saved(DUEL + "Тихон: /try колет Агату копьём\n")
    (fight,) = letopis.audit(log, lang="en").fights
    page = html(log)
    assert texts(page, "article mark.unread") == texts(page, ".appendix blockquote .text") == ["колет Агату копьём"]
    assert fight.not_checked
    assert all(one.reason in page.text for one in fight.not_checked)


def test_a_whisper_in_a_fight_is_shown_only_when_asked_for(html, saved):
    log = saved(DUEL.replace("Тихон: /try", "Мастер: /w яд в кубке\nТихон: /try"))
    assert "яд в кубке" not in str(html(log))
    assert "A whisper or a hidden roll" in html(log).text
    assert "яд в кубке" in html(log, "--with-secrets").text


def test_rulings_stand_beside_their_posts_and_move_the_bars(html, command, saved):
    table = Table(command, saved).holds(GREEDY)
    table.rules("dismiss", table.finding("extra-action")["id"])
    table.rules("correct", 7, "--hp", "Тихон=3")
    page = html("t")
    assert "Dismissed by Мастер" in page.select_one("[data-post='8'] .finding.dismissed").text
    assert "так решено" in page.select_one("[data-post='7'] .ruled").text
    assert texts(page, ".hp") == ["3/3", "2/3"]
    assert not dead_links(page)


def test_an_edit_is_shown_with_both_versions(html, command, saved):
    for copy in (export(TRY + BLOW), edited("/try перевязывает себе рану")):
        command("import", saved(copy), "--thread", "t")
    (finding,) = texts(html("t"), "[data-post='5'] .finding")
    assert "before, captured" in finding and "after, captured" in finding
    assert "[-рубит Тихона саблей по шее-] {+перевязывает себе рану+}" in finding


def test_a_vanished_post_is_quoted_in_its_finding(html, command, saved):
    for copy in (topic(*DND, MISS, BITE, HIT), topic(*DND, MISS, None, HIT)):
        command("import", saved(copy), "--thread", "t")
    page = html("t")
    assert any("vanished, captured" in text and "бьёт Остапа кинжалом" in text for text in texts(page, ".finding"))
    assert not dead_links(page)


def test_a_gap_is_marked_where_it_falls(html, command, saved):
    for copy in (topic(*DND, MISS), topic(*[None] * 8, BITE, HIT)):
        command("import", saved(copy), "--thread", "t")
    page = html("t")
    assert page.select_one(".gap").find_previous("article")["data-post"] == "3"
    assert "Gaps in the log" in texts(page, "h2")


def test_a_long_log_with_few_fights_shows_only_their_posts(html, saved):
    talk = "".join(f"Агата: Ну и погода, день {day}.\n" for day in range(200))
    page = html(saved(talk + DUEL + "Мастер: (( Бой окончен. ))\n" + talk))
    assert len(page.select("article")) == 8
    assert "погода" not in page.text


def test_the_page_of_one_fight_has_its_own_verdict_and_links():
    audit = audited(pipeline.read([logs.log(200).encode()]), EN)
    assert len(audit.report.fights) > 2
    page = BeautifulSoup(render_fight(Layout(audit), 2, EN, "Mill", [("Up", "../index.html")]), "lxml")
    assert [fight["id"] for fight in page.select(".fight")] == ["fight-2"]
    assert len(page.select(".verdict li")) == len(audit.report.fights[1].findings)
    assert (page.title.text, page.nav.a["href"]) == ("Mill", "../index.html")
    assert "The log holds" not in page.text
    assert not dead_links(page)


def test_overlapping_and_repeated_quotes_leave_the_text_whole():
    def action(quote):
        return ActionDeclared(fight=1, post="1", quote=quote, actor="Ann", id=1, kind=Kind.ATTACK)

    events = [action("run and hit"), action("hit hard"), action("Kick."), action("Kick."), action("absent")]
    cut = pieces("I run and hit hard. Kick. Kick. Zap!", [*events, Unread(fight=1, post="1", quote="Zap")], EN)
    shown = "".join({"action": "[{}]", "unread": "~{}~", "": "{}"}[piece.kind].format(piece.text) for piece in cut)
    assert shown == "I [run and ][hit][ hard]. [Kick.] [Kick.] ~Zap~!"


def test_the_report_of_a_thousand_forum_posts_is_under_3_mb():
    """A hundred fights back to back, so that no post is left out, in Russian, which takes two bytes a letter."""
    turns = (
        "Остап: Рублю кобольда. Меч: 1к20+5 = 19, урон 1к8+3 = 4",
        "Мастер: Кобольд бьёт Остапа кинжалом: 1к20+4 = 18. Попадание, урон 1к4+2 = 3",
    )
    sheets = "Мастер: Кобольд: КД 12, 14 хп\nОстап, воин 1: КД 16, 12/12"
    last = "Мастер: Остап рубит кобольда. Меч: 1к20+5 = 19, урон 1к8+3 = 4. Бой окончен."
    bout = [sheets, "Мастер: Инициатива: Остап 17, Кобольд 12. Раунд 1.", "Остап: Ну, держись!", *turns * 3, last]
    reading = pipeline.read([topic(*bout * 100).encode()])
    # The scenery is added after the parse, which would spend a minute on it.
    random = Random(1)
    posts = [replace(one, text=" ".join([one.text, *random.choices(SCENERY, k=13)])) for one in reading.thread.posts]
    assert sum(len(post.text) for post in posts) > 1000 * 1000
    say = catalogue("ru")
    report = render(audited(dataclasses.replace(reading, thread=replace(reading.thread, posts=tuple(posts))), say), say)
    print(f"{len(report.encode()):,} bytes")
    assert report.count("<article") == 1000
    assert len(report.encode()) < 3_000_000
