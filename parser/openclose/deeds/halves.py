"""A post as its parts of rounds: it may close one round and open the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.openclose.fight import ACTIONS
from parser.openclose import figures
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.sequence import DeedList, Repertoire
from parser.openclose.deeds.wording import is_promise
from parser.prose.clauses import Clause, Voice, verb_voice
from parser.prose.passages import Passage
from parser.vocabulary import Word

_AFTER_MARKER = {"round", "turn", "blow", "stride", "action", "twice", "use", "first", "cover", "filler"}
_UNMARKED = ("", None)
_ENGLISH_BEFORE = ("i", "i'm", "now", "round", "so")
_ENGLISH_AFTER = ("", "with", "by", "the", "it", "this", "out", "i")


@dataclass(slots=True, eq=False)
class Half:
    listing: DeedList
    opens: bool = False
    closes: bool = False
    number: int | None = None
    clauses: list[Clause] = field(default_factory=list)
    marker: Clause | None = None

    @property
    def deeds(self) -> list[Deed]:
        return self.listing.deeds

    @property
    def marked(self) -> bool:
        return self.opens or self.closes or self.number is not None

    @property
    def passages(self) -> list[Passage]:
        return list(dict.fromkeys(clause.passage for clause in self.clauses))

    @property
    def quote(self) -> str:
        clause = self.marker or (self.deeds[0].clause if self.deeds else self.clauses[0])
        return clause.passage.quote

    def has(self, *senses: str) -> bool:
        return any(clause.has(*senses) and not clause.supposed for clause in self.clauses)

    def passes(self) -> bool:
        return any(_passes(clause) for clause in self.clauses if not clause.supposed)

    def waives(self) -> bool:
        """It says that an action goes unused."""
        return self.passes() or any(one.refuses() and one.denies("strike", "move", "use") for one in self.clauses)

    def tells(self) -> bool:
        """It holds an action plainly enough, if only as story: one with a target, a cell or an ability's name."""
        sure = (one for one in self.deeds if one.firmness and (one.counted or not (one.guessed and one.doubted)))
        return any(one.counted or one.targets or (one.plain and (one.cell or one.ability)) for one in sure)

    def declares(self) -> bool:
        """It holds an action beyond doubt, in the form of a declaration."""
        firm = [deed for deed in self.deeds if deed.plain and (deed.slot or not deed.guessed)]
        listed = all((d.follows or d.clause.passage.clauses[0].voice is Voice.TERSE) and not d.told for d in firm)
        chatty = any(passage.text.any("talk", "you") or "?" in passage.quote for passage in self.passages)
        set_apart = any(deed.clause.passage.boxed or deed.clause.passage.item is not None for deed in firm)
        if any(deed.clause.voice is Voice.FIRST for deed in firm) or (self.marked and firm):
            return True
        if len(firm) == 1 and not (set_apart or firm[0].mechanics or _is_specific(firm[0])):
            return False  # a lone noun may be a remark
        return bool(firm) and (listed or set_apart or any(deed.mechanics for deed in firm)) and not chatty


def halves(passages: Sequence[Passage], repertoire: Repertoire, narrated: bool = False) -> list[Half]:
    """`narrated`: a GM writes it for a character, so its markers are in the third person."""
    found = [Half(DeedList(repertoire))]
    marked_line = -1
    for passage in passages:
        markers = _markers(passage, narrated)
        if any(marker != _UNMARKED for marker in markers) or passage.text.any("both"):
            marked_line = passage.line + passage.quote.endswith(":")
        mechanics = passage.boxed or passage.item is not None or passage.line <= marked_line
        for clause, (role, number) in zip(passage.clauses, markers, strict=True):
            if _begins_another(found[-1], clause, role, number):
                found.append(Half(DeedList(repertoire)))
            half = found[-1]
            if role or number is not None:
                half.opens |= role == "open" and not half.closes
                half.closes |= role == "close" and not half.opens
                half.number = number if half.number is None else half.number
                half.marker = half.marker or clause
            half.clauses.append(clause)
            half.listing.read(clause, mechanics or bool(figures.slot(clause)))
    if len(found) > 1 and not found[-1].deeds and not found[-2].marked:
        # A marker under the story labels that story.
        last = found.pop()
        found[-1].opens, found[-1].number, found[-1].marker = last.opens, last.number, last.marker
        found[-1].clauses += last.clauses
    return [half for half in found if half.clauses]


def has_marker(passage: Passage) -> bool:
    return any(marker != _UNMARKED for marker in _markers(passage, narrated=False))


