"""Threads and messenger chats copied as plain text."""

import pytest

from tests.ingest.logs import thread_of

TURNS = [
    ("Рута", "Колю в бок.\nЖду до 18:00"),
    ("Остап Вий", "Отхожу.\n\nХП: 12/18"),
    ("Рута", "Ещё"),
    ("Остап Вий", "Да"),
]
DATED = "2024-03-12 18:22:00"


def copied(shape: str) -> str:
    return "".join(shape.format(name=name, text=text, n=number) + "\n" for number, (name, text) in enumerate(TURNS, 1))


@pytest.mark.parametrize(
    ("shape", "time"),
    [
        ("{name}, [12.03.2024 18:22]\n{text}\n", DATED),
        ("{name}, [3/12/24 6:22\u202fPM]\n[In reply to Рута]\n{text}\n", DATED),
        ("{name} — 12.03.2024, 18:22\n{text}", DATED),
        ("{name} — Today at 6:22 PM\n{text}", "None"),
        ("{name} 18:22\n{text}", "None"),
        ("{name} вчера в 18:22\n{text}", "None"),
        ("{name}, 12 марта 2024 г. в 18:22\n{text}", DATED),
        ("{name} (18:22):\n{text}", "None"),
        ("{name}\n12 мар 2024 в 18:22\n{text}\nОтветить", DATED),
        ("{name}\n18:22\n{text}", "None"),
        ("{name}\n12.03.2024 18:22\n=\n{text}", DATED),
        ("12.03.2024 18:22\n{name}\n{text}\nОтветить", DATED),
        ("{name}\nSite Admin\nPosts: 4\nRe: Duel\nPost by {name} » Tue Mar 12, 2024 6:22 pm\n{text}\nTop", DATED),
        ("Сообщение {name} » 12 мар 2024, 18:22\n{text}\n_________________\nБью всех\nВернуться к началу", DATED),
        ("{name}\nСтранник\nPosts: 4\nJoined: 2020\nRe: Duel\nTue Mar 12, 2024 6:22 pm\n{text}", DATED),
        ("Mar 12, 2024 at 6:22 PM Post #{n} of 4\n{name}\nSage\nJoined\nFeb 1, 2015\nPosts\n1,200\n{text}", DATED),
        ("{name}\nУчастник\nСообщения: 9\n12 Мар 2024\n#{n}\n{text}", "2024-03-12 00:00:00"),
        (
            "Поделиться{n}2024-03-12 18:22:00\nАвтор: {name}\nСтранник\nЗарегистрирован: 2020-01-02\nСообщений: 9\n"
            "Уважение: +3\nПоследний визит:\nВчера 11:02:03\n{text}",
            DATED,
        ),
    ],
)
def test_the_shape_of_a_header_is_learnt_from_the_text(shape: str, time: str) -> None:
    thread = thread_of(copied(shape))
    turns = [(post.author, post.text) for post in thread.posts]
    assert (thread.reader, turns, str(thread.posts[0].time)) == ("pasted-text", TURNS, time)


def test_a_post_has_its_line_number_edit_mark_and_unverifiable_rolls() -> None:
    text = "Рута 23:59\r\nКолю 1d20 = 7 (ред.)\r\n\r\nОстап 0:01\r\n> Колю 1d20 = 7\r\nМимо"
    first, second = thread_of(text).posts
    assert (first.id, first.edited, first.text) == ("1", True, "Колю 1d20 = 7")
    assert [(roll.total, roll.verified, roll.span) for roll in first.rolls] == [(7, None, (5, 13))]
    assert (second.id, second.edited, second.text, second.rolls, second.clock) == ("4", False, "Мимо", (), 86_460)


@pytest.mark.parametrize(
    "quote",
    [
        "Рута писал(а): ↑12 мар 2024, 18:22\nКолю в бок.\nЖду до 18:00",
        "Рута wrote: Колю в бок.",
        "Рута wrote: ↑\nTue Mar 12, 2024 6:22 pm\nКолю в бок.",
        "Тарас сказал(а):\nРублю.\nИ ещё раз.\nНажмите для раскрытия...",
    ],
)
def test_a_quote_is_not_the_authors_own(quote: str) -> None:
    text = copied("{name} » 12 мар 2024, 18:22\n{text}") + f"Остап Вий » 12 мар 2024, 18:30\n{quote}\nПрыгаю."
    assert thread_of(text).posts[-1].text == "Прыгаю."


def test_overlapping_copies_are_put_in_order_without_repeats() -> None:
    posts = [f"{name}, [12.03.2024 18:2{minute}]\n{text}\n" for minute, (name, text) in enumerate(TURNS)]
    thread = thread_of("".join(posts[1:]), "".join(posts[:3]))
    assert [(post.author, post.text) for post in thread.posts] == TURNS
    assert len({post.id for post in thread.posts}) == 4


