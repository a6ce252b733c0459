import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from domain.errors import Refusal
from ingest.load import Document, load
from ingest.read import read_thread
from letopis.messages import catalogue
from letopis.wording import gaps
from tests.ingest.forum_pages import TEXT, THEMES
from tests.ingest.logs import thread_of

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
FOLDERS = ("phpbb", "xenforo", "punbb", "discourse", "invision", "vbulletin")


def gaps_of(thread):
    assert all(gaps(thread, catalogue("ru")))
    return [(gap.after, gap.reason, *gap.values.values()) for gap in thread.gaps]


def mybb(number, *posts, last=1, topic=42, text="Жду."):
    pager = "".join(f"<strong>{n}</strong>" if n == number else f"<a>{n}</a>" for n in range(1, last + 1))
    body = "".join(
        f'<div class="post" id="p{post}"><h3><span><strong>{post}</strong></span></h3><li class="pa-author">Рута</li>'
        f'<div class="post-content">{text}</div></div>'
        for post in posts
    )
    address = f'<link rel="canonical" href="viewtopic.php?id={topic}">'
    return f'<html>{address}<body><div id="pun"><div class="pagelink">{pager}</div>{body}</div></body></html>'


def xenforo(*bodies):
    posts = (
        f'<li class="message" id="post-{number}" data-author="Рута"><div class="messageText">{body}</div></li>'
        for number, body in enumerate(bodies, 1)
    )
    return f"<html><body>{''.join(posts)}</body></html>"


def discourse(*numbers, stream=(), **fields):
    posts = [{"id": 100 + n, "post_number": n, "username": "ruta", "cooked": "<p>Жду</p>", **fields} for n in numbers]
    return json.dumps({"post_stream": {"posts": posts, "stream": [100 + n for n in stream]}, "id": 42})


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_post_is_its_authors_own_words_with_all_that_the_page_says_of_it(theme):
    thread = thread_of(theme.page())
    (post,) = thread.posts
    assert (post.id, post.author, post.account, post.text) == ("9", "Рута", "5", TEXT)
    assert (post.link, post.replies_to, post.edited) == (theme.link, ("7",), True)
    assert (post.time, post.edited_at) == theme.times
    assert [(post.text[slice(*roll.span)], roll.verified) for roll in post.rolls] == [("1d20+2 = 15", None)]
    assert (thread.key, thread.title) == ("board.test-42", "Мост")
    assert gaps_of(thread) == [(None, "forum-page-missing", 1), ("9", "forum-later-pages", 2)]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_page_cut_anywhere_is_read_with_a_gap_or_refused(theme):
    page = theme.page()
    for end in range(page.index(theme.post), page.index("</body>"), 97):
        try:
            thread = thread_of(page[:end])
        except Refusal as refusal:
            assert refusal.key in ("forum-page-without-posts", "engine-unknown")
        else:
            assert ("9", "forum-page-cut") in gaps_of(thread)
            assert "Стой" not in thread.posts[0].text


def test_a_roll_that_may_be_cut_is_not_read():
    page = mybb(1, 1, text="1d6 = 4, 1d20+9 = 17")
    assert [roll.total for roll in thread_of(page[: page.index("17") + 1]).posts[0].rolls] == [4]


def test_a_whole_copy_mends_a_cut_one():
    page = mybb(1, 1, 2, text="Жду долго.")
    thread = thread_of(page, page[: page.rindex("долго")])
    assert (thread.posts[-1].text, thread.gaps) == ("Жду долго.", ())


def test_pages_are_put_in_order_without_the_repeated_first_post():
    thread = thread_of(mybb(3, 1, 5, last=3), mybb(1, 1, 2, last=3), mybb(2, 1, 3, 4, last=3))
    assert ([post.id for post in thread.posts], thread.gaps) == (["1", "2", "3", "4", "5"], ())


def test_missing_pages_are_gaps():
    thread = thread_of(mybb(3, 1, 21, last=5), mybb(5, 1, 41, last=5))
    assert gaps_of(thread) == [("1", "forum-pages-missing", 1, 2), ("21", "forum-page-missing", 4)]


@pytest.mark.parametrize(
    ("pages", "key"),
    [
        ([mybb(1, 1), mybb(1, 2, topic=43)], "forum-topics-mixed"),
        ([mybb(1, 1), xenforo("Жду")], "formats-mixed"),
        ([mybb(1)], "forum-page-without-posts"),
        (['<html><body><div class="postbody">Жду</div></body></html>'], "engine-unknown"),
        (['{"post_stream": {"posts": 3}}'], "forum-json-damaged"),
    ],
)
def test_what_is_not_one_topic_is_refused(pages, key):
    with pytest.raises(Refusal, match=key):
        thread_of(*pages)


def test_a_post_that_speaks_of_another_engine_does_not_mislead():
    assert thread_of(mybb(1, 1, text='&lt;html id="XF"&gt;')).reader == "punbb"


