"""The fixed words of chat: commands, tags, and words that are never a speaker's name."""

import re

from domain.posts import Mode


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def _modes(table: dict[Mode, str]) -> dict[str, Mode]:
    return {word: mode for mode, words in table.items() for word in _words(words)}


# With the forms typed in the wrong keyboard layout, and with a Cyrillic letter that looks Latin.
COMMANDS = _modes(
    {
        Mode.ME: "me ame todo emote em melow gme я ми ме мя ьу mе мe",
        Mode.DO: "do ado it dolow gdo де до ду вщ dо",
        Mode.TRY: "try gtry attempt трай тру попытка екн trу tyr",
        Mode.OOC: "b ooc looc n nrp б оос нрп",
        Mode.ROLL: "roll dice r rand random ролл рол кубик куб кости дайс бросок",
        Mode.SPEECH: "say s shout w whisper",
    }
)
SLASHLESS_COMMANDS = _words("me do try ame todo ooc трай де ду ми ме mе dо trу")
# After these, an English "do", "me" or "try" is a word of the sentence.
ENGLISH_SPEECH = _words("you u we i they it not that this so too me and or neither as what your again to")

MODE_TAGS = _modes(
    {
        Mode.ME: "me ame я emote action эмоция",
        Mode.DO: "do it де действие окружение описание сцена scene",
        Mode.TRY: "try трай проба попытка attempt",
        Mode.OOC: "ooc looc gooc оос b nrp нрп нонрп non-rp nonrp оффтоп",
        Mode.ROLL: "roll dice кости кубик кубики куб ролл бросок дайс",
    }
)
GM_TITLES = _words("gm dm гм дм мастер ведущий ведущая гейммастер рассказчик game_master gamemaster narrator")
SERVER_TITLES = _words("server system console info сервер система консоль инфо")
HEADINGS = SERVER_TITLES | _words(
    """имя раса класс хп здоровье оружие броня способности способность навыки умения инвентарь снаряжение анкета
    скорость заклинания особенности инициатива порядок очередь раунд ход круг бой итог итоги результат исход
    урон статус правила примечание внимание важно дата время место локация участники игроки игрок персонаж
    бросок попытка проверка подсказка ошибка объявление реклама погода
    реакция помеха преимущество бонусное основное пассивка лог
    name race class hp health weapon weapons armor armour abilities ability skills inventory gear sheet speed spells
    traits initiative order round turn fight result outcome damage status rules note warning error date time place
    location players player character tip hint usage roll attempt reaction total id ps upd http https"""
)
NOT_NAMES = HEADINGS | _words(
    """the a an i you he she it we they his her their its your my this that there these those no not and but or if
    in on at to of for from with by as is are was all both one two some someone everyone nobody nothing blood
    welcome please type use unknown made set gave can now then when what who"""
)

SPEECH_VERB = (
    r"говорит|сказала?|кричит|крикнула?|шепчет|(?:про)?шептала?|шепнула?|спрашивает|отвечает|пишет"
    r"|says|said|shouts|yells|screams|whispers|asks|dice|grita|susurra"
)
# What a game says about a player. Its deaths are not the story's.
GAME_EVENT = re.compile(
    r"(?:has )?(?:joined|left) the (?:game|server)|has (?:dis)?connected|has (?:made|completed|reached) the"
    r"|was (?:slain|shot|killed|blown up|fireballed|pricked|squashed|impaled) |fell (?:from a high|out of the world)"
    r"|(?:drowned|died|blew up)\Z|(?:burned|starved|froze) to death|tried to swim in lava|hit the ground too hard"
    r"|went up in flames|suffocated in a wall|(?:присоедини|подключи|отключи)л\S{2,6} (?:к|от) (?:игр|сервер)"
    r"|(?:покинул|заш[её]?л|вош[её]?л|выш[её]?л)\S{0,3} (?:(?:на|в|из|с) )?(?:игр|сервер)|получила? достижение"
)
