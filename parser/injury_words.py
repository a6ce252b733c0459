"""Whether a sentence states a serious injury as a fact, and whose. What is in any doubt is left out."""

from collections.abc import Iterator

from domain.events import Injury
from domain.posts import Mode
from parser import names
from parser.roster import Mention, Person, Roster
from parser.text import Text

TOPICS = ("grammar", "injuries")
_NAMED_OUTRIGHT = (Injury.BURN, Injury.CURSE, Injury.EXHAUSTION, Injury.MARK, Injury.INFECTION)
# A verb's sense, then the sense of its object, and the injury that they make.
_HARMS: dict[str, dict[str, Injury]] = {
    "loses": {"limb": Injury.LIMB, "eye": Injury.EYE, "organ": Injury.ORGAN, "magic": Injury.MAGIC},
    "suffers": {injury.value: injury for injury in _NAMED_OUTRIGHT},
    "severs": {"limb": Injury.LIMB},
    "gouges": {"eye": Injury.EYE},
    "pierces": {"organ": Injury.ORGAN, "eye": Injury.EYE},
    "crushes": {"bone": Injury.BONE, "limb": Injury.BONE},
    "chars": {"limb": Injury.BURN, "body": Injury.BURN},
    "lays": {"curse": Injury.CURSE, "mark": Injury.MARK},
    "maims": {"soul": Injury.SOUL, "magic": Injury.MAGIC},
    "warps": {"body": Injury.BODY},
}
_OF_THE_SUBJECT = ("loses", "suffers")
_REACH = 5  # words between a verb and its object


def injuries_in(text: Text, roster: Roster, author: Person | None, mode: Mode) -> Iterator[tuple[Person, Injury]]:
    doubts = ("hedge", "if", "would")
    if "?" in text.raw or text.any(*doubts) or not text.denied.keys().isdisjoint(doubts):
        return
    sentence = _Sentence(text, roster, author, mode)
    for injury in Injury:
        for at in filter(sentence.is_fact, text.places(f"is-{injury}")):
            if victim := sentence.subject(at):
                yield victim, injury
    for harm, objects in _HARMS.items():
        for verb in filter(sentence.is_fact, text.places(harm)):
            for sense, injury in objects.items():
                for part in (at for at in text.places(sense) if sentence.are_joined(verb, at)):
                    victim = sentence.loser(verb, part) if harm in _OF_THE_SUBJECT else sentence.owner(verb, part)
                    if victim:
                        yield victim, injury


