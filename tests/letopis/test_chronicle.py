"""The static site: what it holds, what it leaves out, and how it treats its folder."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from lxml import html

from domain.events import Unread
from letopis.chronicle import posts
from letopis.rulebook.discord import export
from letopis.traces import public_address
from tests import tabletops
from tests.letopis.conftest import DUEL
from tests.letopis.test_campaigns import BRAWL, DEATH, HUNT, stamped
from tests.letopis.test_history import ANSWER, BLOW, TRY, edited, site  # noqa: F401
from tests.web import PHPBB


class Site:
    def __init__(self, folder):
        self.pages = {file.name: html.fromstring(file.read_bytes()) for file in folder.iterdir()}
        self.source = "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
        self.check_links()

    def check_links(self):
        """Every link and anchor resolves, and every page can be reached from the index."""
        ids = {name: page.xpath("//@id") for name, page in self.pages.items()}
        assert all(len(found) == len(set(found)) for found in ids.values())
        reached = ["index.html"]
        for name in reached:
            assert not self.pages[name].xpath("//@src")
            for link in map(urlsplit, self.pages[name].xpath("//@href")):
                if link.scheme not in ("http", "https"):
                    target = link.path or name
                    assert (link.scheme, link.netloc) == ("", "") and target in self.pages, (name, link)
                    assert not link.fragment or link.fragment in ids[target], (name, link)
                    reached += [] if target in reached else [target]
        assert sorted(reached) == sorted(self.pages)

    def of_kind(self, kind):
        return [page for name, page in sorted(self.pages.items()) if name.startswith(kind)]

    def titled(self, title, kind="character"):
        return [page for page in self.of_kind(kind) if page.findtext(".//h1") == title]

    def follow(self, link):
        name, _, anchor = link.partition("#")
        return self.pages[name].get_element_by_id(anchor)


def words(element):
    return " ".join(" ".join(element.xpath(".//text()[not(parent::style or parent::script)]")).split())


def snapshot(folder):
    return {str(file.relative_to(folder)): file.is_file() and file.read_bytes() for file in folder.rglob("*")}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "сайт"


@pytest.fixture
def keep(command, saved):
    def run(thread, log, campaign="Север"):
        named = ("--campaign", campaign) if campaign else ()
        done = command("import", saved(log, f"{thread}.txt"), "--thread", thread, *named)
        assert done.status == 0, done.err

    return run


@pytest.fixture
def publish(command, folder):
    def run(*options):
        done = command("chronicle", "-o", folder, *options)
        assert done.status == 0, done.err
        return Site(folder)

    return run


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_campaign_has_a_timeline_characters_reports_and_posts(db, keep, publish, language):
    keep("undated", DUEL)
    keep("brawl", stamped(BRAWL, 5))
    keep("death", stamped(DEATH, 0))
    keep("hunt", HUNT, "Юг")
    made = publish("--campaign", "север", "--lang", language)
    timeline = made.pages["index.html"].xpath("//ol[@class='fights']//p[@class='headline']/a/text()")
    assert [title.split(",")[0] for title in timeline] == ["death", "brawl", "undated"]
    assert [len(made.of_kind(kind)) for kind in ("fight", "thread", "character")] == [3, 3, 4]
    assert "Юг" not in made.source and "Гоблин" not in made.source
    (peter,) = made.titled("Пётр_Сыч")
    assert peter.xpath("//dd/text()") == ["2", "1", "3", "1", "1"]
    (injury,) = peter.find_class("wound")
    assert "Пётр теряет левую руку." in words(made.follow(injury.xpath(".//@href")[0]))


def test_namesakes_stay_apart_across_campaigns_and_loose_threads(db, keep, publish):
    for number, campaign in enumerate(("North", "north", "Nоrth", "../CON", None, None)):
        keep(f"t{number}", stamped(HUNT, 100 * number), campaign)
    made = publish()
    assert [page.xpath("//dd/text()")[0] for page in made.titled("Агата")] == ["1"] * 6
    assert len(made.pages["index.html"].xpath("//section")) == 5
    assert not made.titled("Гоблин") and "Гоблин" in words(made.pages["index.html"])
    assert all(re.fullmatch(r"index\.html|[a-z]+-[0-9a-f-]+\.html", name) for name in made.pages)


def test_each_fight_of_a_thread_has_its_own_report(keep, publish):
    keep("long", DEATH + BRAWL)
    first, second = map(words, publish().of_kind("fight"))
    assert "рубит Петра" in first and "рубит Петра" not in second
    assert "бьёт Лукьяна" in second and "бьёт Лукьяна" not in first


def test_a_long_thread_is_paged_and_links_find_their_page(db, keep, publish, monkeypatch):
    monkeypatch.setattr(posts, "POSTS_ON_A_PAGE", 2)
    keep("long", "".join(f"Агата: Считаю ворон: {number}.\n" for number in range(14)) + DEATH)
    made = publish()
    assert len(made.of_kind("thread")) == 11
    assert sum(len(page.xpath("//article")) for page in made.of_kind("thread")) == 21
    assert "левую руку" in words(made.follow(made.titled("Пётр_Сыч")[0].find_class("wound")[0].xpath(".//@href")[0]))


def test_earlier_versions_and_vanished_posts_are_archived(db, keep, publish):
    keep("edit", export(TRY + BLOW))
    keep("edit", edited("/try перевязывает себе рану"))
    keep("lines", DUEL.replace("Тихон: /try", "Тихон: Пощади!\nТихон: /try"))
    keep("lines", DUEL + "Агата: Сдавайся.\n")
    articles = [one for page in publish().of_kind("thread") for one in page.xpath("//article")]
    (changed,) = (words(one) for one in articles if one.xpath("blockquote"))
    assert re.search(r"перевязывает себе рану.*Earlier version: copy 1.*UTC.*рубит Тихона", changed)
    (gone,) = (words(one) for one in articles if "gone" in one.classes)
    assert "Пощади!" in gone and "copy 2" in gone


def test_a_capture_shows_its_time_and_web_address_without_the_session(db, site, command, publish):  # noqa: F811
    site.routes = {**PHPBB.routes(), f"{PHPBB.first}&sid=5ec2e7": PHPBB.page(1)}
    assert command("import", f"{site.url}{PHPBB.first}&sid=5ec2e7").status == 0
    made = publish()
    copies = made.of_kind("thread")[0].get_element_by_id("copies")
    assert copies.xpath(".//@href") == [site.url + address for address in PHPBB.routes()]
    assert re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC", words(copies)) and "5ec2e7" not in made.source


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("https://me:pw@f.example/t?s=ab&t=7&PHPSESSID=cd#p3", "https://f.example/t?t=7#p3"),
        ("https://f.example/t/7.json?api_key=ab", "https://f.example/t/7.json"),
        ("https://f.example/t?id=6&start=20", "https://f.example/t?id=6&start=20"),
    ],
)
def test_an_address_loses_only_what_would_log_someone_in(address, public):
    assert public_address(address) == public


def test_no_local_path_or_store_address_is_published(db, keep, publish, tmp_path):
    whole = tabletops.store(*(tabletops.roll(n, "Mira", "Initiative", "1d20", 9, 9) for n in (1, 2)))
    keep("damaged", whole + '{"_id": "m3", "timest')
    for options in ((), ("--with-secrets",)):
        made = publish(*options)
        assert "of damaged.txt is cut short" in made.source
        assert tmp_path.name not in made.source and Path(db).name not in made.source


def test_secrets_and_ip_addresses_stay_out_unless_asked_for(db, keep, publish):
    def chat(whisper):
        lines = tabletops.said(1, "Mira", "My server is 203.0.113.9"), tabletops.said(2, "GM", whisper, whisper=["u"])
        return tabletops.store(*lines, tabletops.said(3, "Mira", "We go on."))

    keep("table", chat("The abbot lies."))
    keep("table", chat("The miller lies."))
    keep("death", DEATH.replace("левую руку.", "левую руку у 198.51.100.7 на глазах."), "У 192.0.2.44")
    secrets = ("abbot", "miller", "203.0.113.9", "198.51.100.7", "192.0.2.44")
    told, untold = publish("--with-secrets").source, publish().source
    assert [secret for secret in secrets if secret not in told or secret in untold] == []
    assert "We go on." in untold and "левую руку" in untold


def test_a_whispered_injury_or_death_is_quoted_on_no_page(db, keep, publish, monkeypatch):
    monkeypatch.setattr("ingest.chat.sequence.is_private", lambda line: "левую руку" in line or "падает" in line)
    keep("death", stamped(DEATH, 0))
    keep("brawl", stamped(BRAWL, 5))
    told, untold = publish("--with-secrets"), publish()
    assert sum("и падает без" in words(page) for page in told.of_kind("fight")) == 1  # only in its own thread
    for secret in ("левую руку", "и падает без"):
        assert secret in told.source and secret not in untold.source
    assert "Lost limb" not in untold.source and "1 serious injury" not in untold.source


def test_a_vanished_whisper_stays_secret(keep, publish):
    keep("lines", DUEL.replace("Тихон: /try", "Тихон: /w Агата клад под мостом\nТихон: /try"))
    keep("lines", DUEL + "Агата: Сдавайся.\n")
    assert "под мостом" in publish("--with-secrets").source
    assert "под мостом" not in publish().source


def test_players_text_stays_text(keep, publish):
    markup = "<script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}[url=javascript:alert(1)]x[/url]"
    log = json.loads(export(TRY + BLOW + ANSWER + f"Тихон: {markup}\n").replace("Агата", "<i>../CON</i>"))
    log["channel"]["name"] = markup
    keep("marked", json.dumps(log), markup)
    made = publish()
    assert markup in words(made.pages["index.html"]) and markup in words(made.of_kind("thread")[0])
    assert "<script>alert" not in made.source and "<img" not in made.source and "<i>../" not in made.source


def test_a_thread_whose_actions_cannot_be_read_is_still_archived(db, keep, publish, command, monkeypatch):
    monkeypatch.setattr("parser.history.read_record", lambda *_: [Unread(fight=None, post="1", quote="глокает")])
    keep("odd", "Агата: /try глокает куздру. Успех\nТихон: /try будланул бокра. Неудача\n")
    assert "no action could be read" in command("audit", "odd").refusal
    (page,) = publish().of_kind("thread")
    assert "глокает куздру" in words(page) and "could not be read" in words(page)


def test_writing_again_gives_the_same_files_and_removes_stale_ones(db, keep, publish, folder):
    keep("death", DEATH)
    publish("--campaign", "Север")
    first = snapshot(folder)
    keep("hunt", HUNT, "Юг")
    assert set(publish().pages) > set(first)
    publish("--campaign", "Север")
    assert snapshot(folder) == first


@pytest.mark.parametrize("name", ["notes.txt", "index.html", "fight-0123456789abcdef-1.html", ".git/HEAD"])
def test_a_folder_with_someone_elses_file_is_refused_untouched(keep, publish, command, folder, name):
    keep("death", DEATH)
    publish()
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes((folder / "index.html").read_bytes().replace(b"Chronicle", b"Our tale"))
    before = snapshot(folder)
    assert f'"{Path(name).parts[0]}"' in command("chronicle", "-o", folder).refusal
    assert snapshot(folder) == before


def test_a_file_managers_litter_stays_and_a_killed_runs_goes(keep, publish, command, folder, monkeypatch):
    keep("death", DEATH)
    publish()
    (folder / "Thumbs.db").write_bytes(b"x")
    before = snapshot(folder)
    (folder / ".letopis-unfinished-0").mkdir()
    shutil.copy(folder / "index.html", folder / ".letopis-unfinished-0")
    monkeypatch.chdir(folder)
    assert command("chronicle", "-o", ".").status == 0
    assert snapshot(folder) == before


def test_an_interrupted_run_leaves_the_old_site_whole(keep, publish, command, folder, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    keep("death", DEATH)
    publish()
    before = snapshot(folder)
    monkeypatch.setattr("letopis.chronicle.site.render_fight", interrupt)
    assert command("chronicle", "-o", folder, "--lang", "ru").status == 130
    assert snapshot(folder) == before


def test_a_locked_page_leaves_the_old_site_whole(keep, publish, command, folder, monkeypatch):
    def replace(file, target, unlocked=Path.replace):
        if file == folder / "index.html":
            raise PermissionError(13, "In use")
        return unlocked(file, target)

    keep("death", DEATH)
    publish()
    before = snapshot(folder)
    keep("hunt", HUNT)
    monkeypatch.setattr(Path, "replace", replace)
    assert "In use" in command("chronicle", "-o", folder, "--lang", "ru").refusal
    assert snapshot(folder) == before


def test_a_missing_store_or_campaign_or_a_file_for_a_folder_is_refused(keep, command, folder, duel):
    assert command("chronicle", "-o", folder).refusal
    keep("death", DEATH)
    assert "no campaign" in command("chronicle", "-o", folder, "--campaign", "Юг").refusal
    assert "needs a folder" in command("chronicle", "-o", duel).refusal
    assert not folder.exists() and duel.read_text(encoding="utf-8") == DUEL
