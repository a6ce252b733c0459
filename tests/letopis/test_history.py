"""Importing a thread again: what the record keeps, and what the audit makes of it."""

import json
import os

import pytest

from ingest.fetch import scrape
from ingest.fetch.pace import Pace
from letopis.rulebook.discord import export
from tests.letopis.conftest import DUEL
from tests.openclose import ON_A_MAP
from tests.web import PAGES, PHPBB, Clock, Reply, Server

OURS = ("edited-after-roll", "deleted-roll")
TRY = """\
Агата: /roll d20
Кубик [bot]: Агата бросает 1d20: 16
Тихон: /roll d20
Кубик [bot]: Тихон бросает 1d20: 9
"""
BLOW = "Агата: /try рубит Тихона саблей по шее\nКубик [bot]: Агата: Неудача\n"
ANSWER = "Тихон: /try бьёт Агату топором в бок\nКубик [bot]: Тихон: Успех\n"
DND = (
    "Мастер: Кобольд 1, Кобольд 2: КД 12, по 14 хп\nОстап, воин 1: КД 16, 12/12\nГанна, жрица 1: КД 14, 9/9",
    "Мастер: Инициатива: Остап 17, Кобольд 1 — 12, Ганна 8, Кобольд 2 — 3. Раунд 1.",
)
MISS, HIT = (f"Остап: Рублю первого кобольда. Меч: 1к20+5 = {total}" for total in (8, 19))
BITE = "Мастер: Кобольд 1 бьёт Остапа кинжалом: 1к20+4 = 7. Промах."


def topic(*lines):
    """A phpBB page. None stands for a deleted post."""
    said = ((number, *line.split(": ", 1)) for number, line in enumerate(lines, 1) if line)
    posts = (PHPBB.post.format(id=number, name=name, text=text.replace("\n", "<br>")) for number, name, text in said)
    head = '<head><link rel="canonical" href="https://forum.example/viewtopic.php?t=7"></head>'
    return f'<html>{head}<body id="phpbb">{"".join(posts)}</body></html>'


def board(*lines):
    said = ((number, *line.split(": ", 1)) for number, line in enumerate(lines) if line)
    posts = [
        {"num": 70 + n, "parent": 70 if n else 0, "name": name, "comment": text.replace("\n", "<br>")}
        for n, name, text in said
    ]
    return json.dumps({"board": {"id": "rp"}, "threads": [{"posts": posts}]})


class Store:
    def __init__(self, command, saved):
        self.command, self.saved = command, saved

    def take(self, *copies, options=()):
        """Returns what was said of the last copy."""
        for copy in copies:
            done = self.command("import", copy if copy.startswith("http") else self.saved(copy), *options)
            assert done.status == 0, done.err
            self.id = done.out.split()[0]
        return " ".join(done.out.split()).rpartition(": ")[2]

    def json(self, name, source=None):
        return json.loads(self.command(name, source or self.id, "--format", "json").out)

    def findings(self):
        report = self.json("audit")
        return [*(one for fight in report["fights"] for one in fight["findings"]), *report["findings"]]

    def verdicts(self):
        return [(one["rule"], one["level"], one["post"]) for one in self.findings() if one["rule"] in OURS]

    def gaps(self):
        return [gap["after"] for gap in self.json("posts")["gaps"]]

    def count(self):
        return len(self.json("threads", "--lang=en")["threads"])

    def audits_as(self, text):
        return self.json("audit") == self.json("audit", self.saved(text))


@pytest.fixture
def store(db, command, saved):
    return Store(command, saved)


@pytest.fixture
def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    clock = Clock()
    monkeypatch.setattr(scrape, "PACE", Pace(clock.now, clock.sleep))
    server = Server(clock)
    yield server
    server.shutdown()
    server.server_close()


def edited(text):
    return export(TRY + BLOW.replace("Агата: /try рубит Тихона саблей по шее", f"Агата [edited]: {text}") + ANSWER)


def test_an_action_changed_after_its_roll_is_one_violation_with_both_versions(store):
    assert store.take(export(TRY + BLOW), edited("/try перевязывает себе рану")) == "2 new posts, 1 edited"
    assert store.verdicts() == [("edited-after-roll", "violation", "5")]
    (finding,) = (one for one in store.findings() if one["rule"] in OURS)
    before, after = finding["evidence"]
    assert (before["version"], after["version"]) == ("before", "after")
    assert "рубит" in before["quote"] and "перевязывает" in after["quote"] and before["captured"] < after["captured"]
    shown = " ".join(store.command("audit", store.id).out.split())
    assert "[-рубит Тихона саблей по шее-] {+перевязывает себе рану+}" in shown


