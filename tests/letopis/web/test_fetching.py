"""An address typed into the first page. The resolver is a stub, and the only server is the test's own."""

import dataclasses
import threading

import pytest

from ingest.fetch.guard import Guard
from letopis.web import jobs
from tests.ingest.fetch.conftest import serve as serve_forum  # noqa: F401
from tests.letopis.web.served import problem, soup
from tests.web import PHPBB, Reply, guard_for, moved


@pytest.fixture
def forum(serve_forum):  # noqa: F811
    server = serve_forum()
    server.routes = PHPBB.routes()
    return server


def test_a_thread_s_address_is_fetched_whole(serve, forum):
    site = serve(guard=guard_for(forum), language="en")
    assert site.submit(f" «{forum.named_url}{PHPBB.address(3)}»\r\n").status_code == 200
    assert "12 posts" in site.page("/").select_one(".rows").text


def test_the_page_of_progress_counts_the_pages(serve, forum, monkeypatch):
    site, reached, release = serve(guard=guard_for(forum), language="en"), threading.Event(), threading.Event()
    monkeypatch.setattr(jobs, "BRIEF", 0)
    forum.routes[PHPBB.address(4)] = lambda to: (reached.set(), release.wait(), to.answer(Reply(PHPBB.page(4))))
    waiting = site.post("/threads", data={"text": forum.named_url + PHPBB.first})
    try:
        assert reached.wait(60)
        assert "page 3 of 6" in site.get(waiting.url).text
    finally:
        release.set()
    assert site.waited(waiting).url.path.startswith("/threads/")


def test_a_failed_fetch_shows_its_cause_and_keeps_the_address(serve, forum):
    address = f"{forum.named_url}/viewtopic.php?t=8"
    answer = serve(guard=guard_for(forum), language="en").submit(address)
    assert "HTTP 404" in problem(answer) and "--" not in problem(answer)
    assert soup(answer).select_one("#text").text.strip() == address


@pytest.mark.parametrize("url", ["url", "named_url"])
def test_an_address_on_this_computer_is_not_fetched(serve, forum, url):
    site = serve(guard=Guard(resolve=lambda host, port: ["127.0.0.1"]), language="en")
    assert "not a public internet address" in problem(site.submit(getattr(forum, url) + PHPBB.first))
    assert forum.asked == []


def test_nor_is_one_that_a_redirect_leads_to(serve, forum, serve_forum):  # noqa: F811
    inner = serve_forum(host="127.0.0.2", port=forum.server_port)
    inner.routes = PHPBB.routes()
    forum.routes[PHPBB.first] = moved(f"http://www.forum.example:{forum.server_port}{PHPBB.first}")
    names = {"forum.example": ["127.0.0.1"], "www.forum.example": ["127.0.0.2"]}
    guard = dataclasses.replace(guard_for(forum), resolve=lambda host, port: names[host])
    answer = serve(guard=guard, language="en").submit(forum.named_url + PHPBB.first)
    assert "not a public internet address" in problem(answer)
    assert forum.asked and not inner.asked


def test_only_http_is_fetched(serve, forum):
    answer = serve(guard=guard_for(forum), language="en").submit(forum.named_url.replace("http", "ftp"))
    assert "begins with https://" in problem(answer)
