"""Rolls told with the number first or with no formula: `rolled 14 (1-20)`, `Атака: 18`, a forum's dice tag."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from domain.dice import ANNOTATION, DASH, DIE, Expression, fault, parse
from domain.patterns import lazy
from domain.posts import Roll
from ingest.rolls import words
from ingest.rolls.results import is_average
from ingest.rolls.sighting import Sighting
from ingest.rolls.working import GROUP, numbers_in

_FORMULA = rf"{DIE}(?: ?[+{DASH}] ?(?:{DIE}|\d{{1,4}})){{0,8}}"
_RANGE = rf"(?:от |from )?(?P<low>\d{{1,3}}) ?(?:[{DASH}]|\.\.|до|to) ?(?P<high>\d{{1,6}})"
_NUMBER = rf"(?P<total>(?:(?<== )-)?\d{{1,4}}+){words.WHOLE}{words.NOT_BAND}"
_WORKING = rf"(?P<working>\d{{1,4}}(?:(?:, ?| ?[+{DASH}] ?)\d{{1,4}}){{0,30}} ?= {{0,4}})?"
_SOURCE = (
    rf"(?: {{0,4}}[(\[](?:{_RANGE}|(?P<formula>{_FORMULA}))[)\]]"
    rf"| (?:на|on|with|using)(?: an?| the| my)? (?P<die>{_FORMULA})"
    r"| {0,3}\(?(?:из|out of) (?P<top>\d{1,6})\)?"
    rf"|\.? {{1,4}}(?P<faces>{GROUP}))?"
)
_RESULT = rf"{_WORKING}{_NUMBER}{_SOURCE}"
_LINK = (
    rf"(?:[ ,.:]{{0,4}}(?:(?:and|и) )?{words.CAME_UP}(?: an?| число)?[ :]{{1,5}}"
    rf"| {{0,3}}(?:{words.ARROW}|[:={DASH}]) {{0,5}})"
)
# After `выбросил 2` or `rolled 10`, a noun means that no die was thrown.
_NO_NOUN = lazy(
    r"(?! {1,3}[^\W\d])| {1,3}(?:(?-i:[A-ZА-ЯЁ])|(?:на|и|а|но|по|против|в|это|так|значит|плюс|с|у|очк\w{1,2}"
    rf"|on|for|to|and|but|so|vs|against|with|plus|total|again|{words.DAMAGE}|{words.INITIATIVE})\b)",
    re.IGNORECASE,
)
_SUPPOSED = lazy(rf"\b(?:{words.SUPPOSING}|не|not|never)\b(?: [^\W\d]{{1,12}}){{0,2}} $", re.IGNORECASE)
_STANDING = lazy(r"\b(?:current|total|passive|spell|max|base|dc|пассивн\w+|текущ\w+|базов\w+|общий|сл) +$", re.I)
_MORE_TO_COME = lazy(rf" {{0,3}}(?:[+*×]|\((?:round|раунд|{DIE})|:|[.)] ?[^\W\d]{{2,20}},? ?\n?2[.)])", re.I)
_IS_DAMAGE = lazy(words.DAMAGE, re.IGNORECASE)
_DICE_TAG_FACTORS = (1936, 1193)


def rolls_in_words(text: str) -> Iterator[Sighting]:
    lowered = text.lower()
    if not _ANY_HINT.search(lowered):
        return
    for hint, pattern, read in _SHAPES:
        if hint.search(lowered):
            for match in pattern.finditer(text):
                if sighting := read(match):
                    yield sighting


def _told(match: re.Match[str]) -> Sighting | None:
    text = match.string
    if _SUPPOSED.search(text, max(0, match.start() - 40), match.start()):
        return None
    roll = _roll(match)
    if not roll.expression and not _NO_NOUN.match(text, match.end()):
        return None
    return Sighting(roll, match.start(), match.end())


def _labelled(match: re.Match[str]) -> Sighting | None:
    text, roll = match.string, _roll(match, label=match["label"])
    if _STANDING.search(text, max(0, match.start() - 20), match.start()) or _MORE_TO_COME.match(text, match.end()):
        return None
    expression = parse(roll.expression)
    if expression and roll.total is not None and is_average(expression, roll.total):
        return Sighting(roll, match.start("result"), match.end(), needs_company=True)
    # Sheets and GMs state damage in the same words, so alone it is no roll.
    needs_company = not expression and bool(_IS_DAMAGE.fullmatch(match["label"]))
    return Sighting(roll, match.start("result"), match.end("result"), needs_company)


def _worked_out(match: re.Match[str]) -> Sighting:
    """Avrae's sum of numbers already rolled: `Damage: (14 [fire]) / 2 = 7`."""
    roll = Roll(expression="", total=int(match["total"]), label=match["label"])
    return Sighting(roll, match.start("result"), match.end(), needs_company=bool(_IS_DAMAGE.fullmatch(match["label"])))


