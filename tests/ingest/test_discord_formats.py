import json

import pytest

from domain.posts import Thread
from tests.ingest.logs import thread_of
from tests.ingest.test_discord_json import RUTA, export, message

STRIKE = "Ilma attacks with a Flail!\nOG1\n**To Hit**: 2d20kh1 (~~3~~, 14) + 4 = `18`\nOG1: <9/15 HP>\nOG2: <Dead>"
RULE = "=" * 62
BANNER = f"{RULE}\nGuild: Keep\nChannel: Play / cellar\nTopic: Mind the stairs.\n{RULE}\n\n"
CLOSING = f"{RULE}\nExported 2 message(s)\n{RULE}\n"
TXT = (
    "[3/14/2025 6:04\u202fPM] ilma (pinned)\nI swing.\n\n{Reactions}\n👍 (2)\n\n\n"
    f"[3/14/2025 6:05\u202fPM] Avrae#6944\n\n\n{{Embed}}\nhttps://example.invalid/icon.png\n{STRIKE}\n\n\n"
)
CSV = (
    "AuthorID,Author,Date,Content,Attachments,Reactions\n"
    '"5","ilma","2025-03-14T18:04:00.1234567+03:00","I say ""hup"",\nand swing.","",""\n'
    '"261302296103747584","Dicer","2025-03-14T18:05:00.0000000+03:00","","",""\n'
    '"5","ilma","2025-03-14T18:06:00.0000000+03:00","1d20 = 7","",""\n'
)
EMBED = (
    "<div class=chatlog__embed><div class=chatlog__embed-title><div>Ilma attacks with a Flail!</div></div>"
    "<div class=chatlog__embed-field-name>OG1</div><div class=chatlog__embed-field-value>"
    "<strong>To Hit</strong>: 2d20kh1 (<s>3</s>, 14) + 4 = <code>18</code></div>"
    "<span class=chatlog__embed-footer-text>OG1: &lt;9/15 HP>\nOG2: &lt;Dead></span></div>"
)
REPLY = (
    "<div class=chatlog__reply><div class=chatlog__reply-author>Ilma</div><div class=chatlog__reply-content>"
    "<span class=chatlog__reply-link onclick=\"scrollToMessage(event,'1')\">1d6 = 6</span></div></div>"
)


def content(words: str) -> str:
    return f'<div class="chatlog__content chatlog__markdown"><span>{words}</span></div>'


def group(name: str, bodies: dict[int, str], bot: bool = False) -> str:
    header = f"<span class=chatlog__author title=acc data-user-id=5>{name}</span>"
    header += "<span class=chatlog__author-tag>BOT</span>" * bot
    messages = (
        f"<div data-message-id={number}>{'' if place else header}{body}</div>"
        for place, (number, body) in enumerate(bodies.items())
    )
    return f"<div class=chatlog__message-group>{''.join(messages)}</div>"


def page(*groups: str) -> str:
    return f"<!DOCTYPE html><div class=chatlog>{''.join(groups)}</div><div class=postamble>Timezone: UTC+5.5</div>"


def gaps(thread: Thread) -> list[tuple[str | None, str]]:
    return [(gap.after, gap.reason) for gap in thread.gaps]


@pytest.mark.parametrize(
    "text",
    [
        BANNER + TXT + CLOSING,
        (BANNER + TXT + CLOSING).replace("\n", "\r\n"),
        TXT,
        page(group("Ilma", {1: content("I swing.")}), group("Avrae", {2: EMBED}, bot=True)),
        f"Ilma — 3/14/2025 6:04 PM\nI swing.\nAvrae\nAPP\n — 3/14/2025 6:05 PM\n{STRIKE}\nImage\n",
    ],
)
def test_a_bots_embed_reads_alike_in_every_format(text: str) -> None:
    thread = thread_of(text)
    assert [(post.text, post.by_bot) for post in thread.posts] == [("I swing.", False), (STRIKE, True)]
    assert [(roll.total, roll.faces, roll.verified) for roll in thread.posts[1].rolls] == [(18, (3, 14), True)]
    assert not thread.gaps


@pytest.mark.parametrize(
    ("header", "author", "by_bot"),
    [
        ("Кубик\nБОТ\n — Вчера, в 18:05", "Кубик", True),
        ("DicerBOT — Today at 6:05 PM", "Dicer", True),
        ("Dicer\nVerified App\nAPP\n — 6:05 PM", "Dicer", True),
        ("Old Tom\nOP\n — 14.03.2025 18:05", "Old Tom", False),
        ("Tom\n[BOT],\nRole icon, Bards — 14.03.2025 18:05", "Tom", False),
        ("ABBOT — 14.03.2025 18:05", "ABBOT", False),
        ("Tom\n — 14.03.2025 18:05", "Tom", False),
    ],
)
def test_a_copied_header_gives_its_author_and_badge(header: str, author: str, by_bot: bool) -> None:
    first, second = thread_of(f"Avrae\nAPP\n — 6:04 PM\nReady\n{header}\nGo on (edited)\n[6:06 PM]\nNow\n").posts
    assert (first.text, second.id, second.author, second.by_bot) == ("Ready", "5", author, by_bot)
    assert (second.text, second.edited) == ("Go on\nNow", True)


