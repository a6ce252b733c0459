"""A labelled D&D fight comes out the same however its log is spelt, padded or saved."""

import json
import random

import pytest
import regex
from msgspec.structs import replace

from domain.posts import Mode, Post
from parser.names import relatives
from tests.invariance import CHATTER, NEW_STEMS, as_written, cases_of, log_of, outcome, thread_of

CASES = [case for case in cases_of("dnd5e") if random.Random(case.name).random() < 0.4]  # all would take minutes

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def reworded(case, reword):
    """The rewording keeps each text's length, and so the places of its rolls."""
    thread = thread_of(log_of(case))
    return replace(thread, posts=tuple(replace(post, text=reword(post.text)) for post in thread.posts))


@every_case
def test_a_log_without_yo_reads_the_same(case):
    assert outcome(case, thread_of(log_of(case).replace("ё", "е").replace("Ё", "Е"))) == as_written(case)


@every_case
@pytest.mark.parametrize("dash", "-—")
def test_the_kind_of_dash_does_not_matter(case, dash):
    thread = reworded(case, lambda text: regex.sub(r"(?<= )[-–—](?= )", dash, text))
    assert outcome(case, thread) == as_written(case)


@every_case
@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_the_case_of_the_text_never_adds_an_accusation(case, recase):
    """Capitals tell names and features from plain words, so without them less may be read, but nothing wrongly."""
    accused = {rule for _, found in outcome(case, reworded(case, recase)) for rule, _ in found}
    assert accused <= {rule for _, found in as_written(case) for rule, _ in found}


@every_case
def test_chatter_changes_nothing(case):
    chance, thread = random.Random(case.name), thread_of(log_of(case))
    posts = []
    for post in thread.posts:
        if posts and not post.by_bot and post.mode is not Mode.ROLL and chance.random() < 0.2:
            model = chance.choice([one for one in posts if not one.by_bot] or [post])
            author, account = chance.choice([(model.author, model.account), ("Зевака", "")])
            text = chance.choice(CHATTER)
            posts.append(Post(id=f"{post.id}.9", author=author, account=account, text=text, mode=Mode.OOC))
        posts.append(post)
    assert outcome(case, replace(thread, posts=tuple(posts))) == as_written(case)


@pytest.mark.parametrize("case", [one for one in CASES if not (one / "cast.toml").exists()], ids=lambda one: one.name)
def test_renamed_characters_fight_the_same_fight(case):
    """A name gets a new beginning and keeps its end, so that it is declined as before."""
    log, fights = log_of(case), json.loads((case / "expected.json").read_text(encoding="utf-8"))["fights"]
    fighters = {name for fight in fights for one in fight["combatants"] for name in one["names"]}
    authors = {post.author for post in thread_of(log).posts} & fighters
    stems = {name[:4] for name in authors if regex.fullmatch(r"[А-Я][а-я]{4,}", name) and not relatives(name.lower())}
    for stem, new in zip(sorted(stems), random.Random(case.name).sample(NEW_STEMS, len(stems)), strict=True):
        log = regex.sub(rf"(?:\b|(?<=\\n)){stem}", new + stem[1:], log)
        log = regex.sub(rf"(?:\b|(?<=\\n)){stem.lower()}", new.lower() + stem[1:], log)
    assert outcome(case, thread_of(log)) == as_written(case)


@pytest.mark.parametrize("case", [one for one in CASES if (one / "log.html").exists()], ids=lambda case: case.name)
def test_a_forum_fight_is_the_same_in_a_discord_export(case, request):
    if case.name == "toll-house-fireball":
        request.applymarker(pytest.mark.xfail(strict=True, reason="in a messenger, a typed `Attack: 18` is not dice"))
    messages = [
        {
            "id": post.id,
            "type": "Default",
            "timestamp": f"2024-05-01T10:{place // 60:02}:{place % 60:02}+00:00",
            "content": post.text,
            "author": {"id": post.author, "name": post.author, "nickname": post.author, "isBot": False},
        }
        for place, post in enumerate(thread_of(log_of(case)).posts)
    ]
    export = {"guild": {"id": "1", "name": "Стол"}, "channel": {"id": "1", "name": "игра"}, "messages": messages}
    assert outcome(case, thread_of(json.dumps(export))) == as_written(case)
