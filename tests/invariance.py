"""What the invariance tests of the rulebooks share: the labelled cases, and the outcome that must not change."""

from functools import cache
from pathlib import Path

from ingest.load import from_bytes
from ingest.read import read_thread
from letopis.cast_file import load_cast
from parser.reading import read
from projections.replay import replay

CHATTER = (
    "сейчас вернусь, чайник кипит",
    "у меня интернет опять лагает",
    "ахах, вот это удар",
    "кот прошёлся по клавиатуре",
    "мне через 20 минут уходить",
    "кто-нибудь смотрел вчера матч?",
    "brb, door",
    "lol nice one",
)
NEW_STEMS = ("Зурб", "Кведр", "Мфал", "Тхорз", "Юрзг", "Шпэв", "Гвыл", "Эхтр")


def cases_of(rulebook):
    return sorted(path.parent for path in (Path(__file__).parents[1] / "fixtures" / rulebook).glob("*/expected.json"))


def log_of(case):
    return next(case.glob("log.*")).read_text(encoding="utf-8")


def thread_of(log):
    return read_thread([from_bytes(log.encode(), "log")])


def outcome(case, thread):
    """Each fight's end state and accusations, with the fighters known by their places."""
    cast = load_cast(case / "cast.toml" if (case / "cast.toml").exists() else None, "auto")
    outcomes = []
    for fight in replay(read(thread, cast), cast).fights:
        places = {one.name: place for place, one in enumerate(fight.combatants)}
        accused = [(one.rule, places.get(one.actor)) for one in fight.findings if one.level == "violation"]
        outcomes.append(([(one.hp, one.life) for one in fight.combatants], accused))
    return outcomes


@cache
def as_written(case):
    return outcome(case, thread_of(log_of(case)))
