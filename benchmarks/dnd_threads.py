"""Seeded play-by-post threads of D&D 5e in prose and typed rolls, as a Discord export holds them."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice, product
from random import Random

GM = "Мастер"
PARTY = {"Тихон": "воин", "Агата": "плут", "Прохор": "варвар", "Злата": "следопыт"}
SYLLABLES = ("гр", "бр", "кр", "др", "тр", "хр", "скр", "згр"), ("аз", "уг", "ыш", "ом", "ур", "аг", "ух", "ыз")
BLOWS = ("Рублю", "Бью", "Атакую")
WEAPONS = ("Длинный меч", "Секира", "Булава", "Боевой топор")
COLOUR = ("", "", "Факел чадит и гаснет. ", "Под ногами хрустит гравий. ", "С потолка капает вода. ", "Пахнет гарью. ")
HERO_HP, HERO_AC, FOE_HP, FOE_AC = 44, 16, 30, 13

Message = tuple[str, str]


@dataclass
class Fighter:
    name: str
    hp: int
    max_hp: int
    ac: int


def thread(size: int, *, seed: int = 1, endless: bool = False, new_names: bool = False) -> str:
    """So many posts. In an `endless` fight foe follows foe. Without `new_names`, eight names come round again."""
    messages = [
        {"id": str(number), "author": {"id": author, "name": author, "isBot": False}, "content": text}
        for number, (author, text) in enumerate(islice(_play(Random(seed), endless, new_names), size), 1)
    ]
    return json.dumps({"guild": {"id": "1"}, "messages": messages}, ensure_ascii=False)


def _play(random: Random, endless: bool, new_names: bool) -> Iterator[Message]:
    party = [Fighter(name, HERO_HP, HERO_HP, HERO_AC) for name in PARTY]
    rounds = count(1)
    for number, name in enumerate(_foe_names(new_names)):
        if not endless or not number:
            rounds = count(1)
            for hero in party:
                hero.hp = HERO_HP
                yield hero.name, f"{hero.name}, {PARTY[hero.name]} 3: КД {HERO_AC}, {HERO_HP}/{HERO_HP} хп"
        foe = Fighter(name, FOE_HP, FOE_HP, FOE_AC)
        yield GM, f"{name}: КД {FOE_AC}, {FOE_HP}/{FOE_HP} хп"
        while foe.hp:
            yield GM, f"Раунд {next(rounds)}."
            yield from _round(random, party, foe)
        yield GM, f"{name} мёртв." + ("" if endless else " Бой окончен.")


def _foe_names(new_names: bool) -> Iterator[str]:
    starts, parts = SYLLABLES
    while True:
        for start, *rest in islice(product(starts, parts, parts, parts, parts), 0, None if new_names else 50, 7):
            yield f"{start}{''.join(reversed(rest))}".capitalize()


def _round(random: Random, party: list[Fighter], foe: Fighter) -> Iterator[Message]:
    for hero in party:
        if foe.hp:
            step = random.choice(("", "", f"Подхожу на {random.choice((10, 15, 20))} футов. "))
            blow = f"{random.choice(BLOWS)} {foe.name}а. {_attack(random, foe)}"
            yield hero.name, f"{random.choice(COLOUR)}{step}{blow}"
    target = max(party, key=lambda hero: hero.hp)
    if foe.hp and target.hp > HERO_HP // 2:
        yield GM, f"{foe.name} атакует, цель {target.name}. {_attack(random, target)}"
        yield GM, f"{target.name} {target.hp}/{target.max_hp}, {foe.name} {foe.hp}/{foe.max_hp}"


def _attack(random: Random, target: Fighter) -> str:
    total, damage = random.randint(2, 19) + 5, random.randint(1, 8) + 3
    rolled = f"{random.choice(WEAPONS)}: 1к20+5 = {total}"
    if total < target.ac:
        return f"{rolled}, промах."
    target.hp = max(0, target.hp - damage)
    return f"{rolled}, урон 1к8+3 = {damage}"


if __name__ == "__main__":
    sys.stdout.buffer.write(thread(int(sys.argv[1])).encode())
