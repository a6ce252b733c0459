"""Every form of a file, for every kind of source: the clean file's result, or a refusal that names the cause."""

import pytest

import letopis
from domain.errors import Refusal
from domain.posts import Mode
from ingest.fetch.cookies import load_cookies
from ingest.load import documents, from_bytes
from ingest.read import read_thread
from letopis.cast_file import cast_from, load_cast
from letopis.formats.verdict import verdict
from letopis.messages import catalogue
from tests.ingest.documents import FORMATS
from tests.ingest.forms import FORMS, TITLE
from tests.letopis.conftest import DUEL

SAID = [("Остап", "Бью противника тяжелым цепом по плечу."), ("Рута", "Отступаю к воротам и поднимаю щит.")] * 3
LOG = FORMATS["chat-log"].write(SAID)
NOISE = "[12:00:01] [Server thread/INFO]: Saving chunks\n" * 3000
CAST = """gm = ["Ведущий"]

[[character]]
name = "Остап Железный"
aliases = ["старый кузнец из слободы", "хромой"]
hp = 5
"""
COOKIES = "# Netscape HTTP Cookie File\n# Это мои куки для форума\n.example.org\tTRUE\t/\tFALSE\t0\tsid\tabc\n"
UNMARKED_UTF_16 = ("utf-16-le", "utf-16-be")


def read(data: bytes, encoding: str | None = None):
    thread = read_thread([from_bytes(data, "log")], encoding=encoding)
    posts = [(post.author, post.text, post.mode, post.time, post.rolls) for post in thread.posts]
    return thread.reader, posts, [gap.reason for gap in thread.gaps]


def without_title(result):
    """Above copied text a title is a notice, or a gap that names its line."""
    reader, posts, gaps = result
    posts = [post for post in posts if post[:3] != ("", TITLE, Mode.NOTICE)]
    return reader, posts, gaps[1:] if reader in ("foundry-text", "roll20-text") else gaps


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", FORMATS)
def test_a_source_reads_the_same_in_every_form(kind, form):
    text = FORMATS[kind].write(SAID)
    if form in ("cp1251", "koi8-r"):
        text = text.encode(form, "replace").decode(form)
    result = read(FORMS[form](text), form if form in UNMARKED_UTF_16 else None)
    assert (without_title(result) if form == "title" else result) == read(text.encode())


@pytest.mark.parametrize("kind", FORMATS)
def test_windows_utf_16_with_no_mark_is_read_or_refused_by_that_cause(kind):
    text = FORMATS[kind].write(SAID)
    try:
        outcome = read(text.encode("utf-16-le"))
    except Refusal as refusal:
        outcome = refusal.key
    assert outcome in (read(text.encode()), "encoding-undetected")


@pytest.mark.parametrize("form", [form for form in FORMS if form not in ("title", "cp1251", "koi8-r", "utf-16-be")])
def test_a_cast_reads_the_same_in_every_form(form):
    assert cast_from(FORMS[form](CAST), "cast") == cast_from(CAST.encode(), "cast")


def test_a_title_above_a_cast_is_refused_by_its_line():
    with pytest.raises(Refusal, match="cast-syntax") as refusal:
        cast_from(FORMS["title"](CAST), "cast")
    assert (refusal.value.values["line"], refusal.value.values["text"]) == (1, TITLE)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("name", ["Ян", "Лев", "Тихон", "гоблин", "Гоблин 2", "Анна-Мария"])
def test_a_cast_that_is_not_in_unicode_is_refused_by_that_cause(name, encoding):
    with pytest.raises(Refusal, match="cast-not-unicode"):
        cast_from(f'[[character]]\nname = "{name}"\nhp = 5\n'.encode(encoding), "cast")


@pytest.mark.parametrize("form", [form for form in FORMS if form != "utf-16-be"])
def test_cookies_read_the_same_in_every_form(tmp_path, form):
    (file := tmp_path / "куки.txt").write_bytes(FORMS[form](COOKIES))
    assert [(cookie.domain, cookie.name, cookie.value) for cookie in load_cookies(file)] == [
        (".example.org", "sid", "abc")
    ]


def test_paths_may_be_cyrillic(tmp_path):
    (folder := tmp_path / "Мои логи").mkdir()
    (folder / "бой №1.txt").write_bytes(LOG.encode())
    (folder / "состав.toml").write_bytes(CAST.encode())
    assert [(post.author, post.text) for post in read_thread(documents(folder)).posts] == SAID
    assert load_cast(folder / "состав.toml").character[0].hp == 5


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_a_little_russian_among_a_server_s_english_is_read(encoding):
    assert read((NOISE + LOG).encode(encoding)) == read((NOISE + LOG).encode())


def test_a_western_log_keeps_its_accents():
    said = [("Ann", "I swing at the café door — it’s créé, größer than ever."), ("Bob", "I step back.")] * 3
    assert [post[:2] for post in read(FORMATS["chat-log"].write(said).encode("cp1252"))[1]] == said


def test_a_log_that_is_guessed_wrongly_leads_to_the_remedy_and_the_remedy_helps():
    damaged = DUEL.encode().replace(b" ", b" \xff", 1)
    assert "--encoding" in " ".join(verdict(letopis.audit(damaged), catalogue("en")).details)
    assert letopis.audit(damaged, encoding="utf-8").fights[0].hp_changes


@pytest.mark.parametrize(("declared", "real"), [("windows-1251", "utf-8"), ("utf-8", "cp1251")])
def test_a_page_saved_again_is_read_by_its_bytes(declared, real):
    page = f'<meta charset="{declared}">' + FORMATS["forum-xenforo-2"].write(SAID)
    assert read(page.encode(real, "replace")) == read(page.encode())


def test_a_log_cut_in_the_middle_of_a_letter_loses_only_that_letter():
    assert [post[1] for post in read(LOG.encode()[:-3])[1]][-2:] == [SAID[0][1], SAID[1][1][:-2] + "\ufffd"]


def test_a_cited_paragraph_is_not_a_colour():
    said = [("Остап", "По §12 правил это промах.")] * 3
    assert [post[:2] for post in read(FORMATS["pasted-text"].write(said).encode())[1]] == said
