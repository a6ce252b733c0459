import re
from pathlib import Path
from string import Formatter

import pytest

from letopis.messages import catalogue, system_language

ROOT = Path(__file__).parents[2]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_both_languages_have_the_same_messages_with_the_same_values():
    english, russian = ({key: fields(text) for key, text in catalogue(lang).templates.items()} for lang in ("en", "ru"))
    assert english == russian


@pytest.mark.parametrize(("language", "forms"), [("en", 2), ("ru", 3)])
def test_every_plural_has_all_the_forms_of_its_language(language, forms):
    for key, template in catalogue(language).templates.items():
        specs = [spec for _, _, spec, _ in Formatter().parse(template) if spec and "|" in spec]
        assert all(len(spec.split("|")) == forms for spec in specs), key


@pytest.mark.parametrize(
    ("count", "words"), [(1, "1 бой"), (2, "2 боя"), (5, "5 боёв"), (11, "11 боёв"), (21, "21 бой"), (112, "112 боёв")]
)
def test_russian_nouns_agree_with_their_number(count, words):
    assert catalogue("ru")("verdict.fights", count=count) == f"В логе {words}."


def test_every_refusal_in_the_source_has_a_message():
    files = [file for package in ("letopis", "ingest", "parser", "domain") for file in (ROOT / package).rglob("*.py")]
    keys = {key for file in files for key in re.findall(r'Refusal\(\s*"([^"]+)"', file.read_text(encoding="utf-8"))}
    assert keys
    assert {f"errors.{key}" for key in keys} - set(catalogue("en").templates) == set()


@pytest.mark.parametrize(("locale", "language"), [("ru_RU.UTF-8", "ru"), ("de_DE.UTF-8", "en")])
def test_the_language_follows_the_locale(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
