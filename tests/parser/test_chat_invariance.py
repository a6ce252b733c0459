"""A labelled fight comes out the same however its log is spelt, padded or saved."""

import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import pytest
import regex
from msgspec.structs import replace

from domain.posts import Mode, Post
from ingest.load import from_bytes
from ingest.read import read_thread
from letopis.cast_file import load_cast
from parser.names import relatives
from parser.reading import read
from projections.replay import replay

CASES = sorted(path.parent for path in (Path(__file__).parents[2] / "fixtures" / "try").glob("*/expected.json"))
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

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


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


@every_case
def test_a_log_without_yo_reads_the_same(case):
    assert outcome(case, thread_of(log_of(case).replace("ё", "е").replace("Ё", "Е"))) == as_written(case)


@every_case
@pytest.mark.parametrize("dash", "-–—")
def test_the_kind_of_dash_does_not_matter(case, dash):
    log = regex.sub(r"(?<= )[-–—](?= )|(?<=[ (])[-−–](?=\d)", dash, log_of(case))
    assert outcome(case, thread_of(log)) == as_written(case)


@every_case
@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_the_case_of_the_players_text_does_not_matter(case, recase):
    thread = thread_of(log_of(case))
    posts = tuple(replace(post, text=recase(post.text)) for post in thread.posts)
    assert outcome(case, replace(thread, posts=posts)) == as_written(case)


@every_case
def test_chatter_changes_nothing(case):
    chance, thread = random.Random(case.name), thread_of(log_of(case))
    posts, authors = [], ["Зевака"]
    for post in thread.posts:
        if chance.random() < 0.2:
            author, text = chance.choice(authors), chance.choice(CHATTER)
            posts.append(
                Post(id=f"{post.id}.9", author=author, text=text, mode=Mode.OOC, time=post.time, clock=post.clock)
            )
        posts.append(post)
        authors += [post.author] if post.author and not post.by_bot else []
    assert outcome(case, replace(thread, posts=tuple(posts))) == as_written(case)


@pytest.mark.parametrize("case", [one for one in CASES if (one / "log.txt").exists()], ids=lambda one: one.name)
def test_a_busy_server_changes_nothing(case):
    """Nine lines in ten are the talk of people who take no part."""
    chance, thread, posts = random.Random(case.name), thread_of(log_of(case)), []
    # Much talk of a match would make a fight that costs no HP pass for a contest.
    chatter = [one for one in CHATTER if "матч" not in one]
    for post in thread.posts:
        for number in range(chance.randint(4, 14)):
            author, mode = chance.choice(("Зевака", "Wanderer42")), chance.choice((Mode.OOC, Mode.SPEECH))
            talk = Post(id=f"{post.id}.9{number}", author=author, text=chance.choice(chatter), mode=mode)
            posts.append(replace(talk, time=post.time, clock=post.clock))
        posts.append(post)
    assert outcome(case, replace(thread, posts=tuple(posts))) == as_written(case)


@pytest.mark.parametrize("case", [one for one in CASES if not (one / "cast.toml").exists()], ids=lambda one: one.name)
def test_renamed_characters_fight_the_same_fight(case):
    """A name gets a new beginning and keeps its end, so that it is declined as before."""
    log, fights = log_of(case), json.loads((case / "expected.json").read_text(encoding="utf-8"))["fights"]
    fighters = {name for fight in fights for one in fight["combatants"] for name in one["names"]}
    authors = {post.author for post in thread_of(log).posts} & fighters
    # A given name's short forms share no stem with it, so they could not be renamed along with it.
    stems = {name[:4] for name in authors if regex.fullmatch(r"[А-Я][а-я]{4,}", name) and not relatives(name.lower())}
    for stem, new in zip(sorted(stems), random.Random(case.name).sample(NEW_STEMS, len(stems)), strict=True):
        log = regex.sub(rf"\b{stem}", new + stem[1:], log)
        log = regex.sub(rf"\b{stem.lower()}", new.lower() + stem[1:], log)
    assert outcome(case, thread_of(log)) == as_written(case)


def as_discord_export(lines):
    start = datetime(2024, 5, 1, tzinfo=UTC)
    messages = [
        {
            "id": str(place),
            "type": "Default",
            "timestamp": (start + timedelta(seconds=20 * place)).isoformat(),
            "content": text,
            "author": {"id": author, "name": author, "nickname": author, "isBot": False},
        }
        for place, (author, text) in enumerate(lines, 1)
    ]
    return json.dumps(
        {"guild": {"id": "1", "name": "Стол"}, "channel": {"id": "1", "name": "игра"}, "messages": messages}
    )


def as_stamped_log(lines):
    return "\r\n".join(f"[20:{at // 60:02}:{at % 60:02}] <{author}> {text}" for at, (author, text) in enumerate(lines))


def spoken_lines(case):
    """The log as (author, text), if it is nothing but such lines."""
    lines = [regex.fullmatch(r"(\w[\w ]{1,24}): (.+)", line) for line in log_of(case).splitlines() if line.strip()]
    if not all(lines):
        return []
    # A message has one author, where a pasted line may have several.
    further = regex.compile(r" (?=\L<authors>: )", authors={line[1] for line in lines})
    return [tuple(said.split(": ", 1)) for line in lines for said in further.split(line[0])]


@pytest.mark.parametrize("case", list(filter(spoken_lines, CASES)), ids=lambda case: case.name)
@pytest.mark.parametrize("container", [as_discord_export, as_stamped_log])
def test_another_container_holds_the_same_fight(case, container):
    assert outcome(case, thread_of(container(spoken_lines(case)))) == as_written(case)
