"""Lines that only report a throw, in a server's words: "rolled 14 (1-20)", "бросает кубик, выпало: 14"."""

import re
from functools import lru_cache

from domain.dice.grammar import MAX_DICE
from domain.posts import Roll
from ingest.rolls import find_rolls

_THROWING = (
    r"(?:вы|под|пере)?(?:бр[оа]с|ки[дн])\w*|выпа[лд]\w*|(?:ре|за|на|про)?ролл?\w*|(?:re-?)?roll\w*|thr[eo]ws?"
    r"|куб(?:ик\w*|[аеы]|ах)?|кост(?:ь|и|ей|ях)|дайс\w*|dice|die|число|иниц\w*|init\w*|\d*[dдк]\d+"
)
_JOINING = (
    r"и|на|из|от|до|с|за|для|у|него|не[её]|ему|ей|получ\w+|результат\w*|итог\w*|значение\w?|случайное|очк\w+|снова"
    r"|повторно|ещ[её]|раз|игральн\w+|\w+гранн\w+|успешно|a|an|the|and|for|of|out|to|from|with|on|ha[sd]|gets?|got"
    r"|again|result|total|sided|between|number"
)
_WORD = re.compile(r"(?:(?<!\d)\d++)?[^\W\d_]+\d*")
_THROWING_WORD = re.compile(_THROWING, re.IGNORECASE)
_DICE_WORD = re.compile(f"{_THROWING}|{_JOINING}", re.IGNORECASE)
_MAY_BE_DICE = re.compile(r"[\d⚀-⚅]")
_OPENS_WITH_THROW = re.compile(rf"\W{{0,4}}(?:{_THROWING})\b", re.IGNORECASE)
# After a dash, a number may be the result: it is a modifier only if it is glued on, or a result follows.
_FORMULA = re.compile(
    r"(?<!\w)(\d{0,3})[dдк](\d{1,4})(?:(?= ?\+|-\d\b| ?- ?\d{1,3} ?[=:→)]) ?([+-]) ?(\d{1,3}))?(?!\w)", re.IGNORECASE
)
_RANGE = re.compile(
    r"(?<![\d-])(?:[01] ?(?:[-–]|\.\.) ?|(?:от|from|between) [01] (?:до|to|and) )(\d{1,4})"
    r"|(?:из|out of|(?<=\d)/) ?(\d{1,4})|(\d{1,3})-?(?:гранн|sided)",
    re.IGNORECASE,
)
_MANY_DICE = re.compile(r"(?<!\w)(\d{4,}+)[dдк]\d", re.IGNORECASE)
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_NUMBERED_NAME = re.compile(r"\b(?:за|для|for) (?:the )?[^\W\d]+ \d\b")  # the 1 of "за гоблина 1" is no result
_INITIATIVE = re.compile(r"(?:иниц|init|пере(?:бр|ки)|re-?roll|рерол)\w*", re.IGNORECASE)
_GLYPHS = "⚀⚁⚂⚃⚄⚅"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_LONGEST = 120


def dice_line(text: str, *, announced: bool = False) -> tuple[Roll, ...]:
    """The roll that is all the text says. `announced`: a command or a tag has said that it is one."""
    if len(text) > _LONGEST or not _MAY_BE_DICE.search(text):
        return ()
    return _dice_line(text, announced)


@lru_cache(maxsize=4096)
def _dice_line(text: str, announced: bool) -> tuple[Roll, ...]:
    if _is_past_the_limits(text):
        return ()
    if announced or _only_dice_words(text):
        return tuple(roll for roll in find_rolls(text) if roll.total is not None and roll.expression) or _worded(text)
    return find_rolls(text) if _OPENS_WITH_THROW.match(text) and _FORMULA.search(text) else ()


def _is_past_the_limits(text: str) -> bool:
    """A joke such as `/roll 99999d99999`, whose numbers must not pass for a result."""
    return any(int(count) > MAX_DICE for count in _MANY_DICE.findall(text))


def _only_dice_words(text: str) -> bool:
    if not all(_DICE_WORD.fullmatch(word[0]) for word in _WORD.finditer(text)):
        return False
    words = _WORD.findall(text)
    return any(map(_THROWING_WORD.fullmatch, words)) or (not words and "(" in text and bool(_RANGE.search(text)))


def _worded(text: str) -> tuple[Roll, ...]:
    label = found[0] if (found := _INITIATIVE.search(text)) else ""
    span = (0, len(text))
    if faces := tuple(_GLYPHS.index(glyph) + 1 for glyph in text if glyph in _GLYPHS):
        return (Roll(expression=f"{len(faces)}d6", total=sum(faces), faces=faces, label=label, span=span),)
    expression, rest = "", text
    if formula := _FORMULA.search(text):
        expression = f"{formula[1] or 1}d{formula[2]}{formula[3] or ''}{formula[4] or ''}"
        rest = text[formula.end() :] if _NUMBER.search(text, formula.end()) else text[: formula.start()]
    elif bounds := _RANGE.search(text):
        expression = f"1d{bounds[1] or bounds[2] or bounds[3]}"
        rest = f"{text[: bounds.start()]} {text[bounds.end() :]}"
    numbers = [int(number) for number in _NUMBER.findall(_NUMBERED_NAME.sub("", rest))]
    if not numbers or (_NUMBERED_NAME.search(rest) and not expression and numbers in ([20], [100])):
        return ()
    if not expression and len(numbers) == 2 and numbers[0] in _USUAL_SIDES and numbers[1] <= numbers[0]:
        expression = f"1d{numbers[0]}"
    total = numbers[-1]
    faces = (total,) if expression.startswith("1d") and expression[2:].isdigit() else ()
    return (Roll(expression=expression, total=total, faces=faces, label=label, span=span),)