@pytest.mark.parametrize("typo", ["рубет Тихона саблей", "рубит Тихна саблей", "рубит Тихона, саблей"])
def test_a_mended_typo_is_no_finding_and_answers_the_edit_mark(store, typo):
    first = export(TRY + BLOW.replace("рубит Тихона саблей", typo))
    store.take(first, edited("/try рубит Тихона саблей по шее"))
    assert store.verdicts() == []


def test_the_same_action_in_other_words_is_a_question(store):
    store.take(export(TRY + BLOW), edited("/try рубит Тихона саблей по ноге"))
    assert store.verdicts() == [("edited-after-roll", "question", "5")]


def test_an_edit_made_before_the_roll_is_no_finding(store):
    later = json.loads(edited("/try перевязывает себе рану"))
    later["messages"][4]["timestampEdited"] = later["messages"][4]["timestamp"]
    store.take(export(TRY + BLOW.splitlines()[0]), json.dumps(later))
    assert store.verdicts() == []


def test_the_time_of_an_edit_may_show_that_it_followed_the_roll(store):
    store.take(export(TRY + BLOW.splitlines()[0]), edited("/try перевязывает себе рану"))
    assert store.verdicts() == [("edited-after-roll", "violation", "5")]


def test_an_edit_of_unknown_time_is_a_question(store):
    rest = ("Рысь: Закрываю: два выстрела в Филина.", "Рысь: Открываю: два выстрела в Филина.")
    old, new = "Филин: Открываю: два выстрела в Рысь.", "Филин: Открываю: иду на E2, ухожу в защиту."
    store.take(topic(*ON_A_MAP, old), topic(*ON_A_MAP, new, *rest))
    assert store.verdicts() == [("edited-after-roll", "question", "4")]


def test_a_try_deleted_with_its_answer_and_made_again_is_one_violation(store):
    log = TRY + BLOW.replace("Агата: /", "Агата [deleted]: /") + BLOW.replace("Неудача", "Успех")
    store.take(export(log, earlier=True), export(log))
    assert store.verdicts() == [("deleted-roll", "violation", "5")]


def test_an_older_copy_gives_an_earlier_version(store):
    newer = edited("/try перевязывает себе рану")
    assert store.take(newer, export(TRY + BLOW)) == "1 found in an earlier version"
    assert "перевязывает" in store.json("posts")["posts"][4]["text"]
    assert store.verdicts() == [("edited-after-roll", "violation", "5")]


def test_a_new_nickname_is_no_edit(store):
    log = TRY + BLOW + ANSWER
    store.take(export(log), export(log.replace("Агата", "Глафира")))
    assert store.json("posts")["history"] == []


