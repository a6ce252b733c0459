"""What holds of any fight, however lawless."""

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cast import Cast
from projections.replay import replay
from tests.chat import events_of

NAMES = ("Остап", "Ганна", "Тарас")
OBJECTS = ("Остапа", "Ганну", "Тараса")
SHAPES = (
    "/try рублю {other} мечом {outcome}",
    "/try бью {other} кулаком {outcome}",
    "/try колю {other} в горло {outcome}",
    "/try перевязываю {other}, первая помощь {outcome}",
    "/try беру {other} в захват {outcome}",
    "/try уворачиваюсь {outcome}",
    "/try помеха {outcome}",
    "/do кровь (-{number} ХП)",
    "/me пью зелье лечения (+{number} ХП)",
    "/me бегу {number} блоков",
    "/me ухожу в защиту",
    "/me падаю без сознания",
    "/roll d20 = {number}",
    "(( у меня {number} хп ))",
    "(( отмена ))",
    "(( раунд {number} ))",
)
LINES = st.builds(
    lambda name, shape, **parts: f"{name}: {shape.format(**parts)}",
    st.sampled_from((*NAMES, *NAMES, "ГМ")),
    st.sampled_from(SHAPES),
    other=st.sampled_from(OBJECTS),
    outcome=st.sampled_from(("Успех", "Провал")),
    number=st.integers(1, 5),
)
LOGS = st.lists(LINES, min_size=8, max_size=40).map(lambda lines: ["Остап: /try рублю Ганну мечом Успех", *lines])


@settings(max_examples=150)
@given(LOGS)
def test_damage_never_raises_hp_and_hp_never_passes_the_maximum(lines):
    fights = replay(events_of(*lines), Cast()).fights
    for fight in fights:
        for one in fight.combatants:
            before = one.start_hp
            for change in (change for change in fight.hp_changes if change.name == one.name):
                if None not in (before, change.hp) and change.cause in ("hit", "harm"):
                    assert change.change < 0
                    assert change.hp <= before
                assert None in (change.hp, one.max_hp) or 0 <= change.hp <= one.max_hp
                before = change.hp


@settings(max_examples=150)
@given(LOGS, st.integers(1, 40))
def test_a_shorter_replay_agrees_with_the_hp_changes_up_to_its_post(lines, post):
    events = events_of(*lines)
    whole = replay(events, Cast()).fights
    part = replay([event for event in events if float(event.post) <= post], Cast()).fights
    for fight, so_far in zip(whole, part, strict=False):
        changes = [change for change in fight.hp_changes if float(change.post) <= post]
        assert [(one.name, one.change) for one in so_far.hp_changes] == [(one.name, one.change) for one in changes]
        for one in so_far.combatants:
            assert one.hp == [one.start_hp, *(change.hp for change in so_far.hp_changes if change.name == one.name)][-1]
