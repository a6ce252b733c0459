import pytest

from domain.cast import Cast
from domain.events import InjuryTold
from parser.reading import read
from tests.ingest.logs import thread_of

RUSSIAN = """\
Агата: /roll d20 — 16
Тихон: /roll d20 — 9
Агата: /try рубит Тихона саблей по плечу. Успех
Мастер: /do Тихон теряет 1 ХП.
Тихон: /try бьёт Агату топором в бок. Неудача
"""
ENGLISH = """\
Ada: /roll d20 — 16
Tom: /roll d20 — 9
Ada: /try slashes Tom with her sabre. Success
GM: /do Tom loses 1 HP.
Tom: /try swings his axe at Ada. Failure
"""


def injuries(line):
    if ": /" not in line and "((" not in line:
        line = f"{'GM' if line.isascii() else 'Мастер'}: /do {line}"
    events = read(thread_of((ENGLISH if line.isascii() else RUSSIAN) + line + "\n"), Cast())
    return [f"{event.subject} {event.injury}" for event in events if isinstance(event, InjuryTold)]


@pytest.mark.parametrize(
    ("line", "injury"),
    [
        ("Тихон лишился левого глаза.", "Тихон eye"),
        ("Агата отрубает Тихону руку.", "Тихон limb"),
        ("Сабля отсекает правую кисть Тихона.", "Тихон limb"),
        ("Тихон остаётся без руки.", "Тихон limb"),
        ("Тихон с криком теряет руку и воет от боли.", "Тихон limb"),
        ("Тихону оторвало ногу.", "Тихон limb"),
        ("Рука Тихона отрублена по локоть.", "Тихон limb"),
        ("Тихон не успевает отскочить и теряет руку.", "Тихон limb"),
        ("У Тихона раздроблено колено.", "Тихон bone"),
        ("Клинок пробивает Тихону лёгкое.", "Тихон organ"),
        ("Агата получает тяжёлые ожоги.", "Агата burn"),
        ("Агата теперь проклята.", "Агата curse"),
        ("На Агату ложится проклятие.", "Агата curse"),
        ("Тихон заражён трупной гнилью.", "Тихон infection"),
        ("Агата теряет связь с магией.", "Агата magic"),
        ("Душа Тихона повреждена.", "Тихон soul"),
        ("Тихон: /me теряет правый глаз", "Тихон eye"),
        ("Агата: /try отрубает Тихону руку саблей. Успех", "Тихон limb"),
        ("Tom loses his left eye.", "Tom eye"),
        ("The blade severs Tom's arm at the elbow.", "Tom limb"),
        ("Ada cuts off Tom's hand.", "Tom limb"),
        ("Ada cuts Tom's hand off.", "Tom limb"),
        ("Tom's knee is shattered.", "Tom bone"),
        ("Ada is badly burned.", "Ada burn"),
        ("Ada is cursed.", "Ada curse"),
        ("A curse falls upon Ada.", "Ada curse"),
        ("Tom: /me loses his right hand", "Tom limb"),
    ],
)
def test_an_injury_that_is_told_is_read(line, injury):
    assert injuries(line) == [injury]


@pytest.mark.parametrize(
    "line",
    [
        "Тихон чуть не лишился глаза.",
        "Тихон не теряет руку.",
        "Тихон потеряет руку.",
        "Тихон может потерять руку.",
        "Если Тихон теряет руку, бой окончен.",
        "Тихон потерял руку?",
        "Агата кричит, что Тихон потерял руку.",
        "Тихон остаётся без ответа.",
        "Тихон потерял глаз много лет назад.",
        "Тихон теряет голову от ярости.",
        "Тихон теряет 1 ХП, рука в крови.",
        "Тихон отрывает глаза от земли.",
        "Агата отрывает руку Тихона от горла.",
        "Агата выбивает меч из руки Тихона.",
        "Агата теряет руку Тихона в толпе.",
        "Тихон заражён азартом.",
        "Проклятый Тихон ещё стоит.",
        "Тихон шлёт проклятия.",
        "Прохожий теряет руку.",
        "«Тихон потерял руку», — несётся по рядам.",
        "Агата: /try отрубает Тихону руку саблей. Неудача",
        "Агата: /me отрубает Тихону руку",
        "Агата: (( Тихон теряет руку, ага ))",
        "Агата: /me грозится отрубить Тихону руку",
        "Tom nearly loses an eye.",
        "Tom will lose his arm.",
        "Tom doesn't lose his arm.",
        "Tom loses his hand axe.",
        "Tom loses the upper hand.",
        "Tom lost an arm and a leg.",
        "Ada tries to cut off Tom's hand.",
        "Ada cuts Tom's hand.",
        "Tom cursed under his breath.",
        "Tom is cursed with bad luck.",
        "Tom is cursing loudly.",
        "Tom's arm crushes the door.",
    ],
)
def test_what_did_not_happen_is_no_injury(line):
    assert injuries(line) == []


def test_an_injury_counts_once_and_only_near_a_fight():
    told = "Мастер: /do Тихон теряет глаз.\n"
    assert injuries(told + told.replace("теряет глаз", "лишился глаза")) == ["Тихон eye"]
    assert injuries("".join(f"Агата: (( чай {n} ))\n" for n in range(60)) + told) == []
