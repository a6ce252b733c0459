"""Seeded chat logs of `try` fights. Lines are put together from parts, so that a cache of whole lines gains little."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random

GM = "Мастер"
MEN = "Тихон Лукьян Савелий Прохор Демьян Игнат Фрол Захар Ефим Макар Назар Платон Остап Родион Трофим Кондрат"
WOMEN = "Агата Варвара Глафира Злата Инга Клара Марфа Нина Регина Серафима Тамара Фаина"
BLOWS = {
    "рубит": ("саблей", "мечом", "топором", "палашом", "тесаком", "секирой"),
    "колет": ("копьём", "кинжалом", "шпагой", "ножом", "рапирой"),
    "бьёт": ("булавой", "молотом", "топором", "мечом", "кистенём"),
    "атакует": ("алебардой", "глефой", "клинком", "серпом"),
}
SPOTS = ("в плечо", "в бок", "по руке", "по ноге", "в бедро", "по предплечью", "по голени", "в колено", "по кисти")
MANNERS = ("", "", "с размаху ", "резко ", "с разворота ", "стиснув зубы, ", "коротко ", "пригнувшись, ", "молча ")
PLACES = ("у колодца", "на рынке", "за амбаром", "в трактире", "у ворот", "на пристани", "в кузнице", "под навесом")
THINGS = ("хлеб", "фонарь", "верёвку", "письмо", "карту", "седло", "бочонок", "плащ", "ключ", "сундук", "котелок")
TIMES = ("вчера", "утром", "на днях", "после дождя", "перед ярмаркой", "к вечеру", "в прошлый раз", "до рассвета")
CHATTER = (
    "{name}: Кто-нибудь видел {thing} {place}? Оставляли {time}.",
    "{name}: Отдам {thing} за {number} монет, ищите меня {place}.",
    "{name}: Говорят, {time} {place} нашли {thing}.",
    "{name}: /me разглядывает {thing} {place}.",
    "{name}: /me неторопливо убирает {thing} и вспоминает, что было {time}.",
    "{name}: (( отойду на {number} минут, потом встретимся {place} ))",
    "{name}: /do {number} шагов отсюда, {place}, кто-то забыл {thing}.",
    "[Сервер] Игроков в сети: {number}.",
)
REMARKS = ("привет, кто", "ага,", "да ладно,", "спасибо, жду", "не знаю, был", "лагает", "встретимся", "продам")
SLIP_CHANCE = 0.03


@dataclass
class Fighter:
    name: str
    side: int
    hp: int = 3

    @property
    def as_object(self) -> str:
        if self.name.endswith("а"):
            return self.name[:-1] + "у"
        return self.name[:-1] + "я" if self.name.endswith("й") else self.name + "а"


def log(lines: int, *, seed: int = 1, chatter: float = 0.0) -> str:
    """A log of so many lines, of which about the share `chatter` are talk and noise between fights."""
    return _stamped(islice(_evening(Random(seed), chatter), lines), every=7)


def busy_log(lines: int, *, seed: int = 1) -> str:
    """Nineteen lines in twenty are other people's short talk and the server's noise, in the midst of the fights."""
    random = Random(seed)
    mixed = (line for own in _evening(random, 0) for line in (own, *(_passing(random) for _ in range(19))))
    return _stamped(islice(mixed, lines), every=1)


def _stamped(lines: Iterator[str], every: int) -> str:
    seconds = (second % 86_400 for second in count(18 * 3600, every))
    return "".join(
        f"[{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}] {line}\n"
        for second, line in zip(seconds, lines, strict=False)
    )


def _evening(random: Random, chatter: float) -> Iterator[str]:
    names = f"{MEN} {WOMEN}".split()
    while True:
        fight = list(_fight(random, random.sample(names, random.choice((2, 2, 3, 4)))))
        yield from fight
        for _ in range(round(len(fight) * chatter / (1 - chatter))):
            yield _talk(random, random.choice(names))


def _talk(random: Random, name: str) -> str:
    thing, place, time = map(random.choice, (THINGS, PLACES, TIMES))
    return random.choice(CHATTER).format(name=name, thing=thing, place=place, time=time, number=random.randint(5, 99))


def _passing(random: Random) -> str:
    name, words = f"Guest{random.randrange(400)}", f"{random.choice(REMARKS)} {random.choice(PLACES + TIMES)}"
    noise = f"[Сервер] {name} {random.choice(('зашёл на сервер', 'покинул игру'))}"
    return random.choice(
        (f"{name}: {words}", f"{name}: {words}?", f"{name}: (( {words} ))", noise, _talk(random, name))
    )


def _fight(random: Random, names: list[str]) -> Iterator[str]:
    fighters = [Fighter(name, side=place % 2) for place, name in enumerate(names)]
    yield f"{GM}: (( Новый бой {random.choice(PLACES)}, кидайте инициативу ))"
    for name, total in zip(names, sorted(random.sample(range(1, 21), len(names)), reverse=True), strict=True):
        yield f"{name}: /roll d20 — {total}"
    while True:
        for fighter in (one for one in fighters if one.hp):
            foes = [one for one in fighters if one.hp and one.side != fighter.side]
            yield from _turn(random, fighter, random.choice(foes))
            if not any(foe.hp for foe in foes):
                yield f"{GM}: (( Бой окончен ))"
                return


def _turn(random: Random, fighter: Fighter, foe: Fighter) -> Iterator[str]:
    if random.random() < 0.3:
        yield f"{fighter.name}: /me {random.choice(MANNERS)}проходит {random.randint(2, 4)} метра вперёд."
    if fighter.hp < 3 and random.random() < 0.1:
        fighter.hp += 1
        yield f"{fighter.name}: /me выпивает малое зелье лечения (бонусное действие, +1 ХП)."
    yield from _attack(random, fighter, foe)
    if foe.hp and random.random() < SLIP_CHANCE:
        yield from _attack(random, fighter, foe)


def _attack(random: Random, fighter: Fighter, foe: Fighter) -> Iterator[str]:
    verb = random.choice(list(BLOWS))
    blow = f"{random.choice(MANNERS)}{verb} {foe.as_object} {random.choice(BLOWS[verb])} {random.choice(SPOTS)}"
    hit = random.random() < 0.5
    yield f"{fighter.name}: /try {blow}. {'Успех' if hit else 'Неудача'}"
    if not hit:
        yield f"{foe.name}: /me {random.choice(MANNERS)}{random.choice(('уклоняется', 'уворачивается'))} от удара."
        return
    foe.hp -= 1
    yield f"{GM}: /do Удар {random.choice(('достигает цели', 'оставляет рану', 'точен'))}. {foe.name} теряет 1 ХП."
    if foe.hp and random.random() < 0.3:
        yield f"{foe.name}: (( у меня {foe.hp} ХП ))"
