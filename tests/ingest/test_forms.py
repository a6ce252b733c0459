"""Every form of a file, for every kind of source: the clean file's result, or a refusal that names the cause."""

import pytest

from domain.errors import Refusal
from domain.posts import Mode
from ingest.fetch.cookies import load_cookies
from ingest.load import documents, from_bytes
from ingest.read import read_thread
from letopis.cast_file import cast_from, load_cast
from tests.ingest.documents import FORMATS
from tests.ingest.forms import FORMS, TITLE

SAID = [("Остап", "Бью противника тяжелым цепом по плечу."), ("Рута", "Отступаю к воротам и поднимаю щит.")] * 3
LOG = FORMATS["chat-log"].write(SAID)
NOISE = "[12:00:01] [Server thread/INFO]: Saving chunks\n" * 300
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
    try:
        result = read(FORMS[form](text))
    except Refusal as refusal:
        if form not in UNMARKED_UTF_16 or refusal.key != "encoding-garbled":
            raise
        result = read(FORMS[form](text), form)
    assert (without_title(result) if form == "title" else result) == read(text.encode())


@pytest.mark.parametrize("form", [form for form in FORMS if form != "title"])
def test_a_cast_reads_the_same_in_every_form(form):
    assert cast_from(FORMS[form](CAST), "cast") == cast_from(CAST.encode(), "cast")


def test_a_title_above_a_cast_is_refused_by_its_line():
    with pytest.raises(Refusal, match="cast-syntax") as refusal:
        cast_from(FORMS["title"](CAST), "cast")
    assert (refusal.value.values["line"], refusal.value.values["text"]) == (1, TITLE)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("name", ["Ян", "Лев", "Тихон", "гоблин", "Гоблин 2", "Анна-Мария"])
def test_a_short_cast_never_gets_a_garbled_name(name, encoding):
    try:
        outcome = cast_from(f'[[character]]\nname = "{name}"\nhp = 5\n'.encode(encoding), "cast").character[0].name
    except Refusal as refusal:
        outcome = refusal.key
    assert outcome in (name, "cast-not-unicode")


@pytest.mark.parametrize("form", FORMS)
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


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        pytest.param((NOISE + LOG).encode("cp1251"), "cp1251", id="mostly-ascii-cp1251"),
        pytest.param((NOISE + LOG).encode("koi8-r"), "koi8-r", id="mostly-ascii-koi8"),
        pytest.param(LOG.encode().replace(b" ", b" \xff", 1), "utf-8", id="broken-byte"),
        pytest.param(LOG.encode() + LOG.encode("cp1251"), "utf-8", id="two-encodings"),
        pytest.param(b'<meta charset="koi8-r">\n' + LOG.encode("cp1251"), "cp1251", id="false-charset"),
        pytest.param(b'<meta charset="windows-1251">\xff\n' + LOG.encode(), "utf-8", id="false-charset-broken-byte"),
    ],
)
def test_a_wrong_guess_of_the_encoding_is_refused_and_naming_it_helps(data, encoding):
    with pytest.raises(Refusal, match="encoding-garbled"):
        read(data)
    assert any(SAID[0][1] in post[1] for post in read(data, encoding)[1])


@pytest.mark.parametrize(("declared", "real"), [("windows-1251", "utf-8"), ("utf-8", "cp1251")])
def test_a_page_saved_again_is_read_by_its_bytes(declared, real):
    page = f'<meta charset="{declared}">' + FORMATS["forum-xenforo-2"].write(SAID)
    assert read(page.encode(real, "replace")) == read(page.encode())


def test_a_log_cut_in_the_middle_of_a_letter_loses_only_that_letter():
    assert [post[1] for post in read(LOG.encode()[:-3])[1]][-2:] == [SAID[0][1], SAID[1][1][:-2] + "\ufffd"]


def test_a_cited_paragraph_is_not_a_colour():
    said = [("Остап", "По §12 правил это промах.")] * 3
    assert [post[:2] for post in read(FORMATS["pasted-text"].write(said).encode())[1]] == said


def test_accents_in_a_western_log_are_not_nonsense():
    said = [("Ann", "I swing at the café door — it’s créé, größer than ever."), ("Bob", "I step back.")] * 3
    assert [post[:2] for post in read(FORMATS["chat-log"].write(said).encode("cp1252"))[1]] == said
