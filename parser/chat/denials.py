"""Whether the target of a hit tells it as a miss. Most who write of dodging mean that they tried and failed."""

from itertools import dropwhile, takewhile

from domain.events import Doubt, OutcomeClaimed
from domain.posts import Mode
from parser.chat.deeds import MEANS
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person
from parser.text import Text
from parser.vocabulary import Word

_WHERE_TO = ("в", "за", "под", "на", "к")


def read_denial(scene: Scene, exchange: Exchange, target: Person) -> None:
    """What the target admits only after a GM has stepped in does not undo their denial."""
    answers = dropwhile(lambda line: line.person is not target or line.by_gm, exchange.narrations)
    own = [line for line in takewhile(lambda line: not line.by_gm, answers) if line.person is target]
    if not own or any(line.text.any("too-late", "hp", "down") for line in own) or not _denies(own[0].text):
        return
    line, text = own[0], own[0].text
    sure = text.any("miss", "unharmed") or not any("hurt" in one.text for one in own)
    doubts = () if sure and not _is_hedged(text) and not _may_be_speech(line) else (Doubt.OUTCOME,)
    claim = OutcomeClaimed(**scene.source(line), action=exchange.action, success=False, doubts=doubts)
    scene.place(claim, line, now=exchange.line)


def _may_be_speech(line: Line) -> bool:
    """A messenger does not mark what is said aloud, and an unmarked cry or question is seldom narration."""
    return line.mode is Mode.PROSE and ("!" in line.quote or "?" in line.quote)


def _denies(text: Text) -> bool:
    if "unharmed" in text:
        return True
    if not text.any("dodge", "miss") or _tells_a_wound(text):
        return False
    if all(_is_of_something_else(text, at) for at in text.places("dodge", "miss")):
        return False
    rest = _after_the_escape(text)
    lands_after_all = text.within(rest, "but") and (text.within(rest, "body") or "attempts" in text)
    first = text.places("dodge", "miss")[0]
    is_denied_after = text.words[first].is_likely("INFN") and text.within(text.clause(first), "not")
    return not lands_after_all and ("miss" in text or not ("falls-short" in text or is_denied_after))


def _tells_a_wound(text: Text) -> bool:
    """A blade that sinks into a post wounds nobody."""
    return any(text.word(at + 1).text != "в" or not _is_strange_thing(text.word(at + 2)) for at in text.places("hurt"))


def _is_of_something_else(text: Text, at: int) -> bool:
    """One may knock one's own fingers, walk past a table, or parry with a remark."""
    after = text.word(at + 1)
    if after.text == ":" or after.text == "себе" or text.word(at - 1).text == "себе":
        return True
    return text.means(at, "miss") and _is_strange_thing(after) and after.is_likely("gent")


def _is_strange_thing(word: Word) -> bool:
    return word.known and not word.senses and word.is_likely("NOUN", "inan") and not word.is_likely("ablt")


def _is_hedged(text: Text) -> bool:
    first = text.places("dodge", "miss", "unharmed")[0]
    objects = range(first + 1, text.clause(first).stop)
    names_the_blow = text.any("strike", "throw", "unharmed", "miss") or text.within(objects, *MEANS)
    if not names_the_blow and any(
        _is_strange_thing(text.words[at]) and text.word(at - 1).text not in _WHERE_TO for at in objects
    ):
        return True
    rest = _after_the_escape(text)
    wounded = text.any("body", "heavy") and ("but" in text or not text.any("miss", "unharmed"))
    return (
        wounded or text.within(rest, "but") or text.any("reaction", "ability", "attempts", "falls-short", "if", "hurt")
    )


def _after_the_escape(text: Text) -> range:
    return range(text.places("dodge", "miss", "unharmed")[-1] + 1, len(text.words))
