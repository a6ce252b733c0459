"""The words in which a server or a bot answers a /try."""

import re
from enum import IntEnum
from functools import lru_cache

from domain.posts import Roll

TRY = "try"

_ANY_STEM = re.compile("успе|удач|провал|удал|получилось|succe|fail")
_BEFORE_STEM = len("критическая не ")
_WORD = re.compile(
    r"(?<!\w)(?=[бкпнуcsfu])(?:(?P<degree>крит(?:ическ\w{2}|\.)?|почти|crit(?:ical)?) )?"
    r"(?:(?P<failure>не ?(?:успе(?:х|шно)|удач(?:а|но)|удал[оа]сь|получилось)|провал(?:ен[оа]?|ьно|илась)?"
    r"|безуспешно|fail(?:ure|ed|s)?|unsuccessful(?:ly)?)"
    r"|успе(?:х|шно)|удач(?:а|но)|удал[оа]сь|получилось|success(?:ful(?:ly)?)?|succeed(?:ed|s))(?!\w)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?<!\w)(?:если|при|на|в|за|это|про|будет|if|on|a|of|for|to) \Z", re.IGNORECASE)
_ENDS_PHRASE = re.compile(r"\s*+(?:\Z|[^\w\s]|\d)")
_ODDS = r"(?:\d{1,3} ?%|(?:шанс|chance):? \d{1,3} ?%?)"
_NOTHING_MORE = re.compile(rf"(?:[\W_]++|{_ODDS})*+\Z")
_FILLER = re.compile(
    r"(?:[\W_]++|(?:попытк[аи]|результат|итог|исход|бросок|броска|проверка|действие|выпал[оа]?|трай|и"
    rf"|try|attempt|result|outcome|roll|check|has|was|is|s|and)(?![^\W_])|{_ODDS})*+\Z",
    re.IGNORECASE,
)
_BRACKETS = "([{<«*|→⇒>=»"
_DASHES = "-–—:/"
_BEFORE_OUTCOME = " \t([{<«*_|→⇒>=»-–—:,/✓✔✅✗✘❌🎲\ufe0f"
_SIGNS = dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘❌", False)
_OFTEN_TYPED = {"Успех": True, "Успешно": True, "Удачно": True, "Success": True} | dict.fromkeys(
    ("Провал", "Неудача", "Неудачно", "Неуспешно", "Failure"), False
)
_VERDICTS = dict.fromkeys(("hit", "попадание", "попал", "попала"), True) | dict.fromkeys(
    ("miss", "missed", "промах", "мимо", "промазал", "промазала"), False
)
_ANSWERS = {"yes": True, "да": True, "no": False, "нет": False}  # as often a cry as an outcome
_ANNOUNCEMENTS = ("Результат", "Итог", "Исход", "Result", "Outcome")


class Setting(IntEnum):
    """How plainly an outcome word stands apart from the sentence before it."""

    LAST_WORD = 1
    AFTER_DASH = 2
    MARKED = 3  # in brackets, after a bar or an arrow, or capitalised in mid-sentence


def find_outcomes(text: str, least: Setting = Setting.LAST_WORD) -> tuple[Roll, ...]:
    """The outcomes in the text that stand apart at least as plainly as `least`."""
    if not (stem := _ANY_STEM.search(text.lower())):
        return ()
    words = list(_WORD.finditer(text, max(0, stem.start() - _BEFORE_STEM)))
    if len(words) == 1:
        return (_roll(words[0]),) if _setting(text, words[0]) >= least else ()
    found: list[tuple[int, re.Match[str]]] = []
    following = None
    for word in reversed(words):
        adjoins = following is not None and following.start() - word.end() <= 3
        if setting := max(_setting(text, word), found[-1][0] if adjoins else 0):
            found.append((setting, word))
            following = word
    if not found:
        return ()
    # In "if it goes well, I throw him [Failure]" only the plainer of the two is the server's.
    bar = max(least, min(Setting.AFTER_DASH, max(setting for setting, _ in found)))
    return tuple([_roll(word) for setting, word in reversed(found) if setting >= bar])


def may_tell_outcome(text: str) -> bool:
    return _ANY_STEM.search(text.lower()) is not None


