"""Long fights and long posts."""

import pytest

from benchmarks import forum_threads
from domain.cast import Cast, House
from domain.events import RoundAction, Unread
from domain.openclose.fight import OpenCloseFight
from letopis import pipeline
from parser.openclose import reading
from tests.openclose import ON_A_MAP, deeds_of, events_of, thread_of

ROUND_ONE = (*ON_A_MAP, "Рысь: Открываю. Стреляю дважды.", "Филин: Закрываю. Стреляю дважды.")
AMENDED_ROUNDS = (
    "Рысь: Открываю. Использую Бинт на себя, затем ухожу в укрытие.",
    "Филин: Закрываю. Стреляю, затем шаг на D3.",
    "Мастер: Бросок на укрытие: [1d20 = 17]. Укрытие держит.",
    "Филин: Открываю. Шаг на D2, затем ухожу в укрытие.",
    "Филин: Отменяю шаг.",
    "Рысь: Закрываю. Стреляю, второе действие пропускаю.",
    "Мастер: Бросок на укрытие: [1d20 = 15]. Укрытие держит.",
)


def test_a_resumed_fold_equals_one_made_from_the_start():
    thread = thread_of(*ON_A_MAP, *AMENDED_ROUNDS * 4)
    (bout,) = reading._read(list(thread.posts), thread, Cast(), ()).bouts
    fresh = OpenCloseFight(bout.began, House())
    for _, event in bout.events:
        fresh.reach(event)
        fresh.apply(event)
    assert fresh.rounds == 8
    assert repr(bout.fold.combatants) == repr(fresh.combatants)
    for part in ("attempts", "last_rolls", "ledger", "steps", "field"):
        assert getattr(bout.fold, part) == getattr(fresh, part)


def test_amending_a_long_fight_folds_each_event_only_a_few_times(monkeypatch):
    folded, apply = [], OpenCloseFight.apply
    monkeypatch.setattr(OpenCloseFight, "apply", lambda fight, event: (folded.append(event), apply(fight, event)))
    events = events_of(*ON_A_MAP, *AMENDED_ROUNDS * 20)
    assert len(events) < len(folded) < 8 * len(events)


@pytest.mark.parametrize(("shape", "fights"), [("endless_fight", 1), ("many_fights", 2), ("many_posters", 2)])
def test_the_benchmark_threads_are_recognised_without_being_told_the_rules(tmp_path, shape, fights):
    path = tmp_path / "thread.json"
    path.write_text(getattr(forum_threads, shape)(48), encoding="utf-8")
    played = pipeline.judge(pipeline.read([path]))
    assert [fight.rules for fight in played.fights] == ["openclose"] * fights


def test_a_turn_at_the_end_of_a_very_long_paragraph_is_read():
    story = "Над площадью висит пыль. " * 300
    assert deeds_of(*ROUND_ONE, f"Филин: {story}Открываю. Стреляю дважды.") == ["attack", "attack"]


def test_a_turn_of_endless_deeds_is_cut_short():
    events = events_of(*ROUND_ONE, "Филин: Открываю. " + "Затем стреляю. " * 200)
    assert 2 <= sum(isinstance(one, RoundAction) and one.post == "6" for one in events) <= 30


@pytest.mark.parametrize(
    ("words", "unread"),
    [
        ("Opening round 2. Here goes nothing: boom!", True),
        ("Открываю раунд 2. Была не была: бабах!", True),
        ("Открываю раунд 2. Ничего не поделаешь: бдыщ!", True),
        ("Opening round 2. I do nothing.", False),
        ("Открываю раунд 2. Ничего.", False),
        ("Открываю раунд 2. Не стреляю.", False),
        ("Открываю раунд 2. Стрелять не стану.", False),
    ],
)
def test_an_announced_turn_with_no_deed_is_unread_unless_it_passes(words, unread):
    assert any(isinstance(event, Unread) for event in events_of(*ROUND_ONE, f"Филин: {words}")) is unread
