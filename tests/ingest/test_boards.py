"""Imageboard threads, as JSON and as saved pages."""

import json
from pathlib import Path

import pytest

from domain.errors import Refusal
from domain.posts import Thread
from ingest.load import Document, documents
from ingest.read import read_thread
from tests.ingest.logs import thread_of

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
LINK = '<a href="/brg/res/500.html#500" class="post-reply-link" data-num="500">>>500 (OP)</a>'
COMMENT = (
    f'{LINK}<br><span class="unkfunc">&gt;бью 1d20 = 19</span><br>Пригибаюсь.<br>'
    '<span class="s">Бегу</span> <span class="spoiler">Колю: 1d20 = 7</span>'
)
WORDS = "Пригибаюсь.\nКолю: 1d20 = 7"
ID_NAME = 'Аноним&nbsp;ID:&nbsp;<span id="id_tag_0a">Тихий&nbsp;Сом</span>'


def dvach(*numbers: int, thread: int = 500, **fields: object) -> str:
    posts = [
        {"num": number, "parent": 0 if number == thread else thread, "number": number - thread + 1, "name": "Аноним"}
        | {"board": "brg", "timestamp": 1710256921, "comment": f"Ход {number}", **fields}
        for number in numbers
    ]
    return json.dumps({"threads": [{"posts": posts}]}, ensure_ascii=False)


def page(*numbers: int, old: bool = False) -> str:
    name, time, message, opener = (
        ("ananimas", "posttime", "post-message", "ophui")
        if old
        else ("post__anon", "post__time", "post__message", "post__ophui")
    )
    posts = "".join(
        f'<div class="post" data-num="{number}"><span class="{name}">{ID_NAME}</span><span class="{opener}"># OP</span>'
        f'<span class="{time}">12/03/24 Втр 18:22:01</span><a href="/brg/res/500.html#{number}">№</a>'
        f'<figure>map.png</figure><article class="{message}">{COMMENT}'
        '<span class="post__pomyanem">(Автор забанен)</span></article><div class="post__refmap">&gt;&gt;9</div></div>'
        for number in numbers
    )
    return f'<html><body><div class="thread" id="thread-500">{posts}</div></body></html>'


def arhivach(*numbers: int) -> str:
    posts = "".join(
        f'<div class="post"><div class="post_head"><span class="poster_name">{ID_NAME}</span>'
        '<span class="post_time">12/03/24 Втр 18:22:01</span><span class="label">OP</span>'
        f'<span class="post_id"><a>№{number}</a></span></div><div class="post_comment_body">{COMMENT}</div>'
        '<span class="post_replies">Ответы: &gt;&gt;9</span></div>'
        for number in numbers
    )
    return f'<html><body><div id="thread_header">https://2ch.su/brg/res/500.html</div>{posts}</body></html>'


def chan(*comments: str, **fields: object) -> str:
    posts = [
        {"no": number, "resto": 0 if number == 70 else 70, "time": 1710256921, "name": "Anonymous", "com": comment}
        | fields
        for number, comment in enumerate(comments, 70)
    ]
    return json.dumps({"posts": posts})


def ids(thread: Thread) -> list[int]:
    return [int(post.id) for post in thread.posts]


def gaps(thread: Thread) -> list[tuple[str | None, str]]:
    return [(gap.after, gap.reason) for gap in thread.gaps]


def refusal(*texts: str) -> str:
    with pytest.raises(Refusal) as caught:
        thread_of(*texts)
    return caught.value.key


@pytest.mark.parametrize(
    "text",
    [
        dvach(500, 501, comment=COMMENT, name=ID_NAME, op=1),
        page(500, 501),
        page(500, 501, old=True),
        arhivach(500, 501),
    ],
    ids=["json", "page", "old page", "arhivach"],
)
def test_every_copy_of_a_thread_gives_the_same_post(text: str) -> None:
    thread = thread_of(text)
    post = thread.posts[1]
    assert (thread.key, thread.gaps) == ("2ch-brg-500", ())
    assert (post.id, post.author, post.account, post.opener) == ("501", "Аноним", "Тихий Сом", True)
    assert (post.text, post.replies_to, str(post.time)) == (WORDS, ("500",), "2024-03-12 18:22:01+03:00")
    [roll] = post.rolls
    assert roll.span and (post.text[slice(*roll.span)], roll.verified) == ("1d20 = 7", None)


@pytest.mark.parametrize(
    ("fields", "account"),
    [({"name": ID_NAME, "trip": "!!aaBBccDD"}, "!!aaBBccDD"), ({"name": "Аноним&nbsp;ID:&nbsp;Heaven"}, "")],
)
def test_a_tripcode_outranks_a_poster_id_and_the_stock_id_is_nobody(fields: dict[str, str], account: str) -> None:
    assert thread_of(dvach(500, **fields)).posts[0].account == account


@pytest.mark.parametrize(("subject", "text"), [("Ясень", "Ясень\nХод 500"), ("Ход 5", "Ход 500")])
def test_a_subject_heads_the_post_unless_the_site_copied_it_from_there(subject: str, text: str) -> None:
    assert thread_of(dvach(500, subject=subject)).posts[0].text == text