def _sourced(match: re.Match[str]) -> Sighting | None:
    """`16 (1-20)` or `16 (1d20+2)`, with no verb."""
    roll = _roll(match)
    expression = parse(roll.expression)
    if expression is None or expression.terms[0].sides not in (20, 100) or expression.terms[0].kept > 1:
        return None
    return None if fault(roll) and match["formula"] is None else Sighting(roll, match.start(), match.end())


def _roll(match: re.Match[str], label: str = "") -> Roll:
    parts = match.groupdict()
    total = int(parts["total"])
    top = parts.get("top") or (parts.get("high") if parts.get("low") == "1" else None)
    expression = parse(parts.get("formula") or parts.get("die") or (f"1d{top}" if top else ""))
    if expression is None or (parts.get("top") and total == 0):  # some servers count from nought
        return Roll(expression="", total=total, label=label)
    faces = tuple(numbers_in(parts.get("working") or ""))
    if len(faces) != expression.dice + len(expression.flats):
        faces = ()
    return Roll(expression=expression.text, total=total, faces=faces[: expression.dice], label=label)


def _total_first(match: re.Match[str]) -> Sighting:
    roll = _roll(match)
    shown = replace(roll, faces=tuple(numbers_in(match["shown"])))
    # The formula may go on with further dice, each after its own faces.
    return Sighting(Roll(expression="", total=roll.total) if fault(shown) else shown, *match.span())


def _pictured(match: re.Match[str]) -> Sighting:
    faces = tuple(ord(face) - ord("⚀") + 1 for face in match["faces"] if face > " " and face != ",")
    return Sighting(Roll(expression=f"{len(faces)}d6", total=int(match["total"]), faces=faces), *match.span())


def _dice_box(match: re.Match[str]) -> Sighting:
    """XenForo's box does not say how many dice were thrown."""
    return Sighting(Roll(expression="", total=int(match["total"]), label=match["label"].strip()), *match.span())


