"""Who runs the game, who their creatures are, and whose each figure is."""

import pytest

from tests.chat import DUEL, fight_of, findings, hp

END_STATE = (2, 3, 3)


def hunt(*, gm="Мастер", name="Огр", whom="огра", intro=None, blow=None, after="Остап -1 ХП"):
    return fight_of(
        f"{gm}: {intro or f'{name}: 5 ХП.'}",
        *DUEL,
        f"{gm}: /roll d20 за {whom} = 3",
        f"Остап: /try рублю {whom} мечом по плечу Успех",
        f"Ганна: /try колю {whom} копьём Провал",
        f"{gm}: /try {blow or f'{name} бьёт Остапа дубиной'} Успех",
        f"{gm}: {after}",
        f"Остап: /try рублю {whom} по ноге Провал",
        f"Ганна: /try колю {whom} копьём в бок Успех",
        f"{gm}: /try {name} бьёт Ганну дубиной Провал",
    )


def assert_read_right(fight, names=("Остап", "Ганна", "Огр")):
    assert (hp(fight), findings(fight)) == (dict(zip(names, END_STATE, strict=True)), [])


@pytest.mark.parametrize("gm", ["Лена (ГМ)", "Lena_DM", "Лена"])
@pytest.mark.parametrize(
    ("name", "whom"), [("Тень", "Тень"), ("Клык", "Клыка"), ("Рыжий", "Рыжего"), ("Страж", "Стража")]
)
def test_a_creature_may_be_named_with_an_everyday_word(gm, name, whom):
    assert_read_right(hunt(gm=gm, name=name, whom=whom), ("Остап", "Ганна", name))


@pytest.mark.parametrize(("name", "called"), [("Ash", "Ash"), ("Sentry", "the sentry"), ("Bog witch", "the bog witch")])
def test_an_english_creature_needs_no_capital(name, called):
    fight = fight_of(
        f"Sam: {called} has 5 HP. Players: 3 HP each.",
        "Tess: /roll d20 = 15",
        "Bram: /roll d20 = 9",
        f"Sam: /roll d20 for {called} = 4",
        f"Tess: /try slash at {called} with my sword Success",
        f"Bram: /try shoot {called} in the arm Success",
        f"Sam: /try {called} claws at Tess Success",
        "Sam: Tess takes 1 damage.",
    )
    assert_read_right(fight, ("Tess", "Bram", name))


@pytest.mark.parametrize(
    "intro",
    [
        "Огр ревёт. Вы двое у входа. У вас по 3 хп, у него 5.",
        "ХП: Остап 3, Ганна 3, Огр 5",
        "Хп стандартные, только у огра 5",
        "Огр, 5 хп. Теперь все д20",
    ],
)
def test_each_figure_of_an_introduction_goes_to_its_owner(intro):
    assert_read_right(hunt(intro=intro))


@pytest.mark.parametrize("blow", ["Он бьёт Остапа дубиной", "Великан бьёт Остапа дубиной", "Остапа огр бьёт дубиной"])
def test_a_gms_attempt_is_their_creatures_however_it_opens(blow):
    assert_read_right(hunt(blow=blow))


@pytest.mark.parametrize(
    "after",
    ["2/3 Остап, 4/5 огр, 3/3 Ганна", "Дверь 1/3, ещё держится", "Ещё удар, и Остап без сознания."],
)
def test_a_gms_words_are_not_pinned_on_the_wrong_fighter(after):
    assert_read_right(hunt(after=after))
