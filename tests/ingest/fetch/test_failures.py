import gzip
from threading import Event

import pytest

import letopis
from domain.cast import Cast
from ingest.fetch import client, walk
from letopis.sources import capture
from tests.web import EVERY_POST, PAGES, PHPBB, Reply, moved

THIRD = PHPBB.address(3)
LOGIN = '<html><body id="phpbb"><form id="login"><input type="password"></form></body></html>'
CHALLENGE = "<html><head><title>Just a moment...</title></head></html>"
GZIP = {"Content-Encoding": "gzip"}

# What the server does, the gap that it leaves, and words of the refusal when it is the only page.
FAILURES = {
    "404": (Reply(status=404), "page-missing", "no thread at"),
    "451": (Reply(status=451), "page-refused", "HTTP 451"),
    "500": (Reply(status=500), "page-server-error", "HTTP 500"),
    "hang-up": (lambda handler: None, "page-dropped", "was dropped"),
    "short body": (Reply("<html>", headers={"Content-Length": "900"}), "page-dropped", "cut short"),
    "short gzip": (Reply(gzip.compress(PHPBB.page(3).encode())[:-30], headers=GZIP), "page-dropped", "cut short"),
    "false gzip": (Reply("<html>", headers=GZIP), "page-dropped", "damaged"),
    "redirect loop": (moved(THIRD), "page-redirect-loop", "in a loop"),
    "redirect off the web": (moved("ftp://127.0.0.1/"), "page-refused", "HTTP 302"),
    "unknown engine": ("<html><body>Recipes</body></html>", "page-unknown", "not a thread of any"),
    "picture": (b"\x89PNG\r\n", "page-unknown", "not a thread of any"),
    "empty": ("", "page-unknown", "not a thread of any"),
    "login form": (LOGIN, "page-login", "behind a login"),
    "403": (Reply(status=403), "page-login", "save the page"),
    "large": (b"a" * (2 << 20), "page-too-large", "more than 1 MB"),
    "large unpacked": (Reply(gzip.compress(b"a" * (2 << 20)), headers=GZIP), "page-too-large", "more than 1 MB"),
    "large archive": (gzip.compress(b"a" * (2 << 20)), "page-too-large", "more than 1 MB"),
}
REBUFFS = {
    "429": (Reply(status=429), "page-busy", "too many requests"),
    "long wait": (Reply(status=429, headers={"Retry-After": "3600"}), "page-come-later", "60 minutes"),
    "challenge": (Reply(CHALLENGE, 503), "page-anti-bot", "anti-bot check"),
    "challenge as 200": (CHALLENGE, "page-anti-bot", "save the page"),
}


@pytest.fixture(autouse=True)
def forum(site, monkeypatch):
    monkeypatch.setattr(client, "MAX_MEGABYTES", 1)
    site.routes = PHPBB.routes()


def outcome(thread):
    return [post.id for post in thread.posts], [(gap.after, gap.reason) for gap in thread.gaps]


@pytest.mark.parametrize("name", FAILURES | REBUFFS)
def test_an_address_that_gives_no_thread_is_refused_with_the_cause(site, refused, name):
    site.routes[THIRD], _, words = (FAILURES | REBUFFS)[name]
    assert words in refused(THIRD)


@pytest.mark.parametrize("name", FAILURES)
def test_a_page_that_fails_is_one_gap_after_the_post_before_it(site, fetched, name):
    site.routes[THIRD], reason, _ = FAILURES[name]
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST[:4] + EVERY_POST[6:], [("4", reason)])


@pytest.mark.parametrize("name", REBUFFS)
def test_a_site_that_says_no_is_asked_for_nothing_more(site, fetched, name):
    site.routes[THIRD], reason, _ = REBUFFS[name]
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST[:4], [("4", reason)])
    assert site.asked[-1] == THIRD
    assert site.asked.count(THIRD) == (client.ATTEMPTS if name == "429" else 1)


def test_the_page_given_is_kept_when_the_walk_breaks_off_before_it(site, fetched):
    site.routes[PHPBB.first] = CHALLENGE
    posts, gaps = outcome(fetched(THIRD))
    assert (posts, [after for after, _ in gaps]) == (["5", "6"], [None, "6"])


def test_pages_that_fail_in_a_row_are_one_gap_and_three_end_the_walk(site, fetched):
    site.routes = {PHPBB.first: PHPBB.page(1)}
    assert outcome(fetched(PHPBB.first)) == (["1", "2"], [("2", "page-missing")])
    assert len(site.asked) == 1 + walk.FAILURES_IN_A_ROW


def test_a_page_that_breaks_off_unannounced_is_read_as_far_as_it_goes(site, fetched):
    site.routes[THIRD] = PHPBB.page(3).partition('<div class="post" id="p6"')[0]
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST[:5] + EVERY_POST[6:], [("5", "forum-page-cut")])


def test_pages_that_run_in_a_loop_end_in_a_gap(site, fetched):
    site.routes[PHPBB.address(PAGES)] = PHPBB.page(PAGES, PHPBB.pager(PAGES) + f'<a rel="next" href="{THIRD}"></a>')
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST, [("12", "page-loop")])
    assert len(site.asked) == PAGES


def test_a_page_of_another_topic_is_not_taken(site, fetched):
    site.routes |= {THIRD: moved("/viewtopic.php?t=8"), "/viewtopic.php?t=8": PHPBB.page(3)}
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST[:4] + EVERY_POST[6:], [("4", "page-unknown")])


def test_a_thread_over_the_page_limit_ends_in_a_gap(site, fetched, monkeypatch):
    monkeypatch.setattr(walk, "MAX_PAGES", 2)
    assert outcome(fetched(PHPBB.first)) == (EVERY_POST[:4], [("4", "page-limit")])
    assert len(site.asked) == 2


def test_a_saved_page_fills_the_gap(site, saved):
    del site.routes[THIRD]
    thread = capture([site.url + PHPBB.first, saved(PHPBB.page(3), "third.html")], Cast(), None).thread(Cast())
    assert outcome(thread) == (EVERY_POST, [])


def test_nobody_is_accused_across_a_failed_page(site):
    del site.routes[THIRD]
    report = letopis.audit(site.url + PHPBB.first)
    assert report.fights
    assert (report.violations, [gap.after for gap in report.gaps]) == ((), ["4"])


def test_a_silent_server_times_out(site, refused, monkeypatch):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 0.05)
    released = Event()
    site.routes[THIRD] = lambda handler: released.wait(30)
    assert "too long" in refused(THIRD)
    released.set()


def test_a_page_that_takes_minutes_to_arrive_times_out(site, refused):
    def slowly(handler):
        site.clock.sleep(client.PAGE_SECONDS + 1)
        handler.answer(Reply(PHPBB.page(3)))

    site.routes[THIRD] = slowly
    assert "too long" in refused(THIRD)


def test_a_server_that_is_gone_is_named(site, refused):
    site.shutdown()
    site.server_close()
    assert "Cannot connect" in refused(THIRD)


@pytest.mark.parametrize("address", ["http://", "https://[", "http://127.0.0.1:port/", "http://127.0.0.1:99999/"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(letopis.LetopisError, match="address cannot be read"):
        letopis.audit(address)