@pytest.mark.parametrize(
    "text",
    [
        "[12.03.2024 18:22] Рута: стой\n[12.03.2024 18:23] Остап: нет\n" * 3,
        "Рута встаёт 18:22\nОстап ждёт 18:23\nРута бьёт 18:24\n" * 3,
        "Вечер 12.03.2024 18:22\nРута: стой\nОстап: нет\nРута: бью\n" * 3,
        "Рута [18:22]: стой\nОстап [18:23]: нет\n" * 3,
        "18:22\nРута: стой\n18:23\nОстап: нет\n" * 3,
        "Рута\n18:22\n/me встаёт\nОстап\n18:23\n/try бьёт Успех\n" * 3,
    ],
)
def test_a_log_of_chat_lines_is_left_to_its_own_reader(text: str) -> None:
    assert thread_of(text).reader == "chat-log"


def test_chat_commands_get_their_speaker_from_a_learnt_header() -> None:
    posts = thread_of("Рута\n18:22\n/me встаёт\nОстап\n18:23\n/try бьёт Успех").posts
    assert [(post.id, post.author, post.mode.value) for post in posts] == [("3", "Рута", "me"), ("6", "Остап", "try")]


def test_a_name_and_date_below_each_post_are_not_taken_for_the_next_ones_header() -> None:
    assert thread_of(copied("{name} Member\n{text}\n{name}, Oct 30, 2014 #{n}")).reader != "pasted-text"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Ясень !!aaBBccDD # OP 12/03/24 Втр 18:22:01 №501 2", ("Ясень", "!!aaBBccDD", True)),
        (
            "Аноним ID: Тихий Сом\xa0\n12/03/24 Втр 18:22:01\n№501\n2\nmap.png\n81Кб, 52x95",
            ("Аноним", "Тихий Сом", False),
        ),
        ("Аноним 12/03/24 Втр 18:22:01 #2 №501 OP", ("Аноним", "", True)),
        ("Anonymous (ID: k3Jq) 03/12/24(Tue)18:22:01 No.501 ▶ >>502", ("Anonymous", "k3Jq", False)),
    ],
)
def test_a_copied_imageboard_post_keeps_its_number_and_poster(header: str, expected: tuple[object, ...]) -> None:
    thread = thread_of(
        f"Назад | Вниз\nАноним 12/03/24 Втр 18:00:00 №500 1\nНачали\n\n{header}\n"
        ">>500 (OP)\n>Начали\nКолю.\n>>502 >>503\nОтветить в тред\nКаталог"
    )
    post = thread.posts[1]
    assert (post.author, post.account, post.opener) == expected
    assert (post.id, post.text, post.replies_to, thread.gaps) == ("501", "Колю.", ("500",), ())
    assert f"{post.time:%F %T}" == "2024-03-12 18:22:01"


def test_parts_of_a_copied_imageboard_thread_are_joined_by_number() -> None:
    posts = [f"Аноним 12/03/24 Втр 18:22:01 №{499 + place} {place}\nХод\n" for place in range(1, 7)]
    thread = thread_of(posts[5], "".join(posts[1:4]), "".join(posts[:2]))
    assert [post.id for post in thread.posts] == ["500", "501", "502", "503", "505"]
    assert [(gap.after, gap.values) for gap in thread.gaps] == [("503", {"count": 1})]


def test_a_place_glued_to_a_number_and_a_subject_to_a_name_come_apart() -> None:
    header = "Гость 12/03/24 Втр 18:22:01 №"
    posts = thread_of(f"Дуэль {header}5001\nЖду\n{header}5072\n>>500\nКолю\n{header}5193\n>>507\nМимо").posts
    assert [(post.id, post.author, post.text, post.replies_to) for post in posts] == [
        ("500", "Гость", "Дуэль\nЖду", ()),
        ("507", "Гость", "Колю", ("500",)),
        ("519", "Гость", "Мимо", ("507",)),
    ]


def test_a_post_whose_name_is_lost_does_not_join_the_one_before() -> None:
    posts = thread_of(copied("{name}\n12.03.2024 18:22\n{text}.") + "12.03.2024 18:30\nРублю.").posts
    assert [(post.author, post.text) for post in posts[-2:]] == [("Остап Вий", "Да."), ("", "Рублю.")]


@pytest.mark.parametrize(("above", "reasons"), [("Форум\nПоиск", []), ("и отхожу к стене.", ["text-unheaded"])])
def test_sentences_above_the_first_header_are_reported_as_unread(above: str, reasons: list[str]) -> None:
    thread = thread_of(f"{above}\n" + copied("{name} 18:22\n{text}"))
    assert [gap.reason for gap in thread.gaps] == reasons
