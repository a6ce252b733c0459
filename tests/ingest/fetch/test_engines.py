import json

import pytest
from httpx import URL

import letopis
from ingest.fetch import boards
from ingest.fetch.addresses import site as site_of
from letopis.cli import main
from tests.web import EVERY_POST, FORUMS, PAGES, PHPBB, Reply, discourse_posts, dvach_thread, moved


def ids(thread):
    return [post.id for post in thread.posts]


def holes(thread):
    return [(gap.after, gap.reason) for gap in thread.gaps]


def test_a_url_gives_the_same_report_as_the_saved_pages(site, saved):
    site.routes = PHPBB.routes()
    files = [saved(PHPBB.page(page), f"page{page}.html") for page in range(1, PAGES + 1)]
    report = letopis.audit(site.url + PHPBB.address(4))
    assert report == letopis.audit(files)
    assert report.fights
    assert not report.gaps


@pytest.mark.parametrize("entry", [1, 4, PAGES])
@pytest.mark.parametrize("engine", FORUMS)
def test_every_page_is_fetched_once_from_any_of_them(site, fetched, engine, entry):
    site.routes = FORUMS[engine].routes()
    thread = fetched(FORUMS[engine].address(entry))
    assert (ids(thread), holes(thread)) == (EVERY_POST, [])
    assert sorted(site.asked) == sorted(site.routes)


@pytest.mark.parametrize("engine", FORUMS)
def test_a_failed_page_is_one_gap_and_the_later_pages_are_read(site, fetched, engine):
    site.routes = FORUMS[engine].routes()
    del site.routes[FORUMS[engine].address(2)]
    thread = fetched(FORUMS[engine].first)
    assert (ids(thread), holes(thread)) == (EVERY_POST[:2] + EVERY_POST[4:], [("2", "page-missing")])


def test_a_link_to_one_post_leads_to_the_whole_thread(site, fetched):
    site.routes = PHPBB.routes() | {"/viewtopic.php?p=8": PHPBB.page(4)}
    assert ids(fetched("/viewtopic.php?p=8#p8")) == EVERY_POST


def test_a_mirror_gives_its_own_pages_though_they_name_the_original(site, serve, fetched):
    original = serve()
    head = f'<head><base href="{original.url}/"></head><body'
    site.routes = {path: page.replace("<body", head) for path, page in PHPBB.routes().items()}
    assert (ids(fetched(PHPBB.address(3))), original.asked) == (EVERY_POST, [])


def test_pages_at_any_address_are_followed_by_their_previous_and_next_links(site, fetched):
    for page, name in enumerate("abc", 1):
        links = {"prev": " ab"[page - 1], "next": "bc "[page - 1]}
        pager = "".join(f'<a rel="{rel}" href="{to}"></a>' for rel, to in links.items() if to != " ")
        site.routes[f"/{name}"] = PHPBB.page(page, pager)
    assert ids(fetched("/c")) == EVERY_POST[:6]


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        ("/brg/res/70.html#71", "/brg/res/70.json"),
        ("/brg/arch/2020-01-02/res/70.html", "/brg/arch/2020-01-02/res/70.json"),
        ("/any/file", "/any/file"),
    ],
)
def test_a_2ch_thread_is_taken_as_json(site, fetched, given, asked):
    site.routes = {asked: dvach_thread()}
    assert (ids(fetched(given)), site.asked) == (["70", "71", "72"], [asked])


def test_a_sunken_2ch_thread_is_found_in_the_archive(site, fetched):
    kept = "/brg/arch/2020-01-02/res/70.json"
    site.routes = {"/brg/arch/res/70.json": moved(kept), kept: dvach_thread()}
    assert ids(fetched("/brg/res/70.html")) == ["70", "71", "72"]


def test_a_thread_that_is_nowhere_is_refused_under_the_address_given(refused, site):
    site.routes = {"/brg/res/70.json": "no such file"}
    assert f"no thread at {site.url}/brg/res/70.html (HTTP 404)" in refused("/brg/res/70.html")


@pytest.mark.parametrize(
    ("given", "asked"), [("/qst/thread/70/a-duel", "/qst/thread/70.json"), ("/rp/res/70+50.html", "/rp/res/70.json")]
)
def test_4chan_and_vichan_threads_are_taken_as_json(site, fetched, given, asked):
    posts = [{"no": 70, "resto": 0, "time": 1, "com": "En garde"}, {"no": 71, "resto": 70, "time": 2, "com": "Parry"}]
    site.routes = {asked: json.dumps({"posts": posts})}
    assert (ids(fetched(given)), site.asked) == (["70", "71"], [asked])


def test_4chan_keeps_its_json_on_another_host_of_the_same_site():
    page = URL("https://boards.4chan.org/qst/thread/70/a-duel")
    assert boards.json_addresses(page) == [URL("https://a.4cdn.org/qst/thread/70.json")]
    assert site_of(page) == site_of(boards.json_addresses(page)[0])


def test_an_arhivach_thread_is_its_one_page(site, fetched):
    site.routes["/thread/9/"] = (
        '<html><body><div class="post" postid="70"><div class="post_head"><span class="poster_name">Аноним</span>'
        '<span class="post_id"><a href="#70">№70</a></span></div><div class="post_comment_body">К бою</div></div>'
        "</body></html>"
    )
    assert ([post.text for post in fetched("/thread/9/").posts], site.asked) == (["К бою"], ["/thread/9/"])


def batch(first, last):
    return "/t/7/posts.json?" + "&".join(f"post_ids[]={100 + n}" for n in range(first, last + 1))


@pytest.fixture
def topic(site):
    """62 entries, of which the last two are notices."""
    site.routes = {
        "/t/duel/7.json": discourse_posts(range(1, 21), 62),
        batch(21, 40): discourse_posts(range(21, 41)),
        batch(41, 60): discourse_posts(range(41, 61)),
        batch(61, 62): discourse_posts([61, 62], post_type=3),
    }


@pytest.mark.parametrize("given", ["/t/duel/7", "/t/duel/7/33?u=mira", "/p/133"])
def test_a_discourse_topic_is_asked_for_in_batches(site, topic, fetched, given):
    site.routes["/p/133"] = moved("/t/duel/7/33")
    site.routes["/t/duel/7/33"] = '<html><head><meta name="generator" content="Discourse 3"></head></html>'
    thread = fetched(given)
    assert (ids(thread), holes(thread)) == ([str(n) for n in range(1, 61)], [])


def test_a_failed_discourse_batch_is_one_gap(site, topic, fetched):
    site.routes[batch(21, 40)] = Reply(status=500)
    thread = fetched("/t/duel/7")
    assert (len(thread.posts), holes(thread)) == (40, [("20", "page-server-error")])


@pytest.mark.parametrize("command", ["audit", "posts", "events", "cast"])
def test_every_command_takes_a_url_and_cookies(site, saved, capsys, command):
    site.routes = PHPBB.routes()
    cookies = saved("127.0.0.1\tFALSE\t/\tFALSE\t0\tuser\t42\n", "cookies.txt")
    assert main([command, f"'{site.url}{PHPBB.first}'", "--cookies", str(cookies)]) == 0
    out, err = capsys.readouterr()
    assert (bool(out), err) == (True, "")
    assert [headers["Cookie"] for headers in site.headers] == ["user=42"] * PAGES


def test_a_terminal_is_shown_the_progress(site, fetched, capsys, monkeypatch):
    site.routes = PHPBB.routes()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    fetched(PHPBB.first)
    out, err = capsys.readouterr()
    assert (out, f"/{PAGES}" in err) == ("", True)
