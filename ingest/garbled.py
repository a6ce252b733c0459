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
_NOT_ASCII = lazy(r"[^\0-\x7f]+")
_SAMPLED_WORDS = 100_000
_WORDS_TO_ONE_ODDITY = 20  # a sound log may have a few: an odd nickname, a banner in another encoding


def is_garbled(text: str) -> bool:
    if text.isascii():
        return False
    runs = islice(_NOT_ASCII.finditer(text), _SAMPLED_WORDS)
    # With a character on each side, which shows that the `éé` of `créé` is not a word.
    sample = " ".join(text[max(run.start() - 1, 0) : run.end() + 1] for run in runs)
    return len(_WORD.findall(sample)) < _WORDS_TO_ONE_ODDITY * len(_NONSENSE.findall(sample))
