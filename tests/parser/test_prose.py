import pytest

from domain.cast import Cast
from domain.events import HpStated
from domain.posts import Post
from parser.openclose.setting.sheets import is_named_sheet, read_sheet
from parser.prose.passages import passages
from parser.prose.posters import Posters
from parser.prose.words import prose_vocabulary
from tests.openclose import ON_A_MAP, deeds_of, events_of, thread_of

WORDS = prose_vocabulary("openclose", ("strike", "shoot"))
OPENED = (*ON_A_MAP, "Филин: Открываю: два выстрела в Рысь.")


def cut(text):
    return passages(Post(id="1", author="Рысь", text=text), WORDS)


def test_speech_and_quoted_lines_are_left_out():
    text = "> стреляю\n— Пристрелю, — шипит она. — Слышишь?\nОна ждёт: «Ну давай, бей меня ещё раз»."
    assert [[word.text for word in one.text.words if word.lemmas] for one in cut(text)] == [
        ["шипит", "она"],
        ["она", "ждет"],
    ]


def test_list_items_and_brackets_are_told_from_prose():
    found = cut("Ветер стих. ||1) выстрел 2) шаг на C3||")
    assert [(one.quote, one.item, one.boxed) for one in found] == [
        ("Ветер стих.", None, False),
        ("выстрел", 1, True),
        ("шаг на C3", 2, True),
    ]


def test_posters_are_told_apart_by_heading_and_introduction():
    thread = thread_of("Аноним: Я за Грача.", "Аноним: Сова\nСижу на ветке.", "Аноним: бамп", "Ведущий: Начали.")
    entries = Posters(Cast(), WORDS, is_named_sheet).entries(thread.posts)
    assert [(one.person and one.person.name, one.by_gm) for one in entries] == [
        ("Грач", False),
        ("Сова", False),
        (None, False),
        (None, True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Гром: 5 урона, 3 клетки, 1 действие, кд 2",
        "Гром / 1 д. / урон 5 / радиус 3 / КД 2",
        "Способность: Гром\nУрон: 5\nДальность: 3\nСтоимость: 1\nПерезарядка: 2",
        "— Гром. Наносит 5 ед. урона на 3 клетки, одно действие, откат два хода.",
        "Есть одна способность, Гром: бьёт на 5 в радиусе трёх клеток, тратит одно действие, перезарядка 2.",
        "Гром [1 action] [5 dmg] [range 3] [CD 2]",
    ],
)
def test_an_ability_is_read_in_any_layout(text):
    (ability,) = read_sheet(cut(text)).abilities
    assert (ability.name, ability.damage, ability.range, ability.cost, ability.cooldown) == ("Гром", 5, 3, 1, 2)


@pytest.mark.parametrize(
    ("text", "deeds"),
    [
        ("Действие 1: выстрел\nДействие 2: шаг на B3", ["attack", "move B3"]),
        ("1 действие - стреляю, 2 действие - иду на C2", ["attack", "move C2"]),
        ("д1: выстрел, д2: выстрел", ["attack", "attack"]),
        ("- выстрел в Филина\n- перемещение B2 → C2", ["attack", "move C2"]),
        ("Закрываю раунд: атака дальнего боя х2", ["attack", "attack"]),
        ("Молот (5 ур., кд 2) в Филина, затем обычная атака", ["Молот", "attack"]),
        ("Выхватываю пистолет, целюсь и стреляю. Потом делаю шаг вбок, на B3.", ["attack", "move B3"]),
        ("Рысь выстрелила в Филина. Грохот прокатился по двору. Она выстрелила снова.", ["attack", "attack"]),
        ("Получив две пули, Рысь отпрыгнула на A2 и ответила выстрелом.", ["move A2", "attack"]),
        ("Вскидываю обрез и стреляю дважды.\nДва выстрела в Филина.", ["attack", "attack"]),
        ("Обрушиваю на него свод, Молот. Потом шаг на A2.", ["Молот", "move A2"]),
        ("Один выстрел в корпус, другой в голову", ["attack", "attack"]),
        ("Бегу к нему двумя действиями: C2, D2", ["move C2", "move D2"]),
        ("Прячусь за бочками (укрытие, спорно), B3", ["cover B3"]),
        ("Хотела бы Молотом, но просто стреляю два раза", ["attack", "attack"]),
        ("Стреляю дважды. Молот ещё в откате.", ["attack", "attack"]),
        ("I take a shot and fall back to A2.", ["attack", "move A2"]),
        ("She fires two rounds into his chest.", ["attack", "attack"]),
        ("I dive behind the crates (take cover, B3).", ["cover B3"]),
        ("Стоп, а почему два выстрела? У тебя же ружьё однозарядное.", []),
        ("Твой выстрел не достаёт.", []),
        ("Если подойдёшь, стреляю.", []),
    ],
)
def test_a_turn_is_read_however_it_is_worded(text, deeds):
    assert deeds_of(*OPENED, f"Рысь: {text}") == deeds


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Осталось 14 хп.", {"Рысь": 14}),
        ("хп 18 → 14", {"Рысь": 14}),
        ("У меня 14, у тебя 14.", {"Рысь": 14, "Филин": 14}),
        ("У обоих по 14.", {"Рысь": 14, "Филин": 14}),
        ("That leaves me on 14.", {"Рысь": 14}),
        ("Дистанция по-прежнему 2.", {}),
        ("Это 4 урона при 18 хп.", {}),
    ],
)
def test_only_a_total_is_taken_for_hp(text, stated):
    events = events_of(*OPENED, f"Рысь: Закрываю: два выстрела. {text}")
    assert {event.subject: event.hp for event in events if isinstance(event, HpStated)} == stated
