"""The rules that a tabletop's chat gives no means to check, by reason."""

from domain.cast import RulebookId
from domain.posts import Thread

_FIFTH_EDITION = {
    "chat-has-no-turns": (
        "out-of-turn", "extra-action", "extra-attack", "extra-bonus-action", "extra-reaction", "acts-while-surprised",
        "illegal-offhand-attack", "stale-readied-action", "missing-death-save", "mount-action",
    ),
    "chat-has-no-hp": (
        "acts-while-down", "damage-on-miss", "wrong-damage", "hp-mismatch", "overheal", "wrong-hit", "stacked-temp-hp",
        "wrong-death-save", "wrong-life-state",
    ),
    "chat-has-no-map": ("move-too-far", "out-of-range", "unprovoked-attack", "moves-while-grappled", "wrong-roll-mode"),
}  # fmt: skip
_ANY_SYSTEM = {
    "chat-has-no-reasons": ("repeated-roll", "misreported-roll"),
    "chat-has-no-history": ("edited-after-roll", "deleted-roll"),
}


def unchecked(thread: Thread, rules: RulebookId | None) -> list[tuple[str, tuple[str, ...]]]:
    if rules:
        lacks = [*_FIFTH_EDITION.items(), ("chat-has-no-reasons", ("wrong-contest",))]
    else:
        lacks = [("system-not-5e", ("out-of-turn", "extra-action", "wrong-damage", "hp-mismatch"))]
    lacks += _ANY_SYSTEM.items()
    if not thread.marks_rolls:
        lacks.append(("text-has-no-marks", ("forged-roll",)))
    if rules and thread.reader == "roll20-text":
        lacks.append(("copy-has-no-dice", ("wrong-critical",)))
    return lacks