def test_a_line_that_ends_in_a_time_does_not_split_a_bots_copied_message() -> None:
    text = "Dicer\nAPP\n — 14.03.2025 18:04\nDusk — 19:00\n1d20 = 7\nTom — 14.03.2025 18:05\nHm\nIlma — 9:00\nUp\n"
    assert [post.author for post in thread_of(text).posts] == ["Dicer", "Tom", "Ilma"]


def test_a_csv_saved_again_by_a_spreadsheet_is_still_known() -> None:
    (post,) = thread_of("Our fight;;\r\n\r\nContent;Author ID;Author;Date\r\nHup;5;ilma;14.03.2025 18:04\r\n").posts
    assert (post.id, post.author, post.text, str(post.time)) == ("4", "ilma", "Hup", "2025-03-14 18:04:00")


def test_html_keeps_a_groups_author_and_does_not_read_a_replys_preview() -> None:
    edit = '<span class=chatlog__edited-timestamp title="Friday, March 14, 2025 6:09 p.m.">(edited)</span>'
    first, second = thread_of(page(group("Dicer", {2: REPLY + content("1d8 = 2"), 3: content(f"a{edit}")}, True))).posts
    assert (first.replies_to, [(roll.total, roll.roller) for roll in first.rolls]) == (("1",), [(2, "Ilma")])
    assert (second.author, second.text, str(second.edited_at)) == ("Dicer", "a", "2025-03-14 18:09:00+05:30")


def test_html_gives_back_code_blocks_and_quotes() -> None:
    words = "Turn\n<code class=chatlog__markdown-pre--multiline>A &lt;3/4 HP>\n* Prone</code>"
    words += "<div class=chatlog__markdown-quote><div>said\nbefore</div></div>"
    (post,) = thread_of(page(group("Ilma", {1: content(words)}))).posts
    assert post.text == "Turn\n```\nA <3/4 HP>\n* Prone\n```\n> said\n> before"


@pytest.mark.parametrize(
    "parts",
    [
        [export(message(9, RUTA, "b"), message(10, RUTA, "c")), export(message(8, RUTA, "a"), message(9, RUTA, "b"))],
        [page(group("I", {9: content("b"), 10: content("c")})), page(), page(group("I", {8: content("a")}))],
        [f"{BANNER}[14.03.2025 18:0{at}] i\n{text}\n\n{CLOSING}" for at, text in ((3, "c"), (1, "a"), (2, "b"))],
    ],
)
def test_parts_are_put_in_order(parts: list[str]) -> None:
    assert [post.text for post in thread_of(*parts).posts] == ["a", "b", "c"]


@pytest.mark.parametrize(
    "whole",
    [
        export(message(1, RUTA, "I swing."), message(2, RUTA, "1d20 = 18")),
        page(group("Ilma", {1: content("I swing."), 2: content("1d20 = 18")})),
        f"{BANNER}[14.03.2025 18:01] i\nI swing.\n\n[14.03.2025 18:02] i\n1d20 = 18\n\n{CLOSING}",
        'Author;Date;Content;Attachments;\n"i";"";"I swing.";"";\n"i";"";"1d20 = 18";"";\n',
    ],
)
def test_a_cut_export_loses_only_the_message_that_is_cut(whole: str) -> None:
    thread = thread_of(whole[: whole.index("= 18") + 3])
    (post,) = thread.posts
    assert (post.text, gaps(thread)[-1]) == ("I swing.", (post.id, "export-cut"))


def test_a_damaged_or_unknown_json_entry_costs_only_itself() -> None:
    entries = [message(number, RUTA, f"m{number}") for number in range(1, 8)]
    entries[1]["author"], entries[3]["type"] = 5, "Hologram"
    thread = thread_of(json.dumps(json.loads(export(*entries)), indent=2).replace('"m6"', "m6"))
    assert [post.id for post in thread.posts] == ["1", "3", "5", "7"]
    assert gaps(thread) == [("1", "export-entry-damaged"), ("3", "export-entry-unknown"), ("5", "export-entry-damaged")]


def test_a_csv_says_that_it_has_lost_the_embeds() -> None:
    thread = thread_of(CSV)
    assert [(post.id, post.by_bot) for post in thread.posts] == [("2", False), ("4", True), ("5", False)]
    assert thread.posts[0].text == 'I say "hup",\nand swing.'
    assert gaps(thread) == [(None, "discord-csv"), ("4", "discord-embed-lost")]


def test_where_bots_are_not_marked_no_roll_is_called_typed() -> None:
    text = f"{BANNER}{TXT}[3/14/2025 6:06 PM] Dicer#0001\n1d20 = 7\n\n{CLOSING}"
    assert thread_of(text).posts[-1].rolls[0].verified is None
    assert thread_of(text, dice_bots=["dicer"]).posts[-1].rolls[0].verified is True


@pytest.mark.parametrize(
    "stamp", ["14-Mar-25 06:04 PM", "2025-03-14 6:04 p.m.", "14.03.2025 18:04", "14/03/2025 18:04", "14.3.2025 18.04"]
)
def test_a_txt_date_is_read_in_the_exporting_users_locale(stamp: str) -> None:
    (post,) = thread_of(f"{BANNER}[{stamp}] ilma\nHup\n\n{CLOSING}").posts
    assert str(post.time) == "2025-03-14 18:04:00"
