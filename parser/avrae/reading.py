"""A Discord thread to the fights that Avrae ran in it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from domain.cast import Cast
from domain.events import AnyEvent, FightBegan, FightEnded, GapMet, SourceLacks
from domain.posts import Post, Thread
from parser.avrae.bots import bots_in
from parser.avrae.bounds import fights_in, is_midway, is_news
from parser.avrae.embeds import read_embed
from parser.avrae.health import apply_bare_figure
from parser.avrae.hindsight import Hindsight
from parser.avrae.lines import Line, lines_of
from parser.avrae.messages import Embed, Message, messages_in, names_in
from parser.avrae.scene import Scene
from parser.avrae.tracker import News, Notice
from parser.avrae.turns import Turns

_NOT_CHECKED = {
    "no-action-costs": ("out-of-turn", "extra-action", "repeated-roll", "illegal-offhand-attack"),
    "worked-out-by-bot": ("wrong-hit", "wrong-damage", "wrong-critical", "damage-on-miss"),
    "only-bot-read": (
        "acts-while-surprised",
        "wrong-roll-mode",
        "unprovoked-attack",
        "moves-while-grappled",
        "move-too-far",
        "out-of-range",
        "wrong-contest",
        "stale-readied-action",
        "mount-action",
        "misreported-roll",
        "edited-after-roll",
    ),
}


def read_avrae(thread: Thread, cast: Cast) -> list[AnyEvent]:
    bots = bots_in(thread, cast)
    lines = [lines_of(post) for post in thread.posts if (post.author, post.by_bot) in bots]
    names = names_in(line for of_post in lines for line in of_post)
    messages = (message for of_post in lines for message in messages_in(of_post, names))
    places = {post.id: place for place, post in enumerate(thread.posts)}
    gaps = {gap.after for gap in thread.gaps}
    events = []
    for number, fight in enumerate(fights_in(messages), 1):
        posts = thread.posts[places[fight[0].line.post.id] : places[fight[-1].line.post.id] + 1]
        events += _read_fight(_scene(number, fight, names, cast), fight, posts, gaps)
    return events


def _scene(number: int, fight: list[Message], names: Collection[str], cast: Cast) -> Scene:
    line = fight[0].line
    began = FightBegan(fight=number, post=line.post.id, quote=line.quote, rules="dnd5e", midway=is_midway(fight))
    scene = Scene(began, cast, names, Hindsight(fight, names))
    for reason, rules in _NOT_CHECKED.items():
        scene.add(SourceLacks, line, rules=rules, reason=reason)
    return scene


def _read_fight(scene: Scene, fight: list[Message], posts: Sequence[Post], gaps: set[str | None]) -> list[AnyEvent]:
    turns, by_post = Turns(scene), defaultdict(list)
    for message in fight:
        by_post[message.line.post.id].append(message)
    for post in posts:
        for message in by_post[post.id]:
            _read_message(scene, turns, message)
        if post is not posts[-1] or not is_news(fight[-1], News.ENDED):
            _read_other_rolls(scene, post)
        if post.id in gaps and post is not posts[-1]:
            scene.add(GapMet, Line(post, 0, 0, ""))
    if any(one.sheet.attacks is None and not one.creature for one in scene.fight.combatants.values()):
        scene.add(SourceLacks, Line(posts[-1], 0, 0, ""), rules=("extra-attack",), reason="no-attack-count")
    if is_news(fight[-1], News.ENDED):
        scene.add(FightEnded, fight[-1].line)
    return scene.events


def _read_message(scene: Scene, turns: Turns, message: Message) -> None:
    if isinstance(message, Notice):
        turns.read(message)
    elif isinstance(message, Embed):
        read_embed(scene, turns, message)
    else:
        apply_bare_figure(scene, message)


def _read_other_rolls(scene: Scene, post: Post) -> None:
    """Answers to `!r`, and rolls that a player types."""
    if post.rolls:
        for line in lines_of(post):
            scene.add_rolls(line, "" if post.by_bot else post.author)
