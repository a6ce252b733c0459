"""A labelled thread comes out the same however it is spelt, padded or saved."""

import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
import regex
from msgspec.structs import replace

from domain.posts import Post
from parser.names import relatives
from tests.invariance import CHATTER, NEW_STEMS, as_written, cases_of, log_of, outcome, thread_of

CASES = random.Random(1).sample(cases_of("openclose"), 20)  # all of them would take a minute
ONLOOKERS = (*CHATTER, "бамп", "ставлю на того, кто открывал", "скукота, несите попкорн", "who is winning?")

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@cache
def thread_in(case):
    return thread_of(log_of(case))


def fighters_of(case):
    fights = json.loads((case / "expected.json").read_text(encoding="utf-8"))["fights"]
    return {name for fight in fights for one in fight["combatants"] for name in one["names"]}


def accusations(outcomes):
    return {one for _, accused in outcomes for one in accused}


def respelt(case, change):
    thread = thread_in(case)
    posts = tuple(replace(post, text=change(post.text), author=change(post.author)) for post in thread.posts)
    return replace(thread, posts=posts)


@every_case
def test_a_thread_without_yo_reads_the_same(case):
    assert outcome(case, respelt(case, lambda text: text.replace("ё", "е").replace("Ё", "Е"))) == as_written(case)


@every_case
@pytest.mark.parametrize("dash", "-–—")
def test_the_kind_of_dash_does_not_matter(case, dash):
    thread = respelt(case, lambda text: regex.sub(r"(?<=\S )[-–—](?= )", dash, text))
    assert outcome(case, thread) == as_written(case)


@every_case
def test_a_thread_in_lower_case_accuses_nobody_else(case):
    """Names keep their capitals. An unlisted ability is known only by its own, so a finding may be lost."""
    kept = {part[:4] for name in fighters_of(case) for part in name.split()}
    thread = thread_in(case)
    posts = tuple(
        replace(
            post, text=regex.sub(r"\p{L}+", lambda word: word[0] if word[0][:4] in kept else word[0].lower(), post.text)
        )
        for post in thread.posts
    )
    assert accusations(outcome(case, replace(thread, posts=posts))) <= accusations(as_written(case))


@every_case
def test_onlookers_change_nothing(case):
    chance, thread, posts = random.Random(case.name), thread_in(case), []
    for post in thread.posts:
        posts.append(post)
        if chance.random() < 0.25:
            author, text = chance.choice(("Зевака", "Аноним")), chance.choice(ONLOOKERS)
            posts.append(Post(id=f"{post.id}.9", author=author, text=text, mode=post.mode, time=post.time))
    assert outcome(case, replace(thread, posts=tuple(posts))) == as_written(case)


@every_case
def test_a_players_own_small_talk_changes_nothing(case):
    chance, thread, posts = random.Random(case.name), thread_in(case), []
    for post in thread.posts:
        posts.append(post)
        if chance.random() < 0.2 and not post.by_bot:
            posts.append(replace(post, id=f"{post.id}.9", text=chance.choice(CHATTER), rolls=(), replies_to=()))
    padded = outcome(case, replace(thread, posts=tuple(posts)))
    assert [ends for ends, _ in padded] == [ends for ends, _ in as_written(case)]
    assert accusations(padded) <= accusations(as_written(case))


@pytest.mark.parametrize("case", [one for one in CASES if not (one / "cast.toml").exists()], ids=lambda one: one.name)
def test_renamed_characters_fight_the_same_fight(case):
    """A name gets a new beginning and keeps its end, so that it is declined as before."""
    stems = {
        name[:5]
        for name in fighters_of(case)
        if regex.fullmatch(r"[А-Я][а-я]{6,}", name) and not relatives(name.lower())
    }
    new_stems = dict(zip(sorted(stems), random.Random(case.name).sample(NEW_STEMS, len(stems)), strict=True))

    def rename(text):
        for stem, new in new_stems.items():
            text = regex.sub(rf"\b{stem}", new + stem[1:], text)
            text = regex.sub(rf"\b{stem.lower()}", new.lower() + stem[1:], text)
        return text

    assert outcome(case, respelt(case, rename)) == as_written(case)


def is_signed_throughout(case):
    posts = thread_in(case).posts
    return not any(
        post.rolls or post.opener or post.account or post.author.lower().startswith(("анон", "anon")) for post in posts
    )


@pytest.mark.parametrize("case", list(filter(is_signed_throughout, CASES)), ids=lambda case: case.name)
def test_a_discord_export_holds_the_same_fight(case):
    start = datetime(2024, 5, 1, tzinfo=UTC)
    messages = [
        {
            "id": post.id,
            "type": "Default",
            "timestamp": (start + timedelta(minutes=place)).isoformat(),
            "content": post.text,
            "author": {"id": post.author, "name": post.author, "nickname": post.author, "isBot": False},
        }
        for place, post in enumerate(thread_in(case).posts)
    ]
    export = {"guild": {"id": "1", "name": "Стол"}, "channel": {"id": "1", "name": "игра"}, "messages": messages}
    assert outcome(case, thread_of(json.dumps(export))) == as_written(case)
