"""When two clauses tell one deed."""

from domain.events import Kind
from parser.openclose.deeds.attacks import WEAPONS
from parser.openclose.deeds.deed import CARRIES, Deed, Reach


def is_same_deed(last: Deed, deed: Deed, glossing: bool) -> bool:
    """`glossing`: a colon or "that is" stands between them."""
    two_cells = bool(last.cell and deed.cell) and last.cell != deed.cell
    if Kind.COVER in (last.kind, deed.kind) and {last.kind, deed.kind} <= {*CARRIES}:
        return not deed.slot and not two_cells
    if deed.slot or deed.clause.has("again"):
        return False
    if _only_gives_a_figure(last, deed):
        return True
    if not last.shares_sentence(deed.clause):
        return False
    if last.ability and last.key == deed.key and not deed.follows:
        return not (last.cell and deed.cell)
    if last.kind is not deed.kind or (deed.kind is Kind.MOVE and two_cells and not last.ability):
        return False
    if glossing and (last.count == 1 or deed.counted or deed.kind is not Kind.ATTACK):
        return True
    if deed.clause.aside and not last.clause.aside:
        return True
    return _is_same_move(last, deed) if deed.kind is Kind.MOVE else _is_same_blow(last, deed)


def is_named_again(earlier: Deed, deed: Deed) -> bool:
    """A later sentence that names the ability once more says what it does."""
    if not deed.ability or earlier.key != deed.key or deed.slot or deed.follows:
        return False
    return (
        not earlier.shares_sentence(deed.clause) and earlier.mechanics >= deed.mechanics and earlier.told <= deed.told
    )


def merge(last: Deed, deed: Deed) -> None:
    if deed.kind is Kind.COVER or deed.ability:
        last.count = last.count if last.ability else 1
        last.kind, last.ability, last.unlisted = deed.kind, deed.ability, deed.unlisted
    if deed.counted and (not last.ability or deed.clause.has("twice", "thrice", "times")):
        last.count, last.counted = deed.count, True
    if deed.reach.sure and not last.clause.has("shoot") and (deed.firmness >= last.firmness or not last.reach.sure):
        last.reach = deed.reach
    last.told &= deed.told or (deed.noun and not deed.ability)
    last.doubted &= deed.doubted
    last.guessed &= deed.guessed
    last.mechanics |= deed.mechanics
    last.firmness = max(last.firmness, deed.firmness)
    last.targets = last.targets or deed.targets
    last.cell = deed.cell or last.cell
    last.heading = last.heading or deed.heading
    last.length = last.length if deed.length is None else deed.length
    last.gap = last.gap if deed.gap is None else deed.gap
    last.amount = last.amount if deed.amount is None else deed.amount


def _only_gives_a_figure(last: Deed, deed: Deed) -> bool:
    """«Один удар» or «наношу 3 урона» after a blow, even as a sentence of its own, counts or prices that blow."""
    clause = deed.clause
    if not (last.kind is Kind.ATTACK and last.firmness and deed.default_attack) or deed.follows:
        return False
    if last.clause.passage.line != clause.passage.line or deed.targets not in ([], last.targets):
        return False
    if deed.amount is not None:
        return last.amount is None and not (deed.plain or deed.noun or clause.has("body", *WEAPONS))
    bare = deed.noun and deed.counted and len(clause.span) == 2 and not deed.targets
    return bare and not (last.counted or last.noun or last.told or last.ability) and _agree_in_reach(last, deed)


def _agree_in_reach(last: Deed, deed: Deed) -> bool:
    return last.reach in (deed.reach, Reach.UNSAID) or (last.reach.close and deed.reach.close)


def _wields_it(deed: Deed) -> bool:
    """«Бью им» strikes with what was just named."""
    after = [word.text for word in deed.clause.text.words[deed.at + 1 : deed.clause.span.stop]]
    by_pronoun = not {"им", "ею", "ей", "ими"}.isdisjoint(after[:1]) or after[-2:] == ["with", "it"]
    return by_pronoun and not deed.clause.has("body", *WEAPONS)


def _is_same_move(last: Deed, deed: Deed) -> bool:
    complete = last.cell or last.gap is not None or last.length is not None
    if last.ability or last.noun:
        return not (deed.follows or deed.noun or complete)
    return not complete or not (deed.follows or deed.cell or deed.noun or last.gap is not None)


def _is_same_blow(last: Deed, deed: Deed) -> bool:
    if last.targets and deed.targets and last.targets != deed.targets:
        return False
    if deed.noun and not deed.follows and (same := _noun_tells_of(last, deed)) is not None:
        return same
    if deed.guessed or last.guessed:
        return not deed.follows and not (deed.guessed and (last.amount or deed.clause.passage.boxed))
    if deed.ability or last.ability:
        other = deed if last.ability else last
        if not (deed.ability or deed.counted or last.targets) and _wields_it(deed):
            return True
        return not (deed.follows or other.ability or other.plain)
    if not (last.firmness and deed.firmness):
        return True
    return not deed.follows and deed.counted and deed.noun and not last.noun and _agree_in_reach(last, deed)


def _noun_tells_of(last: Deed, noun: Deed) -> bool | None:
    """Whether it only names the last deed's weapon or kind. None where its wording does not show."""
    clause = noun.clause
    listed_twice = last.noun and last.plain and noun.plain and last.clause.words[0].text == clause.words[0].text
    if listed_twice and not last.counted:
        return False
    if noun.counted:
        return None
    if not (noun.ability or clause.has("blow", "ammo")):
        return clause.text.word(clause.span.start - 1).text == ","
    return True if clause.has("basic") and not (last.noun or last.ability) else None
