import time
from datetime import datetime

import pytest

from domain.errors import Refusal
from ingest.chat.templates import Template, known_templates
from tests.ingest.logs import briefs, thread_of

CLIENT = "[10:00:00] [Render thread/INFO]: "
SERVER = "[10:00:00] [Server thread/INFO]: "
FILLING = {"text": "чинит сеть", "outcome": "Неудачно", "roll": "4", "number": "1", "any": "⚃", "speech": "Привет"}


@pytest.mark.parametrize("name", ["Ruta_Soy", "Рута Сойкина"])
@pytest.mark.parametrize("template", known_templates("exact") + known_templates("usual"), ids=lambda t: t.shape)
def test_every_known_server_line_is_read(template: Template, name: str) -> None:
    filling = FILLING | {"name": name} | ({"text": "⚀ ⚂"} if template.kind == "roll" else {})
    post = thread_of(f"{name}: привет\n{template.shape.format(**filling)}").posts[-1]
    has_text = "{text}" in template.shape and template.kind != "roll"
    kind = {"success": "try", "failure": "try"}.get(template.kind, template.kind)
    assert (post.author, post.mode) == (name, kind if has_text else "roll")
    assert not has_text or post.text == "чинит сеть"
    results = {"try": [(False, None)], "failure": [(False, None)], "success": [(True, None)], "roll": [(None, 4)]}
    assert [(roll.success, roll.total) for roll in post.rolls] == results.get(template.kind, [])


@pytest.mark.parametrize(
    "prefix",
    [
        f"{CLIENT}[CHAT] ",
        f"{CLIENT}[System] [CHAT] ",
        "[02Feb2024 10:00:00.120] [Render thread/INFO] [net.minecraft.client.Chat/]: [System] [CHAT] ",
        "[10:00:00] [Async Chat Thread - #3/INFO]: [Not Secure] ",
        "[10:00:00 INFO]: ",
    ],
)
def test_minecraft_chat_is_found_behind_any_prefix(prefix: str) -> None:
    assert briefs(f"{prefix}<Ruta Soy> hello\x1b[m\r") == [("Ruta Soy", "speech", "hello")]


def test_engine_noise_is_dropped_and_lines_keep_their_numbers() -> None:
    lines = [
        f"{CLIENT}Loaded 3 packs",
        "[10:00:00] [main/WARN]: * Mod is old",
        "\tat a.b(C.java)",
        f"{CLIENT}[CHAT] Hi",
    ]
    assert [(post.id, post.text) for post in thread_of("\n".join(lines)).posts] == [("4", "Hi")]


def test_a_server_log_gives_away_no_address_or_password() -> None:
    assert briefs(
        f"{SERVER}Preparing spawn area: 5%",
        f"{SERVER}Ruta[/192.0.2.1:5000] logged in with entity id 4",
        f"{SERVER}Ruta issued server command: /login hunter2",
        f"{SERVER}Ruta was slain by Spider",
    ) == [("", "notice", "Ruta was slain by Spider")]


def test_a_command_and_its_echo_are_one_post() -> None:
    lines = (f"{SERVER}Ruta issued server command: /try kicks", f"{SERVER}* Ruta kicks [Success]")
    assert briefs(*lines) == [("Ruta", "try", "kicks", True)]


def test_an_outcome_that_the_server_saw_typed_is_not_a_roll() -> None:
    (post,) = thread_of(f"{SERVER}Ruta issued server command: /me kicks [Success]").posts
    assert [roll.verified for roll in post.rolls] == [False]


def test_a_message_split_by_the_server_is_joined() -> None:
    lines = ("[10:00:00] Ruta_Soy бьёт вес", "", "[10:00:00] ...лом | Удачно")
    assert briefs(*lines) == [("Ruta_Soy", "try", "бьёт веслом", True)]


def test_the_clock_runs_on_past_midnight_and_across_files() -> None:
    thread = thread_of("[23:59:50] Рута: раз\n", "[00:00:10] Рута: два\n")
    assert [(post.id, post.clock) for post in thread.posts] == [("1", 86_390), ("2", 86_410)]


@pytest.mark.parametrize(
    "stamp", ["[12.03.2024 18:22]", "2024-03-12T18:22:00", "[12Mar2024 18:22:00.000]", "[12.03.24, 6:22 PM]"]
)
def test_a_stamp_with_a_date_is_the_time(stamp: str) -> None:
    assert thread_of(f"{stamp} Рута: раз").posts[0].time == datetime(2024, 3, 12, 18, 22)


def test_lost_text_is_a_gap_and_a_puzzled_player_is_not() -> None:
    (gap,) = thread_of("Ruta: what??????\nRuta: ?????? ???\n* ????? ???? ??\nRuta: ok").gaps
    assert (gap.after, gap.reason, gap.values) == ("1", "text-lost", {"line": 2, "count": 2})


def test_a_log_keeps_its_key_as_it_grows() -> None:
    opening = "Рута: раз\n" * 6
    assert thread_of(opening).key == thread_of(opening + "Рута: два").key != thread_of("Остап: раз").key


@pytest.mark.parametrize(
    ("template", "line", "expected"),
    [
        ("try: {outcome} ~ {text} ~ {name}", "Провал ~ лезет ~ Рута Сой", [("Рута Сой", "try", "лезет", False)]),
        ("success: Боги за {name}: {text}", "Боги за Рута: лезет", [("Рута", "try", "лезет", True)]),
        ("me: ~{number}~ {name} {text}", "~12~ Старый мельник спит", [("Старый мельник", "me", "спит")]),
        ("roll: Жребий {roll} для {name}", "Жребий 7 для Рута", [("Рута", "roll", "Жребий 7 для Рута", 7)]),
        ("ignore: [Торг] {text}", "[Торг] Рута: продам сеть", []),
    ],
)
def test_a_users_template_outranks_what_is_learnt(template: str, line: str, expected: list[object]) -> None:
    assert briefs(line, line_templates=[template]) == expected


@pytest.mark.parametrize(
    ("template", "key"),
    [
        ("* {name} {text}", "template-kind"),
        ("me: {nick}", "template-placeholder"),
        ("me: {text} {text}", "template-repeats"),
    ],
)
def test_a_wrong_template_is_refused(template: str, key: str) -> None:
    with pytest.raises(Refusal, match=key):
        briefs("Рута: раз", line_templates=[template])


@pytest.mark.parametrize("opening", ["", "Рута: /try ", "* Рута "])
@pytest.mark.parametrize("piece", ["а", " ", "(", "[a] ", "Успех ", "Рута: ", "1", "?", "* ", " /me x", "Игрок "])
def test_a_huge_line_takes_no_long_time(opening: str, piece: str) -> None:
    started = time.process_time()
    thread_of(f"Рута: раз\n{opening}{piece * 20_000}x", line_templates=["me: {any} {name} ~ {text} ~ {any}!"])
    assert time.process_time() - started < 3


def test_a_signed_line_is_speech_after_a_dash_and_a_do_otherwise() -> None:
    assert briefs("[10:00:00] - Стой (Ruta_Soy)[4]", "[10:00:05] Темно - Ruta_Soy") == [
        ("Ruta_Soy", "speech", "Стой"),
        ("Ruta_Soy", "do", "Темно"),
    ]
