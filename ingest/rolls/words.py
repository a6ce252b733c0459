"""The Russian and English words around rolls, as patterns to be matched ignoring case."""

from domain.dice import DASH

# Throwing dice, or the command to.
THROW = (
    r"(?:[/!.](?:roll|dice|r|d|random|rand|rnd|ролл|кубик|кости|р)|(?:re-?)?roll(?:ed|s|ing)?|threw|throws?|dice"
    r"|(?:под|пере|вы)?(?:брос(?:ок|аю|ает|ил[аи]?)|кин(?:ул[аи]?)|кида(?:ю|ет))(?:\(а\))?|переброс|реролл?"
    r"|ролл?(?:ю|ит|ил[аи]?|ьнул[аи]?)?)"
)
DICE = r"(?:куб(?:ик)?(?:[иыаеу]|ов|ах|ом)?|кост(?:ь|и|ях)|дайс(?:[ыае]|ах)?|dice|die)"
# What stands between a throw and its number.
CAME_UP = (
    r"(?:выпал[оаи]?|выпада(?:ет|ют)|получ(?:ил[аио]?(?:сь|\(а\))?|ает|аю)|выбрасыва(?:ет|ю)|выбросил[аи]?|вышло|да[её]т|результат(?:ом)?"
    r"|gets?|got|getting|gives|rolled|rolls|came up|comes up|lands? on|landed on|results?(?: is| of)?)"
)
TOTAL = r"(?:total|sum|result|итого?|всего|в сумме|сумма|результат)"
ARROW = r"(?:[-=]{1,2}>|[→⇒⟶⟹➔➜➝➞➡⇨►▶])"

ATTACK = r"(?:attack(?: roll)?|atk|to[ -]hit|атак[аиу]|(?:на )?попадани[ея])"
INITIATIVE = r"(?:initiative|init|инициатив[аыуе]|иниц|инит)"
CHECK = (
    r"(?:(?:(?:str|dex|con|int|wis|cha|death|fort|ref|will)[a-z]{0,9} )?(?:save|saving throw)|(?:[a-z]{3,13} )check"
    r"|(?:спас(?:бросок)?|проверка)(?: (?:от |на )?[а-яё]{3,14})?"
    r"|athletics|acrobatics|stealth|medicine|perception|атлетика|акробатика|скрытность|медицина)"
)
DAMAGE = r"(?:damage|dmg|healing|урона?|дамаг|лечение)"

# A number that measures something else: 30 feet, 3 раза.
UNIT = (
    r"(?:ft|feet|foot|yards?|met(?:er|re)s?|miles?|squares?|times|rounds?|turns?|minutes?|hours?|days?|lbs?|[gs]p"
    r"|uses|charges|actions?|targets?|or (?:more|higher|less|lower|above|below|better)|and (?:up|above|below)"
    r"|фут\w{0,3}|фт|метр\w{0,3}|клет\w{0,3}|шаг\w{0,3}|раза?|раунд\w{0,3}|ход\w{0,3}|минут\w?|час\w{0,3}|дн(?:я|ей)"
    r"|действи\w{1,2}|заряд\w{0,3}|цел(?:ь|и|ей)|шт\w{0,3}|зм|(?:и|или) (?:больше|выше|меньше|ниже|более|менее))\b"
)
# Follows digits that are no part of a die, fraction, time, date, percentage, band (1-10) or threshold (15+).
WHOLE = rf"(?!\d|[dкд][\d%]|[/:.]\d| ?%|\+(?! {{0,3}}[\d(\[])|[{DASH}][а-яё]{{1,2}}\b| {{1,2}}{UNIT})"
NOT_BAND = rf"(?![{DASH}]\d)"
# What a rule or a plan says before a number that nobody has rolled.
SUPPOSING = r"(?:если|когда|при|бы|if|when|unless|on a|had|would|could|should)"
