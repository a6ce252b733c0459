"""Whether a text is the nonsense that a wrong encoding makes. It would be audited as a log with no fights in it."""

from itertools import islice

from domain.patterns import lazy

_SWAPPED = "".join(chr(high << 8 | low) for high in range(0x10, 0x7F) for low in (0, 4))
_NONSENSE = lazy(
    "|".join(
        [
            r"\b[À-ÖØ-öø-ÿ]{2,}+\b",  # Îñòàï: Russian as a Western encoding
            r"\b[а-я][А-Я]++\b",  # пУФБР: one Russian encoding as another
            r"[─-▓][А-яёЄє]",  # ╬ёЄря: the same, as that of DOS
            r"(?:[РСпяÐÑ][^\0-\x7fА-я]){3}",  # РћСЃС‚: UTF-8 as any of those
            f"[{_SWAPPED}]{{4}}",  # UTF-16 in the other order of bytes
        ]
    )
)
_WORD = lazy(r"[А-я][а-я]{2,}+")
_WORDS_TO_ONE_ODDITY = 20  # a sound log may have a few: an odd nickname, a banner in another encoding


def is_garbled(text: str) -> bool:
    needed = _WORDS_TO_ONE_ODDITY * sum(1 for _ in _NONSENSE.finditer(text))
    return sum(1 for _ in islice(_WORD.finditer(text), needed)) < needed