def test_a_truncated_export_proves_nothing(store):
    whole = json.dumps(json.loads(export(TRY + BLOW + ANSWER)), indent=2)
    assert store.take(whole, whole[: len(whole) * 2 // 3]) == "nothing new"


@pytest.mark.parametrize("source", [topic, board])
def test_a_changed_roll_is_a_violation(store, source):
    store.take(source(*DND, MISS), source(*DND, HIT, BITE))
    assert [found[:2] for found in store.verdicts()] == [("edited-after-roll", "violation")]


@pytest.mark.parametrize("source", [topic, board])
def test_a_deleted_roll_that_is_made_again_is_a_violation(store, source):
    assert store.take(source(*DND, MISS), source(*DND, None, HIT)) == "1 new post, 1 vanished"
    (finding,) = store.findings()
    assert (finding["rule"], finding["level"], finding["actor"]) == ("deleted-roll", "violation", "Остап")
    assert [quote.get("version") for quote in finding["evidence"]] == ["vanished", None]


def test_a_deleted_roll_is_a_question_and_a_gap(store):
    store.take(topic(*DND, MISS, BITE, HIT), topic(*DND, MISS, None, HIT))
    assert store.verdicts() == [("deleted-roll", "question", "4")]
    assert all(one["level"] != "violation" for one in store.findings())


def test_a_second_roll_that_the_gm_asked_for_is_no_violation(store):
    store.take(topic(*DND, MISS), topic(*DND, None, "Мастер: Остап, перебрось атаку.", HIT))
    assert "violation" not in [level for _, level, _ in store.verdicts()]


def test_an_older_copy_shows_a_post_that_has_since_vanished(store):
    store.take(topic(*DND, MISS, None, HIT, BITE), topic(*DND, MISS, "Ганна: ((жду))", HIT))
    assert [(one["id"], one["missing_from"]) for one in store.json("posts")["history"]] == [("4", 1)]


def test_an_open_close_action_changed_after_the_round_is_a_violation(store):
    rest = ("Рысь: Закрываю: два выстрела в Филина.", "Рысь: Открываю: два выстрела в Филина.")
    old, new = "Филин: Открываю: два выстрела в Рысь.", "Филин: Открываю: иду на E2, ухожу в защиту."
    store.take(board(*ON_A_MAP, old, *rest), board(*ON_A_MAP, new, *rest))
    assert store.verdicts() == [("edited-after-roll", "violation", "73")]


def test_only_a_whole_fetch_shows_that_the_last_post_is_gone_and_it_may_return(store, site):
    address = site.url + PHPBB.first
    for lines, news in (((*DND, MISS), "stored, 3 posts"), (DND, "1 vanished"), ((*DND, MISS), "1 back again")):
        site.routes = {PHPBB.first: topic(*lines)}
        assert store.take(address) == news
        assert bool(store.verdicts()) == (news == "1 vanished")
    assert store.take(topic(*DND)) == "nothing new"
    assert [copy["addresses"] for copy in store.json("posts")["copies"]] == [[address]] * 3


def test_a_failed_page_erases_nothing(store, site):
    site.routes = PHPBB.routes()
    store.take(site.url + PHPBB.first)
    site.routes[PHPBB.address(3)] = Reply("Gone", 404)
    assert store.take(site.url + PHPBB.first) == "nothing new"


def test_pages_add_up_with_the_gaps_that_are_left(store):
    for page, gaps in ((3, [None, "6"]), (1, ["2", "6"]), (6, ["2", "6"]), (2, ["6"]), (5, ["6"]), (4, [])):
        store.take(PHPBB.page(page))
        assert store.gaps() == gaps
    assert [post["id"] for post in store.json("posts")["posts"]] == [str(n + 1) for n in range(2 * PAGES)]


def test_a_post_cut_off_by_the_end_of_a_page_is_no_edit(store):
    whole = topic(*DND, HIT)
    cut = whole[: whole.index("= 19") + 3]
    store.take(cut, whole, cut + " ")
    assert store.json("posts")["history"] == []
    assert store.audits_as(whole)


def test_a_log_that_grows_by_any_bytes_audits_as_the_file(store):
    store.take(*(DUEL[:end] for end in range(DUEL.index("Мастер"), len(DUEL), 13)), DUEL)
    assert (store.count(), store.json("posts")["history"]) == (1, [])
    assert store.audits_as(DUEL)


@pytest.mark.parametrize("later", ["Дуэль у мельницы\n\n" + DUEL, DUEL.replace("— 16", "— 17")])
def test_a_log_with_a_new_title_or_a_changed_line_is_the_same_thread(store, later):
    store.take("".join(DUEL.splitlines(keepends=True)[:3]), later)
    assert store.count() == 1
    assert store.json("posts")["posts"] == store.json("posts", store.saved(later))["posts"]


def test_a_changed_or_deleted_line_of_a_log_is_a_question_at_most(store):
    later = DUEL.replace("плечу. Успех", "плечу. Неудача").replace(DUEL.splitlines(keepends=True)[4], "")
    assert store.take(DUEL, later) == "1 edited, 1 vanished"
    assert [found[:2] for found in store.verdicts()] == [
        ("edited-after-roll", "question"),
        ("deleted-roll", "question"),
    ]


BANNER = "".join(f"Сервер: Правило номер {number}: уважайте других игроков.\n" for number in range(12))
OTHER_DAY = "Фома: /me чистит коня\nГлафира: /me несёт воду\nФома: /try ловит курицу. Успех\n"


def test_another_days_log_is_another_thread(store):
    store.take(BANNER + DUEL, BANNER + OTHER_DAY)
    assert store.count() == 2


def test_a_log_given_for_a_thread_goes_on_after_its_end_and_may_grow_there(store):
    grown = BANNER + OTHER_DAY + "Глафира: /me смеётся\n"
    assert store.take(BANNER + DUEL, BANNER + OTHER_DAY, grown, options=("--thread", "saga")) == "1 new post"
    assert store.json("posts")["posts"] == store.json("posts", store.saved(BANNER + DUEL + grown))["posts"]


def test_a_mirror_is_the_same_thread_and_another_forums_topic_is_not(store):
    store.take(topic(*DND, MISS), topic(*DND, MISS, BITE).replace("forum.example", "mirror.example"))
    assert store.count() == 1
    store.take(topic("Фома: Чищу коня.", "Глафира: Несу воду.", "Фома: Ловлю курицу.").replace("forum.", "other."))
    assert store.count() == 2


def test_reading_the_copies_again_invents_nothing(store):
    store.take(topic(*DND, MISS), topic(*DND, None, HIT), topic(*DND, None, HIT + " Ура!", BITE))
    before = store.json("posts"), store.json("audit")
    assert store.command("reread").status == 0
    assert (store.json("posts"), store.json("audit")) == before
    shown = " ".join(store.command("posts", store.id).out.split())
    assert "{+Ура!+}" in shown and "missing from copy 2" in shown
