"""Score `try` fights with a seeded half of the attack verbs and weapons taken out of the lexicon.

What is still read right is read from the fight's structure, as a log in words that the lexicon lacks would be.

uv run python -m benchmarks.ablation [FOLDER...] [--seeds N] [-v]
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import msgspec

import letopis
from benchmarks import score
from parser.chat.scribe import TOPICS
from parser.vocabulary import Vocabulary, entries

BLOW_SENSES = frozenset({"strike", "throw", "weapon", "blunt", "spell"})


def halved(seed: int) -> list[tuple[str, str]]:
    """The lexicon's entries. One that is taken out loses all its senses, as an unknown word has none."""
    blows = sorted({entry for sense, entry in entries("blows") if sense in BLOW_SENSES})
    removed = set(random.Random(seed).sample(blows, len(blows) // 2))
    return [(sense, entry) for sense, entry in entries(*TOPICS) if entry not in removed]


def tally_of(case: Path, vocabulary: Vocabulary) -> score.Tally:
    cast = case / "cast.toml"
    with patch("parser.readers.vocabulary", return_value=vocabulary):
        report = letopis.audit(next(case.glob("log.*")), cast=cast if cast.exists() else None)
    return score.compare(case, msgspec.json.decode(msgspec.json.encode(report))["fights"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[Path(__file__).parents[1] / "fixtures" / "try"])
    parser.add_argument("--seeds", type=int, default=3, help="how many halves to try")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss")
    options = parser.parse_args()
    cases = sorted(path.parent for folder in options.folders for path in folder.rglob("expected.json"))
    if not cases:
        parser.error("no expected.json under these folders")
    lexicons = {"whole lexicon": list(entries(*TOPICS))}
    lexicons |= {f"half, seed {seed}": halved(seed) for seed in range(1, options.seeds + 1)}
    for title, lexicon in lexicons.items():
        vocabulary, counts = Vocabulary(lexicon), Counter[str]()
        for case in cases:
            tally = tally_of(case, vocabulary)
            counts.update(tally.counts)
            if options.verbose and tally.misses:
                print(case.name, *tally.misses, sep="\n    ")
        print(f"{title} ({len(cases)} cases): {score.summary(counts)}")


if __name__ == "__main__":
    main()