def test_a_bare_list_of_posts_with_numbers_as_strings_is_read() -> None:
    thread = thread_of(json.dumps([{"num": "507", "parent": "500", "comment": COMMENT, "op": "0"}]))
    assert (thread.key, thread.posts[0].link) == ("2ch-brg-500", "https://2ch.hk/brg/res/500.html#507")


def test_copies_in_any_order_and_format_are_one_thread() -> None:
    thread = thread_of(dvach(503, 504), page(501, 502), dvach(500, 501))
    assert (ids(thread), thread.gaps) == ([500, 501, 502, 503, 504], ())


def test_posts_that_no_copy_holds_are_a_gap() -> None:
    assert gaps(thread_of(dvach(500, 501), dvach(505))) == [("501", "posts-skipped")]
    assert gaps(thread_of(dvach(502, 504))) == [(None, "start-missing"), ("502", "posts-skipped")]


def test_copies_of_different_threads_are_refused() -> None:
    assert refusal(dvach(500), dvach(900, thread=900)) == "threads-differ"


def test_a_list_of_threads_is_refused() -> None:
    threads = [json.loads(dvach(number, thread=number))["threads"][0] for number in (500, 900)]
    assert refusal(json.dumps({"threads": threads})) == "board-index"


@pytest.mark.parametrize("whole", [dvach(500, 501, 502, comment=COMMENT), page(500, 501, 502), arhivach(500, 501, 502)])
def test_a_cut_file_loses_only_the_post_that_is_cut(whole: str) -> None:
    cut = whole[: whole.rindex("Колю")]
    assert (ids(thread_of(cut)), gaps(thread_of(cut))) == ([500, 501], [("501", "file-cut")])
    assert thread_of(whole, cut).gaps == ()
    assert refusal(whole[: whole.index("Колю")]) == "thread-without-posts"


def test_a_post_of_the_wrong_shape_is_refused() -> None:
    assert refusal(dvach(500, num="пятьсот")) == "thread-damaged"


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("<b>Rolled 14 (1d20)<br><br></b>", ("1d20", 14, (14,))),
        ("<b>Rolled 3, 5 + 2 = 10 (2d6 + 2)<br><br></b>", ("2d6+2", 10, (3, 5))),
        ("<b>rolled 3, 5 = 8<br><br></b>", ("", 8, (3, 5))),
        (
            '<table class="diceroll"><tr><td><img src="d.svg"></td><td>Rolled 9 - 1</td></tr></table><br/>',
            ("", 8, (9,)),
        ),
    ],
)
def test_a_roll_in_the_servers_markup_is_verified(head: str, expected: tuple[object, ...]) -> None:
    [post] = thread_of(chan(f"{head}I duck.")).posts
    assert [(roll.expression, roll.total, roll.faces, roll.verified) for roll in post.rolls] == [(*expected, True)]
    assert post.text.endswith("\nI duck.")


def test_only_a_typed_line_in_the_servers_form_is_an_imitation() -> None:
    thread = thread_of(chan("<b>Rolled 4 (1d20)<br><br></b>", "Rolled 20 (1d20)<br><br>Ha", "At home: 1d20 = 12"))
    assert [post.rolls[0].verified for post in thread.posts] == [True, False, None]


def test_a_board_without_dice_has_no_imitations() -> None:
    assert [roll.verified for roll in thread_of(chan("Rolled 20 (1d20)")).posts[0].rolls] == [None]


def test_a_fetched_4chan_thread_has_links_and_the_key_of_a_saved_one() -> None:
    text = chan("Go", '<a class="quotelink">&gt;&gt;70</a><br>I run', now="03/12/24(Tue)11:22", id="k3Jq")
    thread = read_thread([Document("70.json", text.encode(), "https://a.4cdn.org/qst/thread/70.json")])
    post = thread.posts[1]
    assert (post.text, post.replies_to, post.account, post.opener) == ("I run", ("70",), "k3Jq", False)
    assert (post.link, thread.key) == ("https://boards.4chan.org/qst/thread/70#p71", thread_of(text).key)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real samples are not part of the repository")
@pytest.mark.parametrize("folder", ["dvach", "chan"])
def test_real_threads_are_read_without_their_reply_links(folder: str) -> None:
    for name, facts in json.loads((SAMPLES / folder / "facts.json").read_text()).items():
        posts = read_thread(documents(SAMPLES / folder / name)).posts
        assert len(posts) == facts["posts"]
        assert all(post.time and post.author and ">>" not in post.text for post in posts)


def test_json_copied_with_a_code_fence_is_read() -> None:
    assert ids(thread_of(f"```json\n{dvach(500, 501)}\n```")) == [500, 501]


def test_a_title_taken_from_a_long_first_line_ends_with_a_whole_word() -> None:
    assert thread_of(dvach(500, comment="Арена, " * 20)).title == "Арена, " * 10 + "Арена…"
