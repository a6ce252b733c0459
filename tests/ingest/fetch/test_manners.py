import gzip
import json

import pytest

import letopis
from tests.web import PAGES, PHPBB, Reply, dvach_thread, moved

LINE = "127.0.0.1\tFALSE\t/\tFALSE\t0\tuser\t42"


def test_requests_are_a_second_apart_and_say_who_asks(site, fetched):
    site.routes = PHPBB.routes() | {"/old": moved(PHPBB.first)}
    fetched("/old")
    assert site.times == list(range(PAGES + 1))
    assert all(headers["User-Agent"].startswith("Letopis/") for headers in site.headers)


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"Retry-After": "40"}, 40),
        ({"Date": "Mon, 01 Jan 2024 10:00:00 GMT", "Retry-After": "Mon, 01 Jan 2024 10:00:25 GMT"}, 25),
        ({"Retry-After": "soon"}, 2),
    ],
)
def test_a_retry_waits_as_long_as_the_site_asks(site, fetched, headers, wait):
    site.routes["/t"] = [Reply(status=429, headers=headers), dvach_thread()]
    assert (len(fetched("/t").posts), site.times) == (3, [0, wait])


def test_a_dropped_connection_is_tried_again(site, fetched):
    site.routes["/t"] = [
        lambda handler: None,
        Reply(gzip.compress(dvach_thread().encode()), headers={"Content-Encoding": "gzip"}),
    ]
    assert len(fetched("/t").posts) == 3


def test_a_redirect_to_another_site_is_named_and_not_followed(site, serve, refused):
    other = serve()
    site.routes["/t"] = moved(other.url + "/t")
    assert (f"another site, {other.url}/t" in refused("/t"), other.asked) == (True, [])


def test_a_page_link_to_another_site_is_not_followed(site, serve, fetched):
    other = serve()
    site.routes[PHPBB.first] = PHPBB.page(1, f'<a rel="next" href="{other.url}/2">Next</a>')
    assert ([gap.reason for gap in fetched(PHPBB.first).gaps], other.asked) == (["page-elsewhere"], [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"# Netscape HTTP Cookie File\n\n{LINE}\n.example.invalid\tTRUE\t/\tFALSE\t0\tbank\tsecret\n", "utf-8"),
        (f"#HttpOnly_{LINE}\r\n", "utf-8-sig"),
        (LINE.replace("\t", "  "), "utf-16"),
        (f"{LINE}\n127.0.0.1\tFALSE\t/\tTRUE\t0\tonly-https\t1\n", "utf-8"),
        (json.dumps([{"domain": "127.0.0.1", "name": "user", "value": "42", "httpOnly": True}]), "utf-8"),
    ],
)
def test_only_the_sites_own_cookies_are_sent_however_the_file_was_saved(site, fetched, saved, text, encoding):
    site.routes["/t"] = dvach_thread()
    fetched("/t", saved(text, "cookies.txt", encoding))
    assert site.headers[0]["Cookie"] == "user=42"


def test_a_bad_cookie_file_is_refused_without_quoting_it(site, refused, saved, tmp_path):
    message = refused("/t", saved("hunter2", "cookies.txt"))
    assert ("No cookies" in message, "hunter2" in message) == (True, False)
    assert "Cannot open the cookie file" in refused("/t", tmp_path / "absent.txt")
    assert site.asked == []


def test_passwords_and_session_ids_are_never_printed(site):
    with pytest.raises(letopis.LetopisError) as error:
        letopis.audit(site.url.replace("//", "//mira:hunter2@") + "/viewtopic.php?t=7&sid=" + "a1" * 16)
    assert f"{site.url}/viewtopic.php?t=7 " in str(error.value)


def test_the_proxy_of_the_environment_is_used(site, serve, fetched, monkeypatch):
    proxy = serve()
    proxy.routes[site.url + "/t"] = dvach_thread()
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    assert (len(fetched("/t").posts), site.asked) == (3, [])


def test_a_proxy_of_an_unknown_kind_is_refused(site, refused, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", site.url.replace("http", "socks4"))
    assert "proxy" in refused("/t")