def only_outcomes(text: str) -> tuple[Roll, ...]:
    """The outcomes of a text that says nothing else, such as "Result: success"."""
    return _only_outcomes(text) if len(text) < 60 and may_tell_outcome(text) else ()


def loose_outcome(text: str) -> tuple[Roll, ...]:
    """For a known /try with no outcome word: a tick, a verdict such as "Hit", or a mistyped word, at the end."""
    lead, _, last = text.rstrip().rpartition(" ")
    word = last.strip("[]().!*\ufe0f")
    success = _SIGNS.get(word, _verdict(lead, last, word))
    if success is None and word.istitle() and len(word) >= 4:
        from rapidfuzz.distance import OSA

        near = {result for spelling, result in _OFTEN_TYPED.items() if OSA.distance(word, spelling) <= 1}
        success = near.pop() if len(near) == 1 else None
    if success is None:
        return ()
    start = text.rfind(word)
    return (Roll(expression=TRY, success=success, span=(start, start + len(word))),)


def attempt_outcome(text: str) -> tuple[Roll, ...]:
    """The outcome that some servers put first: "успешно попытался …"."""
    word = _WORD.match(text)
    return (_roll(word),) if word and text.startswith((" попыта", " пыта"), word.end()) else ()


def opening_outcome(text: str) -> Roll | None:
    """The outcome that is the text's first sentence."""
    word = _WORD.match(text)
    return _roll(word) if word and text[word.end() :].lstrip()[:1] in ".!,:(—–-" else None


def without_outcomes(text: str, outcomes: tuple[Roll, ...]) -> tuple[str, tuple[Roll, ...]]:
    """Cut the outcomes off the end of the text. Those that more words follow stay, so that it is verbatim."""
    rolls = list(outcomes)
    for index in reversed(range(len(rolls))):
        roll = rolls[index]
        if roll.span is None or not _NOTHING_MORE.match(text, roll.span[1]):
            break
        shorter = text[: roll.span[0]].rstrip(_BEFORE_OUTCOME)
        if shorter.endswith(_ANNOUNCEMENTS):
            shorter = shorter.rpartition(" ")[0].rstrip(_BEFORE_OUTCOME + ".")
        if not shorter:
            break
        text = shorter
        rolls[index] = Roll(expression=TRY, success=roll.success, label=roll.label)
    return text, tuple(rolls)


@lru_cache(maxsize=1024)
def _only_outcomes(text: str) -> tuple[Roll, ...]:
    return tuple(map(_roll, _WORD.finditer(text))) if _FILLER.match(_WORD.sub(" ", text)) else ()


def _verdict(lead: str, last: str, word: str) -> bool | None:
    """What the `word` in the `last` piece of a line says, if it stands apart from the `lead`."""
    if last.startswith(("[", "(")) or lead.endswith(("|", "→", ">")):
        return (_VERDICTS | _ANSWERS).get(word.lower())
    is_denied = lead.lower().rpartition(" ")[2].lstrip("[(*") in ("не", "not", "no")
    is_set_apart = word[:1].isupper() or lead.endswith(tuple(_DASHES))
    return _VERDICTS.get(word.lower()) if is_set_apart and not is_denied else None


def _setting(text: str, word: re.Match[str]) -> int:
    start = word.start()
    before = text[max(0, start - 12) : start]
    mark = before.rstrip(" \t_✓✔✅✗✘❌🎲\ufe0f")[-1:]
    ends_phrase = _ENDS_PHRASE.match(text, word.end())
    if text[start].isupper() and mark and mark not in '.!?…"' and (ends_phrase or mark.isalnum()):
        return Setting.MARKED
    if not ends_phrase or not mark or (mark.isalpha() and _CONDITION.search(before)):
        return 0
    if mark in _BRACKETS:
        return Setting.MARKED
    if mark in _DASHES or before.endswith(("... ", "… ")):
        return Setting.AFTER_DASH
    is_last = text[start].isupper() or not text.startswith(",", word.end())
    return Setting.LAST_WORD if is_last else 0


def _roll(word: re.Match[str]) -> Roll:
    degree = word["degree"] or ""
    success = None if degree.lower() == "почти" else not word["failure"]
    return Roll(expression=TRY, success=success, label=degree, span=word.span())
