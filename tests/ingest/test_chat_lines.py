import pytest

from tests.ingest.logs import Brief, briefs, thread_of

BLOW = ("Остап", "try", "бьёт цепом", True)
MISS = ("Остап", "try", "бьёт цепом", False)


@pytest.mark.parametrize(
    "line",
    [
        "Остап: /try бьёт цепом Успех",
        "Остап: try бьёт цепом успех",
        "Остап : / TRY бьёт цепом - УДАЧНО!",
        "Остап:/tryбьёт цепом (успешно)",
        "Остап: /трай бьёт цепом → Успех",
        "Остап: бьёт цепом Успех",
        "Остап: *бьёт цепом* [Успех]",
        "Остап: [TRY] бьёт цепом => **Успех**",
        "Остап: /try бьёт цепом: Удачно (73%)",
        "Остап: /try бьёт цепом ✅ Критический успех",
        "Остап: /try бьёт цепом. Результат: успех",
        "Остап: /try бьёт цепом Упсех",
        "Остап: /try бьёт цепом ✔",
        "18:22 - Остап: /try бьёт цепом Успех",
        "Остап » /try бьёт цепом | Успех",
        "Остап - /try бьёт цепом - успех",
        "Остап | /try бьёт цепом | успех",
        "Остап\t/try бьёт цепом\tУспех",
        "Остап /try бьёт цепом Успех",
        "<Остап> /try бьёт цепом Успех",
        "[Остап] /try бьёт цепом Успех",
        "[Остап]: /try бьёт цепом Успех",
        "**Остап**: /try бьёт цепом Успех",
        "**Остап:** /try бьёт цепом Успех",
        "[L] [VIP] Остап[12]: /try бьёт цепом Успех",
        "Остап (ID: 12): /try бьёт цепом Успех",
        "Остап [18:22]: /try бьёт цепом Успех",
        "18:22 Остап: /try бьёт цепом Успех",
        "2024-03-12 18:22:01 | Остап: /try бьёт цепом Успех",
        "12. Остап: /try бьёт цепом Успех",
        "[Успех] Остап бьёт цепом",
        "[Попытка] Остап бьёт цепом: удачно",
        "• Остап бьёт цепом — удача",
        "Остап бьёт цепом | {00FF00}Удачно",
        "Остап[7] бьёт цепом | !{green}Удачно",
        "§d* Остап бьёт цепом §a[Успешно]",
        "*Остап бьёт цепом (успех)*",
        "Игрок Остап бьёт цепом (Удачно)",
        "/try Остап бьёт цепом Успех",
    ],
)
def test_a_try_is_read_in_any_shape(line: str) -> None:
    assert briefs(line) == [BLOW]