def read_promises(half: Half) -> None:
    """A half that declares nothing else may be a turn in the future tense. Unannounced, it must fill the round."""
    promises = [clause for clause in half.clauses if clause.voice is Voice.OFF and is_promise(clause)]
    if not promises or any(deed.firmness and not _goes_on_from(promises[0], deed) for deed in half.deeds):
        return
    listing = DeedList(half.listing.repertoire)
    for clause in half.clauses:
        if clause.voice is Voice.OFF and is_promise(clause):
            clause.voice = Voice.FIRST
        listing.read(clause, half.marked)
    plain = [deed for deed in listing.deeds if deed.plain]
    if (half.marked and plain) or (points(plain) == ACTIONS and not half.has("you")):
        half.listing = listing
        return
    for clause in promises:
        clause.voice = Voice.OFF


def _passes(clause: Clause) -> bool:
    """A bare "nothing" passes only as the whole of an action, and not in "here goes nothing"."""
    if not clause.has("nothing"):
        return clause.has("pass")
    of_a_turn = clause.has("action", "turn", "round", "use", "me", "again") or bool(figures.slot(clause))
    return of_a_turn or len(clause.span) <= 2


def _goes_on_from(promise: Clause, deed: Deed) -> bool:
    return deed.shares_sentence(promise) and deed.at > promise.span.start


def _is_specific(deed: Deed) -> bool:
    return bool(deed.counted or deed.targets or deed.cell or deed.follows or len(deed.clause.text.words) <= 1)


def _begins_another(half: Half, clause: Clause, role: str, number: int | None) -> bool:
    if role == "open":
        return half.closes or (bool(half.deeds) and not half.opens and (half.number is None or number is not None))
    if number is not None and not role and half.deeds:
        return half.closes if half.number is None else number > half.number
    restarts = clause is clause.passage.clauses[0] and clause.passage.item == 1
    return restarts and any(deed.clause.passage.item for deed in half.deeds)


def _markers(passage: Passage, narrated: bool) -> list[tuple[str, int | None]]:
    """For each clause, whether it opens or closes a round, and that round's number."""
    text = passage.text
    names_the_rules = any(text.within(range(at + 1, at + 3), "close") for at in text.places("open"))
    roles = ("" if names_the_rules else _role(clause, narrated) for clause in passage.clauses)
    return [(role, _number(clause, bool(role))) for clause, role in zip(passage.clauses, roles, strict=True)]


def _role(clause: Clause, narrated: bool) -> str:
    """Either "open" or "close", where the word is said of a round and not of a door."""
    text = clause.text
    for at in () if clause.supposed else clause.places("open", "close"):
        if _is_said_of_a_round(clause, at, narrated):
            return "open" if "open" in text.words[at].senses else "close"
    return ""


def _is_said_of_a_round(clause: Clause, at: int, narrated: bool) -> bool:
    text = clause.text
    word, after = text.words[at], text.word(at + 1 if at + 1 in clause.span else -1)
    numbered = after.number is not None or figures.ordinal(text, at + 1) is not None
    of_round = numbered or not _AFTER_MARKER.isdisjoint(after.senses)
    if word.text.isascii():
        leads = all(one.text in _ENGLISH_BEFORE or one.number for one in text.words[clause.span.start : at])
        return (leads or narrated) and word.text != "closer" and (of_round or after.text in _ENGLISH_AFTER)
    has_object = after.may_be("NOUN", "accs") or after.may_be("NPRO", "accs")
    place = text.word(at + 2)
    if after.text == "на" and place.is_likely("NOUN", "loct") and not (place.senses or clause.has("strike", "move")):
        return False  # a book, at some page
    return _is_announced(clause, word, narrated) and not clause.has("you") and (of_round or not has_object)


def _is_announced(clause: Clause, word: Word, narrated: bool) -> bool:
    """Its form says that the writer does it now, or has just done it."""
    voice = verb_voice(word)
    if voice is Voice.FIRST or (narrated and voice):
        return True
    if voice is Voice.TOLD:
        return word.is_likely("perf") and len(clause.span) <= 3 and not clause.has("they")
    if word.is_likely("INFN"):
        return clause.has("me") and figures.round_number(clause, marked=True) is not None
    return voice is None and (not word.may_be("PRTS") or len(clause.span) <= 2 or clause.has("round", "turn"))


def _number(clause: Clause, marked: bool) -> int | None:
    """The round that the clause announces, as against one that it only speaks of."""
    if marked:
        return figures.round_number(clause, marked=True)
    if clause.supposed or clause.aside or clause.has("talk", "you", "not") or clause.voice is not Voice.TERSE:
        return None
    if clause.words[0].is_likely("PREP") or clause.words[0].text in ("in", "after", "since", "last", "until", "from"):
        return None
    alone = len(clause.span) == 1 and not clause.words[0].text.isascii()
    heads = alone and clause is clause.passage.clauses[0] and clause.passage.item is None
    return figures.round_number(clause, marked=heads)
