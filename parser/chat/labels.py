"""A player's own labels, such as «(бонусное действие)». They are taken at their word."""

from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed, attempted, blow_at
from parser.text import Text

LABELS = {
    "main": Cost.MAIN,
    "bonus": Cost.BONUS,
    "reaction": Cost.REACTION,
    "legendary": Cost.LEGENDARY,
    "free": Cost.FREE,
}
_GOVERNING = ("с", "со", "от", "без")
_LONGEST_BARE_LABEL = 3
_ALWAYS_MAIN = (Kind.DEFEND, Kind.DISENGAGE, Kind.GRAPPLE, Kind.ESCAPE, Kind.HELP, Kind.READY, Kind.FIRST_AID)


def labels_in(text: Text) -> list[tuple[int, Cost]]:
    if not text.any(*LABELS):
        return []
    return sorted(
        (at, cost)
        for sense, cost in LABELS.items()
        for at in text.said.get(sense, ())
        if not (_is_a_plain_word(text, at, cost) or text.means(at + 1, "not") or text.within(text.clause(at), "left"))
    )


def apply_labels(text: Text, deeds: list[Deed]) -> list[tuple[int, Cost]]:
    """Give each label to the deed that it stands by, and return those that stand by none."""
    spare: list[tuple[int, Cost]] = []
    for at, cost in labels_in(text):
        if deed := _labelled(text, at, [deed for deed in deeds if not deed.labelled and deed.kind is not Kind.MOVE]):
            label(deed, cost, text)
        elif not any(deed.labelled and deed.cost is cost and not _labels_anew(text, at, deed) for deed in deeds):
            spare.append((at, cost))
    return spare


def _labels_anew(text: Text, at: int, labelled: Deed) -> bool:
    """The same label in brackets, after a later sentence with a verb of its own."""
    lead = range(text.sentence(at).start, at)
    return (
        text.word(at - 1).text == "("
        and labelled.at < lead.start
        and any(text.words[one].is_likely("VERB") for one in lead)
    )


def is_for_a_deed_apart(text: Text, at: int) -> bool:
    """A label in a /me that leads into a /try is for something else than that roll."""
    return "potion" in text or attempted(text).kind in (Kind.OTHER, Kind.HEAL) or stands_by_no_blow(text, at)


def stands_by_no_blow(text: Text, at: int) -> bool:
    return blow_at(text) is None and len(text.clause(at)) > _LONGEST_BARE_LABEL


def label(deed: Deed, cost: Cost, text: Text) -> None:
    is_scroll = "scroll" in text and "quick" not in text
    if deed.kind in _ALWAYS_MAIN or is_scroll or (deed.kind is Kind.ATTACK and deed.cost is Cost.MAIN):
        deed.marks.add(Mark.MAIN_BY_RULE)
    if deed.kind is not Kind.CONCENTRATION_CHECK and Mark.OPPORTUNITY not in deed.marks:
        deed.cost = cost
    deed.labelled = True
    deed.doubts -= {Doubt.KIND, Doubt.COST}


def _is_a_plain_word(text: Text, at: int, cost: Cost) -> bool:
    """A label stands apart from the story's grammar: it describes no noun, and no word describes or governs it."""
    word, before, after = text.words[at], text.word(at - 1), text.word(at + 1)
    if word.text.isascii():
        return text.means(at + 1, "weapon") or (word.text.startswith("react") and "reaction" not in word.lemmas)
    if cost is not Cost.REACTION:
        return word.is_likely("ADJF") and after.is_likely("NOUN") and not {"use", "strike"}.intersection(after.senses)
    if text.within(range(at - 2, at), "use") or len(text.clause(at)) == 1:
        return False
    is_described = before.is_likely("ADJF") and not text.means(at - 1, "ordinal-2", "number-1")
    is_governed = before.text in _GOVERNING or text.means(at - 1, "him", "her") or text.within(text.clause(at), "not")
    has_an_owner = after.text == "у" or (after.may_be("NOUN", "gent") and not (after.capital or after.senses))
    is_an_object = before.is_likely("VERB") and not before.senses and after.pause
    return is_described or is_governed or has_an_owner or is_an_object


def _labelled(text: Text, at: int, deeds: list[Deed]) -> Deed | None:
    clause = text.clause(at)
    beside = [deed for deed in deeds if deed.at in clause and not text.within(range(*sorted((at, deed.at))), "and")]
    before = [deed for deed in deeds if deed.at < at]
    leads = text.word(clause.stop).text == ":" or not before
    candidates = beside or ([deed for deed in deeds if deed.at > at] if leads else before)
    return min(candidates, key=lambda deed: abs(deed.at - at), default=None)
