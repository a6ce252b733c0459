"""Who gets an answer. Every request goes to the test's own server: a foreign site is only a header."""

import re

import pytest

from domain.errors import Refusal
from letopis.web import serving, workers
from letopis.web.app import PAGES
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import problem, soup

TOKEN = "a-token-of-some-length"


def every_route():
    found = {(method, route.path) for module in PAGES for route in module.router.routes for method in route.methods}
    found |= {("GET", "/docs"), ("GET", "/openapi.json"), ("GET", "/api/threads"), ("POST", "/api/audit")}
    return sorted((method, re.sub(r"\{.*?}", "1", path)) for method, path in found | {("GET", "/no-such-page")})


@pytest.mark.parametrize("host", ["localhost", "LocalHost:9000", "127.0.0.1:1", "[::1]:8113"])
def test_loopback_s_own_names_are_answered(site, host):
    assert site.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["other.example", "localhost.other.example", "127.0.0.1.other.example", "other.example@localhost", "192.0.2.7"],
)
def test_a_foreign_host_is_refused_on_every_route(site, host):
    for method, path in every_route():
        assert site.request(method, path, headers={"Host": host}).status_code == 403, path


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Referer": "https://other.example/http://127.0.0.1/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_write_from_another_site_is_refused(site, headers):
    for path in [path for method, path in every_route() if method != "GET"]:
        assert site.post(path, data={"text": DUEL, "rules": "try"}, headers=headers).status_code == 403, path
    assert not site.page("/").select(".rows")


def test_a_write_from_its_own_page_is_taken_and_a_link_from_another_site_is_followed(site):
    own = {"Origin": str(site.base_url).rstrip("/"), "Sec-Fetch-Site": "same-origin"}
    assert site.post("/examples", data={"rules": "try"}, headers=own).status_code == 200
    assert site.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_every_answer_has_a_policy_that_allows_nothing_from_elsewhere(site, monkeypatch):
    report = site.add(DUEL)
    monkeypatch.setattr(workers, "store", lambda *_: 1 / 0)
    fault = site.post("/examples", data={"rules": "try"})
    assert (fault.status_code, "ZeroDivisionError" in problem(fault)) == (500, True)
    asked = ("/", report, f"{report}/report", "/no-such-page", "/api/no-such-page")
    for answer in (fault, site.get("/", headers={"Host": "other.example"}), *map(site.get, asked)):
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "frame-ancestors 'none'" in policy
        assert not re.search(r"unsafe|https?:|\* ", policy)
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_a_token_guards_every_route(serve):
    site = serve(token=TOKEN)
    for wrong in ({}, {"Authorization": f"Bearer {TOKEN[:-1]}"}, {"Cookie": f"letopis-pass={TOKEN}"}):
        for method, path in every_route():
            assert site.request(method, path, headers=wrong).status_code == 401, path
    assert site.get("/", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_a_browser_gives_the_token_once_and_returns_to_the_page_that_it_asked_for(serve):
    site = serve(token=TOKEN, language="en")
    enter = soup(site.get("/?campaign=x")).select_one("main button")
    assert "not the token" in problem(site.press(enter, token="угадал"))
    site.headers["Referer"] = f"{site.base_url.join('/?campaign=x')}"
    answer = site.press(enter, token=f" {TOKEN} ")
    assert (answer.status_code, answer.url.raw_path) == (200, b"/?campaign=x")
    cookie = answer.history[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie and TOKEN not in cookie


def test_the_way_back_after_entering_never_leads_to_another_site(serve):
    site = serve(token=TOKEN)
    referer = f"{str(site.base_url).rstrip('/')}//other.example/"
    answer = site.post("/login", data={"token": TOKEN}, headers={"Referer": referer}, follow_redirects=False)
    assert answer.headers["Location"] == "/other.example/"


def test_with_a_token_the_server_answers_to_its_addresses_and_given_names_and_still_to_no_other(serve):
    site = serve(token=TOKEN, names=frozenset({"letopis.example"}))
    site.headers["Authorization"] = f"Bearer {TOKEN}"
    hosts = ("192.0.2.7:8113", "Letopis.example", "other.example")
    assert [site.get("/", headers={"Host": host}).status_code for host in hosts] == [200, 200, 403]


@pytest.mark.parametrize(("host", "names"), [("0.0.0.0", []), ("", []), ("::", []), ("127.0.0.1", ["letopis.example"])])
def test_any_way_in_from_another_computer_needs_a_token(host, names):
    with pytest.raises(Refusal, match="serve-needs-token"):
        serving.settings_for(host, names, None, None)
    assert serving.settings_for(host, names, TOKEN, None).token == TOKEN


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--token", "short"], "at least 16"),
        (["--token", "достаточно-длинный-ключ"], "Latin letters"),
        (["--port", "70000"], "0 to 65535"),
        (["--port", "0", "--db", "sqlite:///:memory:"], "a store that lasts"),
    ],
)
def test_the_command_refuses_what_it_cannot_serve(command, words, cause):
    assert cause in command("serve", *words).refusal


def test_a_port_in_use_is_named_and_the_usual_one_gives_way(command, monkeypatch):
    with serving.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in command("serve", "--port", port).refusal
        monkeypatch.setattr(serving, "USUAL_PORT", port)
        with serving.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
