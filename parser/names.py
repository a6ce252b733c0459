"""When a word is a form of a name: in any case, in either alphabet, or shortened."""

import tomllib
from functools import cache, lru_cache

import regex

from parser.morphology import folded
from parser.vocabulary import LEXICON, Word

_PART = regex.compile(r"\p{Lu}['’]\p{L}{2,}|\p{Lu}?[\p{Ll}\p{Lo}]+(?:['’]\p{L}+)?|\p{Lu}+(?!\p{Ll})|\d+")
_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": "", "'": ""}
    | {"y": "i", "j": "i", "w": "v", "x": "ks", "q": "k"}
)
_SPELLINGS = {
    "shch": "sh",
    "sch": "sh",
    "kh": "h",
    "ph": "f",
    "th": "t",
    "ck": "k",
    "ch": "ch",
    "c": "k",
    "io": "e",
    "ie": "e",
}
_SPELLING = regex.compile("|".join(_SPELLINGS))
_DOUBLED = regex.compile(r"(\D)\1+")
_CASE_ENDING = regex.compile(r"(?<=..)(?:ого|ому|ами|ой|ей|ом|ем|ым|им|ою|ую|ая|ый|ий|[аяуюеыиоьй]|'s)$")
_PET_ENDING = regex.compile(r"(?<=...)(?:en?k|i?ushk?|ochk|echk|ik|k)$")
_PACK_TAG = regex.compile(r"\p{L}[- ]?\d")  # G1 and G2 are told apart by their numbers
_VOWELS = "aeiou"
_SHORTEST_STEM = 3


def parts(name: str) -> list[str]:
    """`Old_Tom2` is old, tom and 2."""
    return [folded(part) for part in _PART.findall(name)]


def code(name: str) -> tuple[str, ...]:
    """The sounds of a name that is single letters and digits, such as R2-D2. Empty for any other."""
    own = parts(name)
    letters = [part for part in own if not part.isdecimal()]
    is_code = 0 < len(letters) < len(own) and all(len(part) == 1 for part in letters)
    return tuple(map(sound, own)) if is_code and not _PACK_TAG.fullmatch(name) else ()


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """A spelling that is the same for a name in Cyrillic and in its usual transliterations."""
    latin = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], word.translate(_LATIN))
    return _DOUBLED.sub(r"\1", latin)


def stem(word: str) -> str:
    return sound(_CASE_ENDING.sub("", word)).rstrip(_VOWELS)


def keys_of_name(part: str) -> set[str]:
    """What a word must share with this part of a name to be a form of it."""
    keys = {sound(part)}
    if len(root := stem(part)) >= _SHORTEST_STEM - 1:
        keys.add(f"{root}-")
        if part.endswith(("ок", "ек", "ец")):
            keys.add(f"{sound(part[:-2] + part[-1])}-")
    return keys


def keys_of_word(word: Word) -> set[str]:
    """An everyday word is a name only by its lemma. A strange or capitalised one may also be one by its stem."""
    if word.text.isascii():
        return {sound(word.text), sound(word.text.removesuffix("'s")), sound(word.text.removesuffix("s"))}
    keys = {sound(lemma) for lemma in word.lemmas}
    # A declined name in lower case may be spelt like a gerund or a short participle, which are rare in play.
    is_rare_form = not word.senses and len(word.text) > 4 and (word.is_likely("GRND") or word.is_likely("PRTS"))
    if not word.known or is_rare_form or (word.capital and (word.may_be("NOUN") or word.may_be("ADJF"))):
        keys.update((f"{stem(word.text)}-", f"{sound(word.text)}-"))
    return keys


def relatives(part: str) -> set[str]:
    """The sounds of the other forms of a given name."""
    return _families().get(sound(part), set())


def may_be_name(word: Word, opens_sentence: bool) -> bool:
    if word.text.isascii():
        return word.capital and not word.senses
    return not word.known or word.is_likely("Name") or word.is_likely("Geox") or (word.capital and not opens_sentence)


def is_pet_form(word: str, part: str) -> bool:
    short, full = _PET_ENDING.sub("", stem(word)).rstrip(_VOWELS), sound(part)
    shared = min(len(short), _SHORTEST_STEM + 2)
    return shared >= _SHORTEST_STEM and short[:shared] == full[:shared]


@cache
def _families() -> dict[str, set[str]]:
    families: dict[str, set[str]] = {}
    for line in tomllib.loads((LEXICON / "names.toml").read_text(encoding="utf-8"))["families"].splitlines():
        family = {sound(folded(name)) for name in line.split()}
        for member in family:
            families.setdefault(member, set()).update(family)
    return families