@pytest.mark.parametrize(
    "word", ["Провал", "Неудачно", "неуспешно", "Не удалось", "безуспешно", "неудача", "Fail", "FAILURE"]
)
def test_a_failure_is_not_taken_for_the_success_inside_it(word: str) -> None:
    assert briefs(f"Остап: /try бьёт цепом {word}") == [MISS]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("/try бью Успех (-1 ХП)", ("try", "бью Успех (-1 ХП)", True)),
        ("/try бью с преимуществом Провал Успех", ("try", "бью с преимуществом", False, True)),
        ("/try бью [Успех] / [Провал]", ("try", "бью", True, False)),
        ("/try бью Успех, помеха: Провал", ("try", "бью Успех, помеха", True, False)),
        ("/try [Успех] бью", ("try", "[Успех] бью", True)),
        ("/try бью... удачно", ("try", "бью...", True)),
        ("/try удачно приземлиться Провал", ("try", "удачно приземлиться", False)),
        ("/try бью (если успех, -2 ХП) Провал", ("try", "бью (если успех, -2 ХП)", False)),
        ("/try столкнуть его в провал", ("try", "столкнуть его в провал")),
        ("/try бью (Почти успешно)", ("try", "бью", None)),
        ("/me неудачно попытался встать", ("try", "неудачно попытался встать", False)),
        ("/Я сажусь", ("me", "сажусь")),
        ("/ame кивает", ("me", "кивает")),
        ("Me Сажусь", ("me", "Сажусь")),
        ("*кивает*", ("me", "кивает")),
        ("/me приземляется удачно", ("me", "приземляется удачно")),
        ("/де Темно", ("do", "Темно")),
        ("/b отойду", ("ooc", "отойду")),
        ("(( у тебя /try был Провал ))", ("ooc", "у тебя /try был Провал")),
        ("// отойду", ("ooc", "отойду")),
        ("я иду", ("speech", "я иду")),
        ("это полный провал", ("speech", "это полный провал")),
        ("Удачно!", ("speech", "Удачно!")),
        ("кидай /try уже", ("speech", "кидай /try уже")),
        ("Do you yield?", ("speech", "Do you yield?")),
        ("Try me", ("speech", "Try me")),
        ("me too", ("speech", "me too")),
        ("d20 = 14", ("roll", "d20 = 14", 14)),
        ("/roll 20 → 3", ("roll", "20 → 3", 3)),
        ("инициатива 9", ("roll", "инициатива 9", 9)),
        ("/roll 20", ("roll", "/roll 20")),
        ("/me бросает нож на 5 метров", ("me", "бросает нож на 5 метров")),
        ("/me бросает 2 кубка", ("me", "бросает 2 кубка")),
    ],
)
def test_what_a_player_types_sets_the_mode(said: str, expected: Brief) -> None:
    assert briefs(f"Остап: {said}") == [("Остап", *expected)]


@pytest.mark.parametrize(
    ("answer", "roller"),
    [
        ("Успех", ""),
        ("  → Результат: успех!", ""),
        ("[Успешно]", ""),
        ("Сервер: Успех", ""),
        ("Кубик: Успех", ""),
        ("Остап: Успех", "Остап"),
        ("[Жребий] Остап — успех", "Остап"),
        ("Жребий: @Остап, попытка → Успех", "Остап"),
        ("Результат попытки Остап: успех", "Остап"),
        ("* Остап's attempt has succeeded. ((61%))", "Остап"),
    ],
)
def test_an_outcome_on_its_own_line_is_a_post_of_its_own(answer: str, roller: str) -> None:
    attempt, outcome = thread_of(f"Остап: /try бью\n{answer}").posts
    assert (attempt.mode, attempt.rolls) == ("try", ())
    assert (outcome.mode, [(roll.success, roll.roller) for roll in outcome.rolls]) == ("roll", [(True, roller)])


def test_a_gm_may_give_the_outcome_and_go_on() -> None:
    assert briefs("Остап: /try бью", "ГМ: Провал. Цеп уходит в землю.")[1:] == [
        ("ГМ", "roll", "Провал", False),
        ("ГМ", "speech", "Цеп уходит в землю."),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Остап выбросил 14",
        "Игрок Остап бросает кости и получает 14",
        "* Остап кидает кубик: 14 из 20",
        "[Кубы] Остап: 14 (1-20)",
        "🎲 Остап: 14",
        "Сервер: Остап выбросил 14 (d20)",
        "Остап rolls 1d20 and gets 14",
        "Остап бросает кубик d20. Выпало: 14",
        "Инициатива Остап: 14",
        "Бросок Остапа (d20): 14",
    ],
)
def test_a_dice_line_is_a_roll(line: str) -> None:
    post = thread_of(f"Остап: начали\n{line}").posts[1]
    assert (post.mode, [(roll.total, roll.roller) for roll in post.rolls]) == ("roll", [(14, "Остап")])


@pytest.mark.parametrize("line", ["[GM] Veda: тихо", "[Мастер] Veda: тихо", "Veda (ГМ): тихо", "<[ГМ] Veda> тихо"])
def test_a_gm_tag_is_not_part_of_the_name(line: str) -> None:
    (post,) = thread_of(line).posts
    assert (post.author, post.text, post.by_gm) == ("Veda", "тихо", True)


