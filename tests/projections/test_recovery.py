from datetime import UTC, datetime, timedelta

import pytest

from domain.events import Life
from projections.annals import Annals, Death, Entry, Part, Waiver
from projections.identities import Identities
from projections.recovery import Calendar

NOON = datetime(2024, 5, 4, 12)
HOUR = timedelta(hours=1)


def thread(name, time, *, dies=False, has_gaps=False, waivers=()):
    sums = dict.fromkeys(("damage_dealt", "damage_taken", "healing_given", "healing_received", "knockouts"), 0)
    span = {"first_post": "1", "last_post": "9", "began": time, "ended": time}
    part = Part(thread=name, fight=1, rules="try", name="Ada", life=Life.UP, left=False, injuries=(), **span, **sums)
    death = Death(post="9", author="GM", quote="Ada falls.", rest_from=time, doubted=False) if dies else None
    entry = Entry(part=part, number=1, creature=False, nameless=False, acted=time, death=death)
    return Annals(thread=name, title=name, by_line=True, has_gaps=has_gaps, entries=(entry,), waivers=waivers)


@pytest.mark.parametrize(
    ("time", "of_the_death", "doubts"),
    [
        (NOON + 23 * HOUR, {}, [None]),
        (NOON + 24 * HOUR, {}, []),
        (NOON, {}, []),
        (NOON.replace(tzinfo=UTC) + 20 * HOUR, {}, ["time"]),
        (NOON.replace(tzinfo=UTC) + 38 * HOUR, {}, []),
        (NOON + HOUR, {"has_gaps": True}, ["gap"]),
        (NOON + HOUR, {"waivers": (Waiver("ada", doubted=True),)}, ["gm-call"]),
        (NOON + HOUR, {"waivers": (Waiver("Bo"),)}, [None]),
    ],
)
def test_a_death_elsewhere_is_held_against_a_fighter_only_as_far_as_it_is_proved(time, of_the_death, doubts):
    calendar = Calendar([thread("other", NOON, dies=True, **of_the_death)], Identities([]))
    falls = calendar.falls_before(thread("own", time))
    assert [fall.unless for fall in falls.get(1, {}).values()] == doubts
