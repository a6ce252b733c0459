import io
import zipfile

from letopis.chronicle import posts
from letopis.web import list_pages, workers
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import problem, soup

HOSTILE = "<script>\"'/%2F#?&"
REMATCH = DUEL.replace("саблей", "кинжалом").replace("топором", "молотом").replace("16", "18").replace("— 9", "— 4")


def texts(page, selector):
    return [" ".join(one.text.split()) for one in page.select(selector)]


def follow(site, page, words):
    return site.page(next(one["href"] for one in page.select("main a") if words in one.text))


def totals(page):
    return dict(zip(texts(page, ".totals dt"), texts(page, ".totals dd"), strict=True))


def test_an_empty_archive_says_how_it_fills(site):
    assert "empty so far" in site.page("/archive").main.text
    assert "empty so far" in site.page("/search", words="сабля").main.text


def test_a_campaign_adds_up_a_character_over_its_threads(serve, db):
    site = serve(db=db, language="en")
    site.add(DUEL, title="Первый", campaign=HOSTILE)
    site.add(REMATCH, title="Второй", campaign=HOSTILE)
    shelf = site.page("/archive")
    assert texts(shelf, "#campaigns .muted") == ["2 threads, 14 posts, 2 fights"]
    campaign = follow(site, shelf, HOSTILE)
    assert (campaign.h1.text, campaign.select("main script")) == (HOSTILE, [])
    assert texts(campaign, "#threads a") == ["Первый", "Второй"]
    character = follow(site, campaign, "Тихон")
    assert totals(character) == {"Fights": "2", "Damage dealt": "0", "Damage taken": "4"}
    assert follow(site, character, "Второй, fight").select_one(".thread-title").text == "Второй"
    assert follow(site, character, "find their posts").select("article")


def test_a_thread_in_no_campaign_has_its_own_characters(site):
    site.add(DUEL + "Мастер: /do Тихону отрубили руку.\n")
    site.add(REMATCH, campaign="Мост")
    character = follow(site, follow(site, site.page("/archive"), "characters"), "Тихон")
    assert totals(character)["Fights"] == "1"
    assert "отрубили" in site.page(character.select_one(".wound a")["href"]).select_one(".current").text


def test_what_the_archive_lacks_is_not_found(site):
    site.add(DUEL, campaign="Мост")
    for query in ({"campaign": HOSTILE}, {"thread": HOSTILE}, {"campaign": "мост", "character": HOSTILE}):
        answer = site.get("/archive", params=query)
        assert answer.status_code == 404
        assert HOSTILE in problem(answer)


def test_long_lists_have_pages(site, monkeypatch):
    monkeypatch.setattr(list_pages, "ON_A_PAGE", 1)
    site.add(DUEL, title="Первый", campaign="Мост")
    site.add(REMATCH, title="Второй", campaign="Мост")
    assert [texts(site.page("/archive", page=n), "#threads li > a") for n in (1, 9)] == [["Второй"], ["Первый"]]
    for query in ({}, {"character": "Тихон"}):
        first = site.page("/archive", campaign="Мост", **query)
        second = site.page(first.select_one(".pager a")["href"])
        assert len(texts(first, ".headline")) == 1
        assert texts(first, ".headline") != texts(second, ".headline")


def test_the_chronicle_holds_one_campaign_and_no_whisper(site, monkeypatch):
    site.add(DUEL + "Агата: /w Тихон пароль ласточка\n", campaign="Мост")
    site.add(REMATCH)
    monkeypatch.setattr(workers, "MANY_POSTS", 0)
    folder = zipfile.ZipFile(io.BytesIO(site.get("/archive/chronicle", params={"campaign": "Мост"}).content))
    whole = b"".join(map(folder.read, folder.namelist())).decode()
    assert "index.html" in folder.namelist()
    assert [word in whole for word in ("саблей", "кинжалом", "ласточка")] == [True, False, False]


def test_the_backup_is_what_the_command_exports(serve, db, command, tmp_path):
    site = serve(db=db)
    site.add(DUEL)
    command("export", "-o", tmp_path / "all.jsonl")
    assert site.get("/archive/export").content == (tmp_path / "all.jsonl").read_bytes()


def test_a_hit_marks_the_word_and_leads_to_its_post(serve, db, monkeypatch):
    monkeypatch.setattr(posts, "POSTS_ON_A_PAGE", 2)
    site = serve(db=db, language="en")
    site.add(DUEL)
    found = site.page("/search", words="топор")
    assert texts(found, "mark") == ["топором"]
    answer = site.get(found.select_one("article a")["href"])
    assert answer.url.params["page"] == "3"
    assert "топором" in soup(answer).find(id=answer.url.fragment).text


def test_a_search_is_narrowed_by_campaign_character_or_thread(site):
    site.add(DUEL, campaign="Мост")
    thread = site.add(REMATCH).rpartition("/")[2]
    queries = [{}, {"campaign": "Мост"}, {"thread": thread}, {"character": "Мастер"}]
    assert [len(site.page("/search", words="бедро", **one).select("article")) for one in queries] == [2, 1, 1, 0]


def test_the_pages_of_a_search_hold_every_hit_once(site):
    for thread in ("один", "другой"):
        site.add("".join(f"Агата: /me ищет {thread} ключ {number}\n" for number in range(40)))
    pages = [texts(site.page("/search", words="ключи", page=number), "article .text") for number in (1, 2, 99)]
    assert (len(pages[0]), len({*pages[0], *pages[1]}), pages[2]) == (50, 80, pages[1])


def test_a_failed_search_keeps_what_was_typed(site):
    answer = site.get("/search", params={"words": HOSTILE, "campaign": "нет"})
    assert "no campaign" in problem(answer)
    assert soup(answer).select_one("[name=words]")["value"] == HOSTILE


def test_each_post_of_the_thread_leads_to_its_own_page(site):
    page = site.page(site.add(DUEL + f"Агата: {HOSTILE}\n") + "/posts")
    assert (len(page.select("article")), len(page.select("h1"))) == (8, 1)
    assert site.page(page.select("a.correct")[-1]["href"]).select_one(".current .text").text == HOSTILE
    assert follow(site, page, "Fight 1 begins").select(".outcome")