def _dice_tag(match: re.Match[str]) -> Sighting | None:
    """The mybb scripts store each face multiplied by a constant."""
    codes = [int(code) for code in match["codes"].split("-") if code]
    factor = next((factor for factor in _DICE_TAG_FACTORS if not any(code % factor for code in codes)), None)
    if factor is None:
        return None
    faces = tuple(code // factor for code in codes)
    count, *tail = match["tail"].split(":", 3)
    sides, bonus, label = [*tail, "", "", ""][:3] if tail else (count.removeprefix(str(len(faces))), "", "")
    if not re.fullmatch(r"[+-]?\d{1,4}", bonus):
        bonus, label = "0", label or bonus
    expression: Expression | None = parse(f"{len(faces)}d{sides}" + (f"{int(bonus):+}" if int(bonus) else ""))
    roll = Roll(
        expression=expression.text if expression else "", total=sum(faces) + int(bonus), faces=faces, label=label
    )
    if fault(roll):  # the tail's layout is inferred, so a misfit proves nothing
        roll = Roll(expression="", total=roll.total, faces=faces, label=label)
    return Sighting(roll, *match.span())


_Reader = Callable[[re.Match[str]], Sighting | None]


def _shape(hint: str, pattern: str, read: _Reader) -> tuple[re.Pattern[str], re.Pattern[str], _Reader]:
    """`hint` is a cheap test on lower-case text that spares most lines the full pattern."""
    return lazy(hint), lazy(pattern, re.IGNORECASE), read


_THROW_HINT = r"rol|thr[eo]w|dic?e|/[rdрк]|![rdрк]|\.[rdрк]|брос|кин|кида|рол|куб|кост|дайс|🎲"
_LABEL_HINT = (
    r"at[tkh]|hit|init|sav|check|acro|steal|medic|perce|damage|dmg|heal"
    r"|атак|попад|ини[цт]|спас|провер|атле|акроб|скрыт|медиц|урон|дамаг|лечен"
)
_LABEL = rf"\b(?P<label>{words.ATTACK}|{words.INITIATIVE}|{words.CHECK}|{words.DAMAGE})"
_THROW = rf"(?<!\w){words.THROW}(?: (?:an? |the )?{words.DICE})?"
_PURPOSE = r"(?: (?:на|for) [^\W\d]{2,16}| инициативу| initiative)?"

_SHAPES = (
    _shape(r"\[dice=", r"\[dice=(?P<codes>(?:\d{4,7}-){1,30})(?P<tail>\d[^\]\n]{0,120})\]", _dice_tag),
    _shape(
        r"-faced di",
        r"threw (?:\d{1,3} )?\d{1,4}-faced di(?:e|ce)(?: for:)?(?P<label>[^\n]{0,120}?)"
        r"\s{1,4}Total: (?P<total>\d{1,6})",
        _dice_box,
    ),
    _shape("⚀|⚁|⚂|⚃|⚄|⚅", r"(?P<faces>(?:[⚀-⚅][ ,]{0,2}){1,30})[(=] ?(?P<total>\d{1,3})\)?", _pictured),
    # бросает кубик (1-20): 18
    _shape(_THROW_HINT, rf"{_THROW}{_PURPOSE} [(\[]?{_RANGE}[)\]]?(?:{_LINK}| ){_NUMBER}", _told),
    # /roll 20 → 17
    _shape(_THROW_HINT, rf"(?<!\w)(?=[/!.]){words.THROW} (?P<top>\d{{1,4}}){_LINK}{_NUMBER}", _told),
    # подбросил кубик (14)
    _shape(_THROW_HINT, rf"(?<!\w){words.THROW} (?:an? |the )?{words.DICE} [(\[]{_NUMBER}[)\]]", _told),
    # бросок на инициативу: 14
    _shape(_THROW_HINT, rf"(?:{_THROW}|\bна {words.DICE}|\bкубик){_PURPOSE}{_LINK}{_RESULT}", _told),
    # выпало 14; rolled 3, 5 = 8 (2d6)
    _shape(
        r"rol|вып|выбр|выкин|число|на куб|на дайс|🎲",
        r"(?:\b(?:rolled|rolls|i roll|выпал[оаи]?|выпадает|(?:выбросил|выкинул|[нз]ароллил)(?:[аи]|\(а\))?"
        r"|выбрасыва(?:ет|ю)|получила? число"
        rf"|на (?:куб(?:ик)?|дайс)(?:е|ах))(?: an?| число)?(?: nat(?:ural)?| натуральн\w\w)?[ :]|🎲) {{0,4}}{_RESULT}",
        _told,
    ),
    _shape(
        r"\([12dкд]|\[[12dкд]",
        rf"(?<![\w/.,+-]){_NUMBER} {{0,4}}[(\[](?:{_RANGE}|(?P<formula>{_FORMULA}))[)\]]",
        _sourced,
    ),
    # 17 ⟵ [12] 1d20 + 5
    _shape(
        "⟵|←",
        rf"(?<!\d)(?P<total>\d{{1,4}}) {{0,4}}[⟵←] {{0,3}}(?P<shown>{GROUP}) ?(?P<formula>{_FORMULA})",
        _total_first,
    ),
    # 1d20 + Ловкость = 17
    _shape(
        "=",
        rf"(?<!\w){DIE} ?\+(?:[\d+() ]|[^\W\d]{{2,16}}+){{1,24}}+= ?{_NUMBER}",
        _told,
    ),
    # Атака: 18
    _shape(_LABEL_HINT, rf"{_LABEL} {{0,3}}[:=] {{0,5}}(?P<result>{_RESULT})", _labelled),
    _shape(
        "=",
        rf"{_LABEL} {{0,3}}: {{0,3}}(?P<result>(?:[\d()+*/ -]|{ANNOTATION}){{1,80}}+= {{1,2}}(?P<total>\d{{1,5}}))",
        _worked_out,
    ),
    # With no colon, `атака 2` may be the second attack: it takes the damage after it to make it a roll.
    _shape(
        _LABEL_HINT,
        rf"\b(?P<label>{words.INITIATIVE}|"
        rf"{words.DAMAGE}|{words.ATTACK}(?=[ {DASH}]{{1,3}}\d{{1,2}}[,;]? {words.DAMAGE}))"
        rf"(?: [{DASH}])? (?P<result>{_RESULT})(?(formula)|(?=(?<!урона \d) ?(?:$|[\n,.;!)]|{words.DAMAGE})))",
        _labelled,
    ),
    _shape("иниц", rf"\b(?P<label>инициатива (?-i:[А-ЯЁ])\w{{1,20}}): (?P<result>{_RESULT})", _labelled),
    # 17 to hit
    _shape(
        r"to hit|на попад|на атаку|на иниц|for init",
        rf"(?<![\w+{DASH}/])(?<![+{DASH}] )(?P<result>{_NUMBER}) "
        rf"(?P<label>to hit|на попадание|на атаку|на инициативу|for initiative)\b",
        _labelled,
    ),
)
_ANY_HINT = lazy("|".join(dict.fromkeys(hint.pattern for hint, _, _ in _SHAPES)))
