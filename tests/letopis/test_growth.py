"""Work grows in step with the input. It is counted in calls, which do not depend on the machine."""

import cProfile
import pstats
import re
from datetime import date, timedelta

import pytest

from benchmarks.logs import log
from letopis import pipeline
from letopis.audited import audited
from letopis.messages import catalogue
from letopis.rulings import making
from letopis.rulings.correcting import Wish, corrections
from letopis.sharing import for_sharing
from letopis.store.address import address_of
from letopis.store.archive import Archive
from tests.letopis.test_campaigns import DEATH

TIMES = 5


@pytest.fixture
def calls(command):
    def count(under, *words):
        """Of the functions whose path holds `under`, so that start-up and the parser do not hide their growth."""
        profile = cProfile.Profile()
        assert profile.runcall(command, *words).status in (0, 1)
        return sum(_calls_from(under, *one) for one in pstats.Stats(profile).stats.items())

    return count


def _calls_from(under, function, figures):
    return sum(made[0] for caller, made in figures[4].items() if under in caller[0].replace("\\", "/"))


def assert_linear(work, size):
    small, large = work(size), work(size * TIMES)
    assert 0 < large < 1.4 * TIMES * small


def test_corrections_cost_in_step_with_the_log(calls, command, saved, tmp_path):
    def work(size):
        db, text = tmp_path / f"{size}.db", log(size)
        command("import", saved(text, f"{size}.txt"), "--thread", "long", "--db", db)
        blows = [str(number) for number, line in enumerate(text.splitlines(), 1) if "/try" in line][::10]
        signature = making.signed("Вера", "рана глубже")

        def make(reading):
            return [one for post in blows for one in corrections(reading, Wish(post=post, amount=2), signature)]

        with Archive(address_of(db)) as archive:
            making.rule(archive, "long", make)
        return calls("parser/corrections/", "audit", "long", "--db", db)

    assert_linear(work, 80)


def test_a_copy_with_many_edits_costs_in_step_with_the_log(calls, command, saved, tmp_path):
    def work(size):
        into, text = ("--thread", "long", "--db", tmp_path / f"{size}.db"), log(size)
        command("import", saved(text, f"{size}.txt"), *into)
        edited = saved(text.replace("Неудача", "Успех"), f"{size}-edited.txt")
        return calls("parser/history/", "import", edited, *into)

    assert_linear(work, 80)


def test_a_chronicle_costs_in_step_with_the_fights_of_a_thread(calls, command, saved, tmp_path):
    def work(size):
        db = tmp_path / f"{size}.db"
        command("import", saved(log(size), f"{size}.txt"), "--db", db)
        return calls("letopis/html/", "chronicle", "-o", tmp_path / f"site{size}", "--db", db)

    assert_linear(work, 80)


def test_a_chronicle_costs_in_step_with_the_threads_of_a_campaign(calls, command, saved, tmp_path):
    def work(size):
        db, days = tmp_path / f"{size}.db", (date(2024, 1, 1) + timedelta(days) for days in range(size))
        for day in days:
            dated = saved(re.sub(r"(?m)^(?=.)", f"[{day} 18:00:00] ", DEATH), f"{day}.txt")
            command("import", dated, "--thread", f"of-{day}", "--campaign", "Север", "--db", db)
        return calls("projections/recovery", "chronicle", "-o", tmp_path / f"site{size}", "--db", db)

    assert_linear(work, 3)


def test_a_log_with_nothing_to_hide_is_shared_as_it_is(duel):
    audit = audited(pipeline.read([duel]), catalogue("en"))
    shared = for_sharing(audit, catalogue("en"))
    assert shared.report is audit.report
    assert shared.reading.events is audit.reading.events
