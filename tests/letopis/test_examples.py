import pytest

import letopis
from letopis.commands.arguments import EXAMPLE
from letopis.examples import example

MILL = {"16": ("extra-action", "violation"), "22": ("hp-mismatch", "violation")}
BRIDGE = {
    "17": ("extra-action", "violation"),
    "20": ("wrong-action-cost", "question"),
    "23": ("hp-mismatch", "violation"),
}
LIGHTHOUSE = {
    "10": ("on-cooldown", "violation"),
    "13": ("through-wall", "violation"),
    "16": ("contested-outcome", "question"),
}
CELLAR = {"19": ("wrong-hit", "violation"), "21": ("extra-attack", "violation"), "24": ("hp-mismatch", "question")}


@pytest.mark.parametrize(
    ("rules", "language", "slips", "hp", "unread"),
    [
        ("try", "ru", MILL, {"Агата": 2, "Тихон": 0}, []),
        ("try", "en", BRIDGE, {"Maren": 2, "Corvin": 0}, ["24"]),
        ("openclose", "ru", LIGHTHOUSE, {"Ярина": 8, "Лукьян": 0}, ["15"]),
        ("openclose", "en", LIGHTHOUSE, {"Isolde": 8, "Garrick": 0}, ["15"]),
        ("dnd5e", "ru", CELLAR, {"Огр": 0, "Веста": 15, "Мирон": 10}, []),
        ("dnd5e", "en", CELLAR, {"Ogre": 0, "Brenna": 15, "Osric": 10}, []),
    ],
)
def test_an_example_audits_to_the_slips_written_into_it(rules, language, slips, hp, unread):
    report = letopis.audit(example(rules, language))
    (fight,) = report.fights
    assert fight.rules == rules
    assert [(finding.post, (finding.rule, finding.level)) for finding in report.all_findings] == list(slips.items())
    assert {combatant.name: combatant.hp for combatant in fight.combatants} == hp
    assert [quote.post for quote in (*fight.unread, *report.unread)] == unread


def test_the_example_of_the_command_line_is_the_mill():
    assert EXAMPLE.name == "mill.txt"
