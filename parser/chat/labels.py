"""A player's own labels, such as «(бонусное действие)». They are taken at their word."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed
from parser.text import Text

LABELS = {
    "main": Cost.MAIN,
    "bonus": Cost.BONUS,
    "reaction": Cost.REACTION,
    "legendary": Cost.LEGENDARY,
    "free": Cost.FREE,
}
_ALWAYS_MAIN = (Kind.DEFEND, Kind.DISENGAGE, Kind.GRAPPLE, Kind.ESCAPE, Kind.HELP, Kind.READY, Kind.FIRST_AID)


def apply_labels(text: Text, deeds: list[Deed]) -> list[tuple[int, Cost]]:
    """Give each label to the deed that it stands by, and return those that stand by none."""
    spare: list[tuple[int, Cost]] = []
    if not text.any(*LABELS):
        return spare
    for at, cost in sorted((at, cost) for sense, cost in LABELS.items() for at in text.said.get(sense, ())):
        is_adjective = cost is not Cost.REACTION and text.means(at + 1, "weapon")
        if is_adjective or text.means(at + 1, "not") or text.within(text.clause(at), "left"):
            continue
        if deed := _labelled(text, at, [deed for deed in deeds if not deed.labelled and deed.kind is not Kind.MOVE]):
            label(deed, cost, text)
        elif not any(deed.labelled and deed.cost is cost for deed in deeds):
            spare.append((at, cost))
    return spare


def label(deed: Deed, cost: Cost, text: Text) -> None:
    is_scroll = "scroll" in text and "quick" not in text
    if deed.kind in _ALWAYS_MAIN or is_scroll or (deed.kind is Kind.ATTACK and deed.cost is Cost.MAIN):
        deed.marks.add(Mark.MAIN_BY_RULE)
    if deed.kind is not Kind.CONCENTRATION_CHECK and Mark.OPPORTUNITY not in deed.marks:
        deed.cost = cost
    deed.labelled = True
    deed.doubts -= {Doubt.KIND, Doubt.COST}


def _labelled(text: Text, at: int, deeds: list[Deed]) -> Deed | None:
    clause = text.clause(at)
    beside = [deed for deed in deeds if deed.at in clause and not text.within(range(*sorted((at, deed.at))), "and")]
    before = [deed for deed in deeds if deed.at < at]
    leads = text.word(clause.stop).text == ":" or not before
    candidates = beside or ([deed for deed in deeds if deed.at > at] if leads else before)
    return min(candidates, key=lambda deed: abs(deed.at - at), default=None)
