"""Short chat logs for tests, read and replayed without files or a store."""

from domain.cast import Cast
from ingest.load import from_bytes
from ingest.read import read_thread
from parser.reading import read
from projections.replay import replay

DUEL = ("Остап: /roll d20 = 15", "Ганна: /roll d20 = 6")
HIT = "Остап: /try рублю Ганну мечом по плечу Успех"
MISS = "Остап: /try рублю Ганну мечом по плечу Провал"
REPLY = "Ганна: /try колю Остапа копьём в ногу Провал"


def events_of(*lines, cast=None):
    return read(read_thread([from_bytes("\n".join(lines).encode(), "log.txt")]), cast or Cast())


def fights_of(*lines, cast=None):
    return replay(events_of(*lines, cast=cast), cast or Cast()).fights


def fight_of(*lines, cast=None):
    (fight,) = fights_of(*lines, cast=cast)
    return fight


def hp(fight):
    return {one.name: one.hp for one in fight.combatants}


def findings(fight):
    return [(one.rule, one.level.value, one.actor) for one in fight.findings if one.level != "note"]


def accusations(*lines):
    return [rule for rule, level, _ in findings(fight_of(*DUEL, *lines)) if level == "violation"]
