"""Seeded forum threads of `openclose` fights in long posts, as Discourse gives them."""

import json
import sys
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random

from benchmarks.logs import GM, MANNERS, PLACES, THINGS, TIMES

HP, SHOT, CURE = 18, 2, 4
SHEET = (
    "Имя: {name}\n18 хп.\n"
    "Бинт: лечит 4, 1 действие, кд 1, частичная концентрация.\n"
    "Молот: 5 урона, дальность 3, 1 действие, кд 2, частичная концентрация."
)
STORY = (
    "Ещё {time} {place} было тихо, и только ветер трепал {thing}.",
    "Дым стелется {place}, а пыль {manner}оседает на {thing}.",
    "Кто-то {time} забыл {thing} {place}, но теперь это уже неважно.",
    "Толпа {place} притихла, торговцы {manner}прячут {thing}.",
)
SYLLABLES = ("бар", "вел", "гор", "дан", "жур", "зор", "кан", "лют", "мир", "нор", "рат", "сул", "тор", "фал", "хор")

Posts = Iterator[tuple[str, str]]  # each with its author


def endless_fight(size: int) -> str:
    """Two fighters who heal as much as they are hurt."""
    return _thread(_fight(Random(1), "Тихон", "Прохор", rounds=size), size)


def many_fights(size: int) -> str:
    """The same two meet again and again."""
    random = Random(2)
    return _thread((post for _ in count() for post in _fight(random, "Тихон", "Прохор", rounds=6)), size)


def many_posters(size: int) -> str:
    """Each fight has a new pair."""
    random, names = Random(3), ("".join(parts).capitalize() for parts in product(SYLLABLES, repeat=4))
    return _thread((post for name in names for post in _fight(random, name, next(names), rounds=6)), size)


def _thread(posts: Posts, size: int) -> str:
    stream = [
        {"id": at, "post_number": at, "username": author, "cooked": text.replace("\n", "<br>")}
        for at, (author, text) in enumerate(islice(posts, size), 1)
    ]
    return json.dumps({"id": 1, "post_stream": {"posts": stream}}, ensure_ascii=False, indent=1)


def _fight(random: Random, one: str, other: str, rounds: int) -> Posts:
    yield from ((name, SHEET.format(name=name)) for name in (one, other))
    yield GM, f"Новый бой. {one} на B2, {other} на D2."
    for number in range(1, rounds + 1):
        if number % 2:
            yield one, _turn(random, f"Открываю раунд {number}. Стреляю дважды.")
            yield other, _turn(random, f"Закрываю раунд {number}. Стреляю дважды.")
            yield GM, f"Итог раунда {number}: {one} {HP - 2 * SHOT}/{HP}, {other} {HP - 2 * SHOT}/{HP}."
        else:
            yield other, _turn(random, f"Открываю раунд {number}. Использую Бинт на себя, затем ухожу в укрытие.")
            yield one, _turn(random, f"Закрываю раунд {number}. Использую Бинт на себя, второе действие пропускаю.")
            yield GM, f"Бросок на укрытие: [1d20 = {random.randint(11, 20)}]. Укрытие держит."
            yield GM, f"Итог раунда {number}: {one} {HP - 2 * SHOT + CURE}/{HP}, {other} {HP - 2 * SHOT + CURE}/{HP}."
    yield GM, "Бой окончен."


def _turn(random: Random, mechanics: str) -> str:
    choose = random.choice
    sentences = (
        choose(STORY).format(time=choose(TIMES), place=choose(PLACES), thing=choose(THINGS), manner=choose(MANNERS))
        for _ in range(8)
    )
    return f"{' '.join(sentences)}\n{mechanics}"


if __name__ == "__main__":
    shapes = {shape.__name__: shape for shape in (endless_fight, many_fights, many_posters)}
    sys.stdout.buffer.write(shapes[sys.argv[1]](int(sys.argv[2])).encode())