@pytest.mark.parametrize(
    "line",
    ["=== Раунд 2 ===", "Остап — 4 ХП, цеп", "Оружие: цеп", "Порядок ходов: Остап, Рута", "Остап покинул игру"],
)
def test_a_line_that_nobody_said_is_kept_whole(line: str) -> None:
    assert briefs("Остап: /me ждёт", line)[1] == ("", "notice", line)


def test_a_pasted_paragraph_is_cut_at_each_speaker() -> None:
    posts = thread_of(
        "Рута: Стой!\n"
        "Остап: /try Бью Руту Успех Рута: do кровь (-1 ХП) Серый волк: me Рычит. Крыса 2: /try Кусаю Провал Рута: Ай"
    ).posts
    assert [(post.id, post.author, post.text) for post in posts[1:]] == [
        ("2", "Остап", "Бью Руту"),
        ("2.2", "Рута", "кровь (-1 ХП)"),
        ("2.3", "Серый волк", "Рычит."),
        ("2.4", "Крыса 2", "Кусаю"),
        ("2.5", "Рута", "Ай"),
    ]


@pytest.mark.parametrize("said", ["Итого Остап: 2 ХП, Рута: 1 ХП", "(( спроси Рута: она знает ))", "Ход Рута: решай"])
def test_a_name_with_a_colon_is_not_always_a_new_speaker(said: str) -> None:
    assert len(briefs("Остап: me жду Рута: me жду", f"ГМ: {said}")) == 3


@pytest.mark.parametrize("heading", ["Особое действие (после хода лекаря)", "Раунд 2"])
def test_a_heading_is_parted_from_the_speaker_after_it(heading: str) -> None:
    assert briefs("Рута: Ну Остап: me ждёт", f"{heading} Остап: /try бьёт цепом Успех")[2:] == [
        ("", "notice", heading),
        BLOW,
    ]


def test_several_commands_of_one_speaker_are_several_posts() -> None:
    assert briefs("Остап: /me подбегает /try бьёт цепом Успех") == [("Остап", "me", "подбегает"), BLOW]


def test_todo_is_speech_and_a_deed() -> None:
    assert briefs("Остап: /todo Убью*садясь") == [("Остап", "speech", "Убью"), ("Остап", "me", "садясь")]


@pytest.mark.parametrize(
    "name",
    [
        "Рута",
        "Тень",
        "Ждан",
        "Рута Сойкина",
        "Ruta_Soy",
        "Старый мельник",
        "Вожак стаи",
        "Крыса 2",
        "Cave troll",
        "Jan van Dorn",
    ],
)
@pytest.mark.parametrize("marker", ["* ", ""])
def test_repetition_shows_where_a_name_ends(name: str, marker: str) -> None:
    blow, rest = ("swings a club", "roars") if name.isascii() else ("снова бьёт Остапа", "снова рычит")
    assert briefs(f"{marker}{name} {blow} | Удачно", f"{marker}{name} {rest}") == [
        (name, "try", blow, True),
        (name, "me", rest),
    ]


def test_a_capitalised_verb_is_not_a_surname() -> None:
    assert briefs("Остап Бью цепом Успех", "Остап Бью цепом Провал")[1] == ("Остап", "try", "Бью цепом", False)


def test_one_name_may_be_spelt_with_a_space_or_an_underscore() -> None:
    assert {post[0] for post in briefs("Ruta_Soy[3] говорит: да", "Ruta Soy кивает")} == {"Ruta_Soy"}


@pytest.mark.parametrize("separator", [" > ", " — ", " :: ", " -> "])
def test_a_separator_is_learnt_from_talk_alone(separator: str) -> None:
    lines = [f"{name}{separator}привет" for name in ("Остап", "Рута") * 2]
    assert briefs(*lines)[:2] == [("Остап", "speech", "привет"), ("Рута", "speech", "привет")]


@pytest.mark.parametrize("heading", ["Остап:", "Остап — Сегодня, в 18:22", "Остап, [12.03.2024 18:22]"])
def test_a_speaker_may_stand_on_a_line_above_the_words(heading: str) -> None:
    assert briefs(heading, "/me встаёт", "/try бьёт цепом Успех", "", heading, "Ха")[1:] == [
        BLOW,
        ("Остап", "speech", "Ха"),
    ]
