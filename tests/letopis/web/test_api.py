import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest

from ingest.fetch import scrape
from ingest.fetch.guard import is_public
from ingest.fetch.pace import Pace
from letopis.formats import FORMATS
from letopis.web import workers
from letopis.web.api import routes
from tests.letopis.conftest import DUEL
from tests.web import PHPBB, Clock, Server, guard_for, moved

CAST = '[[character]]\nname = "Тихон"\nhp = 7\n'
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
JSON = {"Content-Type": "application/json"}
WRITES = ["/api/audit", "/api/threads"]


def hp(answer):
    assert answer.status_code == 200, answer.text
    return {one["name"]: one["hp"] for one in answer.json()["fights"][0]["combatants"]}


def failure(answer, status=422, code="refused"):
    body = answer.json()
    assert (answer.status_code, body["error"], list(body)) == (status, code, ["schema", "error", "message"])
    assert " --" not in body["message"]
    return body["message"]


@pytest.fixture
def forum(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    clock = Clock()
    monkeypatch.setattr(scrape, "PACE", Pace(clock.now, clock.sleep))
    with ExitStack() as stack:

        def start(**how):
            server = stack.enter_context(Server(clock, **how))
            stack.callback(server.shutdown)
            server.routes = PHPBB.routes()
            return server

        yield start


@pytest.mark.parametrize("form", FORMATS)
def test_an_audit_is_what_the_command_writes_and_stores_nothing(site, command, duel, tmp_path, form):
    command("audit", duel, "--format", form, "--lang", "ru", "-o", tmp_path / "out")
    answer = site.post("/api/audit", params={"format": form, "lang": "ru"}, files={"files": (duel.name, DUEL)})
    assert answer.content == (tmp_path / "out").read_bytes()
    assert site.get("/api/threads").json()["threads"] == []


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"text": DUEL, "cast": None}},
        {"content": json.dumps({"text": DUEL + "Агата: ой \ud83d"}).encode("utf-8-sig"), "headers": JSON},
        {"content": DUEL.encode(), "headers": FORM},
        {"content": DUEL.replace("—", "-").encode("koi8-r"), "params": {"encoding": "koi8-r"}},
        {"content": gzip.compress(DUEL.encode("utf-16"))},
        {"files": {"text": (None, DUEL)}},
        {"files": {"any": ("бой.txt", DUEL.encode("cp1251"))}},
    ],
)
def test_a_log_may_come_in_any_wrapping(site, sent):
    assert hp(site.post("/api/audit", **sent)) == {"Агата": 3, "Тихон": 1}


def test_the_cast_and_the_last_post_may_be_given(site):
    assert hp(site.post("/api/audit", json={"text": DUEL, "cast": CAST, "at": 4}))["Тихон"] == 6
    files = [("files", ("бой.txt", DUEL)), ("cast", ("состав.toml", CAST))]
    assert hp(site.post("/api/audit", files=files, data={"at": "4"}))["Тихон"] == 6


def test_a_shared_format_leaves_whispers_out_unless_asked(site):
    log = DUEL.replace("Тихон: /try", "Агата: /w Мастер яд на клинке\nТихон: /try")
    asked = {"text": log, "format": "html"}
    assert "яд на клинке" not in site.post("/api/audit", json=asked).text
    assert "яд на клинке" in site.post("/api/audit?with_secrets=true", json=asked).text


def test_an_import_tells_what_changed_and_where_its_page_is(serve, db, command):
    site = serve(db=db, language="en")
    start = "".join(DUEL.splitlines(keepends=True)[:5])
    first = site.post("/api/threads", json={"text": start, "title": "<b>Дуэль", "campaign": "Мост"})
    more, same = (site.post("/api/threads", json={"text": DUEL}) for _ in range(2))
    news = [
        (one.status_code, *map(one.json().get, ("new", "changed")), one.json()["posts"]["added"])
        for one in (first, more, same)
    ]
    assert news == [(201, True, True, 5), (200, False, True, 2), (200, False, False, 0)]
    thread = first.json()["id"]
    assert "Мост" in site.page(same.json()["page"]).select_one(".thread-head").text
    assert site.get("/api/threads").text == command("threads", "--format", "json").out
    report = site.get(f"/api/threads/{thread}/report")
    assert report.text == command("audit", thread, "--format", "json", "--lang", "en").out


def test_naming_a_rulebook_keeps_the_stored_cast(site):
    site.post("/api/threads", json={"text": DUEL, "cast": CAST})
    again = site.post("/api/threads", json={"text": DUEL, "rules": "try"}).json()
    assert again["changed"]
    assert hp(site.get(f"/api/threads/{again['id']}/report"))["Тихон"] == 5


