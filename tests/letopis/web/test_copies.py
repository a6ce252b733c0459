import pytest

from ingest.fetch import scrape
from ingest.fetch.pace import Pace
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import problem, soup
from tests.letopis.web.test_archive import HOSTILE, texts
from tests.web import PHPBB, Clock, Reply, Server, discourse_posts, dvach_thread, guard_for

POSTS = {number: f"Агата идёт по мосту и считает доски, шаг {number}." for number in range(1, 7)}


def page_of(posts):
    return PHPBB.frame.format("".join(PHPBB.post.format(id=n, name="Агата", text=text) for n, text in posts.items()))


@pytest.fixture
def forum(monkeypatch):
    server = Server(clock := Clock())
    monkeypatch.setattr(scrape, "PACE", Pace(clock.now, clock.sleep))
    server.routes[PHPBB.first] = page_of(POSTS)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def fetched(serve, db, forum):
    """The site, the thread's address there, and a way to fetch it again once the forum gives another reply."""
    site = serve(db=db, guard=guard_for(forum), language="en")
    thread = site.add(forum.named_url + PHPBB.first)

    def again(reply):
        forum.routes[PHPBB.first] = reply
        return site.press(site.page(thread + "/copies").select_one("[name=fetch]"))

    return site, thread, again


def send(site, thread, text, **fields):
    return site.waited(site.post(thread + "/copies", data=fields, files={"files": ("новый.txt", text.encode())}))


def test_fetching_again_shows_what_was_edited_removed_and_added(fetched):
    site, thread, again = fetched
    later = {**POSTS, 2: POSTS[2].replace("доски", "&lt;script&gt;"), 7: "Конец."}
    del later[4]
    page = soup(again(page_of(later)))
    assert texts(page, "article .fate") == ["edited", "vanished", "new"]
    assert (texts(page, "del"), texts(page, "ins")) == (["доски,"], ["<script>,"])
    assert texts(page, "#copies .muted") == ["fetched · 1 new post, 1 edited, 1 vanished", "fetched · 6 posts"]
    posts = site.page(thread + "/posts")
    assert texts(posts, "article .fate") == ["edited", "vanished"]
    assert not posts.select(".gone .correct")


def test_a_post_that_came_back_is_told_of_in_both_copies(fetched):
    site, thread, again = fetched
    again(page_of({number: text for number, text in POSTS.items() if number != 4}))
    assert texts(soup(again(page_of(POSTS))), "article .fate") == ["back again"]
    assert texts(site.page(thread + "/copies", copy=2), "article .fate") == ["vanished"]


def test_a_fetch_that_brings_nothing_or_fails_says_so_and_keeps_no_copy(fetched):
    _, _, again = fetched
    same, failed = soup(again(page_of(POSTS))), again(Reply("Gone", 404))
    assert "Nothing has changed" in same.select_one(".toast").text
    assert "HTTP 404" in problem(failed)
    assert same.h1.text == soup(failed).h1.text == "Copy 1 of 1"


def test_a_fetch_that_misses_a_page_does_not_claim_that_nothing_changed(serve, forum):
    forum.routes = PHPBB.routes()
    site = serve(guard=guard_for(forum), language="en")
    thread = site.add(forum.named_url + PHPBB.address(3))
    del forum.routes[PHPBB.address(4)]
    page = soup(site.waited(site.post(thread + "/copies", data={"fetch": "1"})))
    assert "could not be fetched" in page.select_one(".toast").text
    assert not page.select(".gone")


@pytest.mark.parametrize(
    ("given", "route", "reply"),
    [("/rp/res/70.html", "/rp/res/70.json", dvach_thread()), ("/t/duel/7", "/t/7.json", discourse_posts([1, 2], 2))],
    ids=["board", "discourse"],
)
def test_a_thread_that_came_as_json_is_fetched_again(serve, forum, given, route, reply):
    forum.routes = {route: reply}
    site = serve(guard=guard_for(forum), language="en")
    answer = site.waited(site.post(site.add(forum.named_url + given) + "/copies", data={"fetch": "1"}))
    assert "Nothing has changed" in soup(answer).select_one(".toast").text


def test_a_newer_file_is_added_to_this_very_thread(site):
    thread = site.add(DUEL)
    assert not site.page(thread + "/copies").select("[name=fetch]")
    page = soup(send(site, thread, DUEL + "Тихон: /me сдаётся\n"))
    assert (page.h1.text, texts(page, "article .text")) == ("Copy 2 of 2", ["сдаётся"])
    assert "новый.txt" in page.select_one("#origin").text


def test_another_threads_file_is_added_only_on_insisting(site):
    thread, other = site.add(DUEL), "".join(f"Влас: /me чинит сеть {number}\n" for number in range(5))
    refused = send(site, thread, other)
    assert "does not look like a copy" in problem(refused)
    assert soup(refused).select("[name=anyway]")
    assert soup(refused).h1.text == "Copy 1 of 1"
    assert soup(send(site, thread, other, anyway="1")).h1.text == "Copy 2 of 2"


def test_a_copy_needs_a_source_and_a_thread(site):
    thread = site.add(DUEL)
    assert "No file" in problem(site.post(thread + "/copies"))
    assert "never fetched" in problem(site.post(thread + "/copies", data={"fetch": "1"}))
    assert send(site, "/threads/nothing", DUEL).status_code == 404
    assert site.get(thread + "/copies?copy=2").status_code == 404


def test_a_thread_moves_into_a_campaign_and_out(serve, db):
    site = serve(db=db, language="en")
    button = site.page(site.add(DUEL) + "/copies").select_one("#move")
    refused = site.press(button, campaign="я" * 300)
    assert "longer than" in problem(refused)
    assert soup(refused).select_one("[name=campaign]")["value"] == "я" * 300
    joined = soup(site.press(button, campaign=HOSTILE))
    assert texts(site.page("/archive"), "#campaigns a") == [HOSTILE]
    site.press(joined.select_one("[name=leave]"))
    assert not site.page("/archive").select("#campaigns")
