"""What a hit costs by its danger level, as a range where the words leave it open."""

from collections.abc import Sequence

from parser.chat.deeds import MEANS
from parser.text import Text

Harm = tuple[int, int, int]  # at least, most likely, at most
HARMLESS: Harm = (0, 0, 0)
UNLIKELY_TO_WOUND: Harm = (0, 0, 2)
ANY_AMOUNT = 99
_ARTICLE_AND_EPITHET = 2  # words between "with" and its noun


def is_armed(text: Text, blow: int) -> bool | None:
    """Whether the blow is dealt with a real weapon or spell. None where the words do not say."""
    if "training" in text:
        return False
    blunt, sharp = _blunt_means(text), text.places("weapon", "spell", "scroll")
    if blunt and sharp:
        named = (*blunt, *sharp)
        means = [at for at in named if _is_instrument(text, at) or text.means(at, "strike")]
        return min(means or named, key=lambda at: (at < blow, abs(at - blow))) in sharp
    if blunt and not any(_is_instrument(text, at) for at in blunt) and _names_unknown_means(text):
        return None
    if blunt:
        return text.means(blow, "shoot") and not text.means(blow, "blunt")
    return True if sharp or text.any("cut", "shoot", "cast") else None


def _blunt_means(text: Text) -> list[int]:
    """A knee or a foot may only be what the attacker stands on, or where a blade lands."""
    places = text.places("blunt")
    if cuts := text.places("cut", "shoot"):
        places = [at for at in places if at > cuts[0] and not text.means(at, "body", "strike")]
    return [at for at in places if not text.means(at - 1, "overhead", "from", "each") or text.means(at, "strike")]


def _is_instrument(text: Text, at: int) -> bool:
    lead = text.words[max(text.clause(at).start, at - _ARTICLE_AND_EPITHET - 1) : at + 1]
    return text.words[at].is_likely("ablt") or any(word.text == "with" for word in lead)


def harm(
    text: Text, narrations: Sequence[Text], *, armed: bool | None, usually_armed: bool | None, creature: bool
) -> Harm:
    vital = any(not text.means(at, "blunt") for at in text.places("vital")) or ("mighty" in text and "spell" in text)
    told_worse = any(told.any("vital", "mighty") for told in narrations)
    if vital and _lands_elsewhere(text):
        vital, told_worse = False, True
    if armed is False:
        if "training" in text:
            return HARMLESS
        may_wound = vital or creature or text.any("makeshift", "weapon", "spell", "mighty")
        may_wound = may_wound or ("push" in text and any(told.any("collapse", "down") for told in narrations))
        return UNLIKELY_TO_WOUND if may_wound else HARMLESS
    if armed is None:
        bruised = any("bruise" in told for told in narrations)
        only_shoves = "push" in text and set(text.places("strike")) <= set(text.places("push"))
        if bruised or only_shoves or usually_armed is False:
            return UNLIKELY_TO_WOUND
    least = 1 if armed or (usually_armed and "strike" in text and not _names_unknown_means(text)) else 0
    if vital:
        return (least, 2, ANY_AMOUNT)
    if told_worse:
        return (least, 1, ANY_AMOUNT)
    heavy = text.any("heavy", "mighty", "bomb") or any("heavy" in told for told in narrations)
    return (least, 1, 2 if heavy or (creature and armed is None) else 1)


def _names_unknown_means(text: Text) -> bool:
    return any(
        (word.is_likely("NOUN", "ablt") and not word.senses)
        or (word.text == "with" and not text.within(range(at, text.clause(at).stop), *MEANS, "body", "heavy"))
        for at, word in enumerate(text.words)
    )


def _lands_elsewhere(text: Text) -> bool:
    """The last blow's own words name a part of the body, and no vital one."""
    blows = text.places("strike")
    own = range(blows[-1], text.clause(blows[-1]).stop) if blows else range(0)
    is_a_place = all(text.means(at, "body") or text.words[at].is_likely("NOUN") for at in text.places("vital"))
    is_clarified = any(text.within(range(own.stop, at), "await", "towards") for at in text.places("vital"))
    return is_a_place and not is_clarified and text.within(own, "body") and not text.within(own, "vital", "heavy")