@pytest.mark.parametrize("path", WRITES)
def test_a_bad_request_is_told_its_cause(site, path):
    for sent, cause in [
        ({}, "exactly one log"),
        ({"json": {"text": DUEL, "url": "http://forum.example/"}}, "exactly one log"),
        ({"json": {"txt": DUEL}}, 'no field "txt"'),
        ({"json": {"text": 5}}, "$.text"),
        ({"json": [DUEL]}, "JSON object"),
        ({"content": b'{"text": ', "headers": JSON}, "JSON"),
        ({"content": b"[" * 100_000, "headers": JSON}, "JSON"),
        ({"content": json.dumps({"text": DUEL}), "headers": FORM}, "fields, not a log"),
        ({"data": {"text": DUEL}}, "fields, not a log"),
        ({"content": b"log.txt", "headers": FORM}, "put @"),
        ({"json": {"text": DUEL, "rules": "chess"}}, "dnd5e"),
        ({"json": {"text": DUEL, "cast": "hp = = 3"}}, "line 1"),
        ({"content": DUEL.encode(), "params": {"encoding": "runes"}}, "runes"),
    ]:
        assert cause in failure(site.post(path, **sent))
    assert site.get("/api/threads").json()["threads"] == []


def test_every_error_has_one_shape(serve):
    site = serve(upload_megabytes=1, language="en")
    failure(site.get("/api/threads/nothing/report"), 404, "not-found")
    failure(site.get("/api/nothing"), 404, "not-found")
    failure(site.get("/api/audit"), 405, "method-not-allowed")
    assert "bbcode" in failure(site.post("/api/audit?format=pdf", content=DUEL))
    assert '"99"' in failure(site.post("/api/audit?at=99", content=DUEL))
    for sent in ({"content": DUEL * 3000}, {"json": {"text": DUEL * 3000}}, {"files": {"a": ("a", DUEL * 3000)}}):
        failure(site.post("/api/audit", **sent), 413, "too-large")


def test_a_full_server_says_so(site, monkeypatch):
    monkeypatch.setattr(routes, "_places", routes.threading.Semaphore(0))
    failure(site.post("/api/audit", content=DUEL), 503, "unavailable")


@pytest.mark.parametrize("path", WRITES)
def test_no_field_is_a_path_or_a_threads_id(site, duel, saved, path):
    thread = site.post("/api/threads", content=DUEL).json()["id"]
    for name in (str(duel), duel.as_uri(), thread, "-"):
        assert "One line" in failure(site.post(path, json={"text": name}))
        assert "One line" in failure(site.post(path, content=name))
        assert "http://" in failure(site.post(path, json={"url": name}))
    assert "line 1" in failure(site.post(path, json={"text": DUEL, "cast": str(saved(CAST, "cast.toml"))}))
    for field in ("db", "cookies", "thread", "output"):
        assert "no field" in failure(site.post(path, json={"text": DUEL, field: thread}))
    talk = "Агата: привет\nТихон: здравствуй\n"
    for sent in ({"files": {"files": (str(duel), talk)}}, {"json": {"text": talk, "title": thread}}):
        answer = site.post(path, **sent).json()
        assert answer["id"] != thread if "id" in answer else answer["fights"] == []


def test_requests_made_at_once_each_get_their_own_result(serve, db):
    site = serve(db=db)
    names = ["Агата", "Марфа", "Дарья", "Ульяна", "Варвара", "Пелагея"]

    def ask(number):
        cast = CAST.replace("7", str(10 + number))
        sent = {"text": DUEL.replace("Агата", names[number]), "cast": cast}
        thread = site.post("/api/threads", json=sent).json()["id"]
        return hp(site.post("/api/audit", json=sent)), hp(site.get(f"/api/threads/{thread}/report"))

    with ThreadPoolExecutor(len(names)) as pool:
        results = list(pool.map(ask, range(len(names))))
    assert results == [({name: 3, "Тихон": 8 + number},) * 2 for number, name in enumerate(names)]


def test_a_long_log_is_read_in_another_process_with_the_same_answers(site, monkeypatch):
    def answers():
        return [site.post("/api/audit?lang=ru", json={"text": DUEL, "at": at}).text for at in (4, 99)]

    short = answers()
    monkeypatch.setattr(workers, "LONG", 10)
    monkeypatch.setattr(routes.pipeline, "read_capture", None)  # in this process only
    assert answers() == short


def test_a_thread_is_fetched_by_its_address(serve, forum):
    server = forum()
    answer = serve(guard=guard_for(server)).post("/api/threads", json={"url": server.named_url + PHPBB.first})
    assert answer.json()["posts"]["added"] == 12


@pytest.mark.parametrize("path", WRITES)
def test_a_private_address_is_refused(serve, forum, path):
    server = forum()
    site = serve(guard=replace(guard_for(server), allows=is_public), language="en")
    for address in (server.url, server.named_url):
        assert "local network" in failure(site.post(path, json={"url": address + PHPBB.first}))
    assert server.asked == []


@pytest.mark.parametrize("path", WRITES)
def test_a_redirect_to_a_private_address_is_refused(serve, forum, path):
    public = forum()
    private = forum(host="127.0.0.2", port=public.server_port)

    def resolve(name, port):
        return ["127.0.0.2" if "/turned" in public.asked else "127.0.0.1"]

    site = serve(guard=replace(guard_for(public), resolve=resolve), language="en")
    public.routes |= {"/moved": moved(private.url + PHPBB.first), "/turned": moved(PHPBB.first)}
    for page, cause in [("/moved", "another site"), ("/turned", "local network")]:
        assert cause in failure(site.post(path, json={"url": public.named_url + page}))
    assert (public.asked[-1], private.asked) == ("/turned", [])
