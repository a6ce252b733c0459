from datetime import datetime

import pytest

from ingest.times import day_comes_first, machine_time, written_time


@pytest.mark.parametrize(
    "text",
    [
        "2024-05-14 18:22",
        "14.05.24, 18:22",
        "Вт май 14, 2024 6:22 pm",
        "14 мая 2024 г. в 18:22",
        "14th May 2024, 18:22",
        "May 14, 2024 at 6:22\u202fPM",
        "05-14-2024, 06:22 PM",
        "Марк77 » 14/05/2024 18:22",
    ],
)
def test_a_date_is_read_however_a_forum_writes_it(text):
    assert written_time(text) == datetime(2024, 5, 14, 18, 22)


@pytest.mark.parametrize("text", ["Вчера 18:22", "03-04-2024, 18:22", "31.02.2024 18:22", "1d20", ""])
def test_a_date_in_doubt_is_not_guessed(text):
    assert written_time(text) is None


def test_another_date_on_the_page_tells_day_from_month():
    day_first = day_comes_first(["03-04-2024, 18:22", "03-25-2024, 10:00"])
    assert written_time("03-04-2024, 12:05 AM", day_first) == datetime(2024, 3, 4, 0, 5)


@pytest.mark.parametrize("stamp", ["2:46 PM", "9" * 40, ""])
def test_a_stamp_that_is_no_time_gives_none(stamp):
    assert machine_time(stamp) is None
