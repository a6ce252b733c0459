import gzip
import json
import random
from pathlib import Path

import pytest

from domain.errors import Refusal
from domain.posts import Post
from ingest.bot_rolls import with_typed_try
from ingest.load import documents, from_bytes
from ingest.read import read_thread
from letopis.messages import LANGUAGES, catalogue

LOG = "Остап: /try Бью противника тяжёлым цепом по плечу Успех\nРута: /me Отступаю к воротам и поднимаю щит\n"
SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "koi8-r", "cp866"])
def test_the_encoding_is_detected(encoding: str) -> None:
    posts = read_thread([from_bytes(LOG.encode(encoding), "log")]).posts
    assert [post.author for post in posts] == ["Остап", "Рута"]


def test_a_folder_is_one_thread_in_natural_order(tmp_path: Path) -> None:
    (tmp_path / "day-10.log").write_bytes(b"Ruta: ten")
    (tmp_path / "day-2.log.gz").write_bytes(gzip.compress(b"Ruta: two"))
    assert [(post.id, post.text) for post in read_thread(documents(tmp_path)).posts] == [("1", "two"), ("2", "ten")]


@pytest.mark.parametrize(
    ("contents", "encoding", "key"),
    [
        ([None], None, "file-missing"),
        ([b" \r\n"], None, "file-empty"),
        ([b"\x89PNG\r\n"], None, "file-binary"),
        ([random.Random(1).randbytes(4000)], None, "file-binary"),
        ([gzip.compress(LOG.encode())[:-9]], None, "archive-damaged"),
        ([b"Ruta: hi"], "runes", "encoding-unknown"),
        ([b"Ruta: hi"], "hex", "encoding-unknown"),
        ([b'{"other": 1}'], None, "format-unknown"),
        ([b"<!DOCTYPE html><p>hi"], None, "engine-unknown"),
        ([b"Ruta: hi", b'{"guild": {}, "messages": []}'], None, "formats-mixed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_in_words(
    tmp_path: Path, contents: list[bytes | None], encoding: str | None, key: str
) -> None:
    paths = [tmp_path / f"{number}.log" for number in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        if data is not None:
            path.write_bytes(data)
    with pytest.raises(Refusal, match=key) as refusal:
        read_thread([document for path in paths for document in documents(path)], encoding=encoding)
    for language in LANGUAGES:
        assert (encoding or paths[0].name) in catalogue(language)(f"errors.{key}", **refusal.value.values)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real samples are not part of the repository")
@pytest.mark.parametrize(
    ("folder", "pattern"), [("minecraft", "*.log"), ("samp", "*.txt"), ("discord", "export*.json")]
)
def test_real_logs_keep_their_words(folder: str, pattern: str) -> None:
    all_facts = json.loads((SAMPLES / folder / "facts.json").read_text(encoding="utf-8"))
    for path in (SAMPLES / folder).glob(pattern):
        facts, posts = all_facts[path.name], read_thread(documents(path)).posts
        assert len(posts) == facts.get("posts", len(posts))
        assert all(any(phrase in post.text for post in posts) for phrase in facts["contains"])


def test_a_try_typed_into_a_post_has_its_outcome_and_nothing_vouches_for_it():
    post = with_typed_try(Post(id="1", author="Остап", text="Выхожу вперёд.\n/try рублю сверху — Успех"))
    assert [(roll.success, roll.verified) for roll in post.rolls] == [(True, None)]


def test_letters_saved_as_a_base_and_a_mark_read_as_whole_letters():
    thread = read_thread([from_bytes("Андреи\u0306: /me вздыхает, бои\u0306 окончен".encode(), "log.txt")])
    assert [(post.author, post.text) for post in thread.posts] == [("Андрей", "вздыхает, бой окончен")]