class _Sentence:
    def __init__(self, text: Text, roster: Roster, author: Person | None, mode: Mode) -> None:
        self.text, self.author = text, author
        self.is_emote = mode in (Mode.ME, Mode.TRY)
        self.mentions = roster.mentions(text, ())
        self._named = {at: mention for mention in self.mentions for at in range(mention.at, mention.end)}

    def is_fact(self, at: int) -> bool:
        """Not denied, and no infinitive, order, future or mere epithet."""
        text, word = self.text, self.text.word(at)
        if text.within(self._stretch(at), "not") or text.means(at - 1, "infinitive"):
            return False
        is_future = word.may_be("futr") and not (word.may_be("pres") or word.may_be("past"))
        is_order = word.may_be("impr") and not word.may_be("indc")
        return not (is_future or is_order or word.is_likely("INFN") or word.is_likely("PRTF") or word.is_likely("ADJF"))

    def are_joined(self, verb: int, part: int) -> bool:
        """Only names and small words stand between them, and the part is no epithet of another noun."""
        text = self.text
        between = range(min(verb, part) + 1, max(verb, part))
        if verb == part or len(between) > _REACH or not all(map(self._is_small, between)):
            return False
        if text.word(part - 1).is_likely("PREP") and not self._is_in_phrase(part - 1):
            return False
        if text.means(verb, "severs") and text.within(range(part, part + 3), "away"):  # «отрывает руку от раны»
            return False
        if not text.word(part).text.isascii():
            return True
        if part < verb:
            return text.within(between, "passive") or text.means(verb, "lays") or text.word(verb + 1).pause
        is_epithet = text.means(verb - 1, "filler") and verb + 1 == part  # "his severed arm"
        ends = text.word(part + 1).pause or text.means(part + 1, "follows") or self._is_in_phrase(part + 1)
        return ends and not is_epithet

    def subject(self, verb: int) -> Person | None:
        """Who is named just before the verb, or else opens the sentence, or else writes of themselves."""
        at = verb - 1
        if self.text.word(at).may_be("NOUN") and self.text.word(at - 1).text in ("с", "со") and at not in self._named:
            at -= 2  # «с криком»
        while at >= 0 and at not in self._named and not self._is_me(at) and self._is_small(at, pronouns=False):
            at -= 1
        if at < 0:
            return self.author if self.is_emote or self.text.word(verb).is_likely("1per") else None
        if self._is_me(at):
            return self.author
        if self.text.means(at, "and") and all(mention.at == 0 or mention.at > verb for mention in self.mentions):
            if 0 not in self._named:
                return self.author if (self.is_emote and self.text.word(0).may_be("VERB")) or self._is_me(0) else None
            at = 0
        mention = self._named.get(at)
        return _only(mention) if mention and not self._is_declined(mention) else None

    def loser(self, verb: int, part: int) -> Person | None:
        """To lose someone else's hand is to let go of it."""
        others = any(at in self._named for at in range(verb + 1, part + 2))
        return None if others else self.subject(verb) or self._holder(verb, part)

    def owner(self, verb: int, part: int) -> Person | None:
        """Whose the part is: «Тихону руку», «рука Тихона», "Tom's arm", "on Tom", "my arm"."""
        text = self.text
        start, end = min(verb, part), max(verb, part)
        while not text.word(start - 1).pause and self._is_small(start - 1):
            start -= 1
        while not text.word(end + 1).pause and self._is_small(end + 1):
            end += 1
        near = [one for one in self.mentions if start <= one.at <= end]
        owners = [one for one in near if self._is_declined(one) or text.word(one.at - 1).text in ("on", "upon")]
        owners = [one for one in owners if not text.word(one.at).is_likely("ablt")]
        if owners:
            return _only(owners[0]) if len(owners) == 1 else None
        mine = any(text.word(at).text in ("мне", "меня", "моя", "мою", "мой", "my") for at in range(start, end + 1))
        return self.author if mine else None

    def _holder(self, verb: int, part: int) -> Person | None:
        return self.owner(verb, part) if self.text.word(verb).is_likely("PRTS") else None

    def _stretch(self, at: int) -> range:
        """Its clause, from the last "and"."""
        clause = self.text.clause(at)
        return range(
            max((one for one in self.text.places("and") if clause.start <= one < at), default=clause.start), clause.stop
        )

    def _is_small(self, at: int, *, pronouns: bool = True) -> bool:
        text = self.text
        if text.means(at, "him", "her", "me") and not text.means(at, "filler"):
            return pronouns
        is_adverb = text.word(at).is_likely("ADVB") and not text.means(at, "and")
        return at in self._named or text.means(at, "filler", "passive") or is_adverb or self._is_in_phrase(at)

    def _is_in_phrase(self, at: int) -> bool:
        """A later word of one of the lexicon's phrases."""
        return at in self.text.taken

    def _is_me(self, at: int) -> bool:
        return self.text.word(at).text in ("я", "i")

    def _is_declined(self, mention: Mention) -> bool:
        words = (self.text.word(at).text for at in range(mention.at, mention.end))
        own = {names.sound(part) for person in mention.people for part in person.parts}
        return any(word.endswith("'s") or not (word.isdecimal() or names.sound(word) in own) for word in words)


def _only(mention: Mention) -> Person | None:
    return mention.people[0] if len(mention.people) == 1 else None