@pytest.mark.parametrize(("note", "url"), [("", "{}"), ("<!-- saved from url=(0040){} -->", "")])
def test_a_page_without_its_host_takes_it_from_where_it_came(note, url):
    address = "https://www.board.test/viewtopic.php?id=42"
    document = Document("page", (note.format(address) + mybb(1, 1)).encode(), url.format(address))
    assert read_thread([document]).key == "board.test-42"


def test_a_link_is_only_ever_a_web_address():
    assert thread_of(mybb(1, 1).replace("viewtopic", "javascript:viewtopic")).posts[0].link == ""


def test_posts_after_an_unclosed_tag_stay_their_own():
    assert [post.text for post in thread_of(mybb(1, 1, 2, 3, text="<div><div>Жду.")).posts] == ["Жду."] * 3


def test_a_mybb_dice_code_is_never_verified():
    (roll,) = thread_of(mybb(1, 1, text="[dice=3872-11616-26]")).posts[0].rolls
    assert (roll.faces, roll.verified) == ((2, 6), None)


def test_only_a_typed_imitation_of_the_engines_dice_is_unverified():
    legend = "Рута threw 6-faced die for: Удар Total: {}"
    dice = "".join(f"<svg><title>{face}</title><text>{face}</text></svg>" for face in (3, 4))
    real = f'<fieldset class="dice_container"><legend>{legend.format(7)}</legend>{dice}</fieldset>'
    typed = (legend.format(12), legend.format(7), "1d20 = 19")
    posts = thread_of(xenforo(real, *typed, f'<div class="bbCodeQuote">{real}</div>')).posts
    assert (posts[0].text, posts[0].rolls[0].faces) == ("Удар: 2d6 (3, 4) = 7", (3, 4))
    assert [[roll.verified for roll in post.rolls] for post in posts] == [[True], [False], [None], [None], []]
    assert thread_of(xenforo(legend.format(12))).posts[0].rolls[0].verified is None


def test_paizo_rolls_stay_apart_and_the_profile_line_is_left_out():
    post = """<div><a name="{0}"></a><a href="https://paizo.com/people/Ilsa">Ilsa</a> HP 4/24
    <time datetime="2024-03-14T15:22:00Z"></time><div class="post-contents">{1}</div></div>"""
    dice = ("Axe: 1d20 + 8 ⇒ (3) + 8 = 11", "1d10 + 2 ⇒ (5) + 2 = 7")
    real = "".join(f'<span class="messageboard-dice">{roll}</span>' for roll in dice)
    first, second = thread_of(f"<html>{post.format(1, real)}{post.format(2, '1d20 + 8 ⇒ (20) + 8 = 28')}</html>").posts
    assert (first.author, first.text) == ("Ilsa", " ".join(dice))
    assert [(roll.total, roll.verified) for roll in first.rolls + second.rolls] == [(11, True), (7, True), (28, False)]


def test_discourse_json_gives_replies_and_edits():
    quote = '<aside class="quote" data-post="2"><blockquote>Стой</blockquote></aside><p>Иду</p>'
    page = discourse(3, cooked=quote, reply_to_post_number=1, version=2, updated_at="2024-03-14T15:40:00Z")
    (post,) = thread_of(page).posts
    assert (post.text, post.replies_to, post.edited_at) == (
        "Иду",
        ("1", "2"),
        datetime(2024, 3, 14, 15, 40, tzinfo=UTC),
    )


def test_discourse_posts_not_in_any_part_are_gaps_but_deleted_ones_are_not():
    thread = thread_of(discourse(12), discourse(1, 9, stream=(1, 9, 10, 11, 12, 13)))
    assert [post.id for post in thread.posts] == ["1", "9", "12"]
    assert gaps_of(thread) == [("9", "forum-posts-missing", 2), ("12", "forum-posts-missing", 1)]


def test_cut_discourse_json_is_read_as_far_as_it_goes():
    page = discourse(1, 2, 3)
    assert gaps_of(thread_of(page[: page.rindex("cooked")])) == [("2", "forum-page-cut")]


def test_discourse_without_scripts_is_read_and_an_unloaded_stretch_is_a_gap():
    post = """<div id='post_{}' class='topic-body crawler-post'><span class="creator"><a>ruta</a></span>
    <div class='post' itemprop='text'><p>Жду</p></div></div>"""
    thread = thread_of(f"<html><noscript>{''.join(map(post.format, (1, 3, 30)))}</noscript></html>")
    assert [(post.author, post.text) for post in thread.posts] == [("ruta", "Жду")] * 3
    assert gaps_of(thread) == [("3", "forum-posts-skipped", "30")]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real pages are not part of the project")
@pytest.mark.parametrize("folder", FOLDERS)
def test_real_pages_give_every_post_with_author_and_time(folder):
    for name, facts in json.loads((SAMPLES / folder / "facts.json").read_text(encoding="utf-8")).items():
        posts = read_thread([load(SAMPLES / folder / name)]).posts
        assert (len(posts), posts[0].author) == (facts["posts"], facts["first_author"])
        assert all(post.author and post.time for post in posts)
