from pathlib import Path

import pytest

from domain.cast import House
from letopis import pipeline
from projections.timeline import timeline
from tests.openclose import ON_A_MAP, events_of

FIXTURES = Path(__file__).parents[2] / "fixtures"
# The readings of these put some events before those of earlier posts.
REORDERED = ("dnd5e/caravan-gnoll", "dnd5e/sunken-barge", "try/crypt-skeletons-next-line")


@pytest.mark.parametrize("case", [*REORDERED, "openclose/night-market-two-fights", "other/scarab-gallery-percentile"])
def test_each_frame_is_what_a_replay_as_far_as_its_post_shows(case):
    reading = pipeline.read(sorted((FIXTURES / case).glob("log*")))
    posts = reading.thread.posts
    places = {post.id: place for place, post in enumerate(posts)}
    fights = pipeline.replayed(reading).fights
    assert fights
    for whole in fights:
        frames = timeline([event for event in reading.events if event.fight == whole.number], places, House())
        assert len(frames) > 3
        for frame in frames:
            so_far = pipeline.replayed(reading, posts[frame.place].id).fights
            (fight,) = (one for one in so_far if one.number == whole.number)
            assert frame.round == fight.rounds
            assert [(name, one.hp, one.max_hp, one.temp_hp, one.life) for name, one in frame.fighters.items()] == [
                (one.name, one.hp, one.max_hp, one.temp_hp, one.life) for one in fight.combatants
            ]


def test_a_frame_keeps_the_cells_of_its_own_time():
    events = events_of(*ON_A_MAP, "Рысь: Стреляю в Филина.", "Филин: Стреляю в Рысь.", "Рысь: Перемещаюсь на C3.")
    frames = timeline([one for one in events if one.fight is not None], {str(n): n for n in range(1, 7)}, House())
    assert [frame.fighters["Рысь"].cell for frame in frames[-2:]] == [(1, 2), (2, 3)]
