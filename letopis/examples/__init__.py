"""Short logs to try Letopis on: one for each rulebook and language."""

from pathlib import Path

# A file's name becomes its thread's title.
_FILES = {
    ("try", "ru"): "mill.txt",
    ("try", "en"): "The Toll Bridge.txt",
    ("openclose", "ru"): "Погасший маяк.txt",
    ("openclose", "en"): "The Dark Lighthouse.txt",
    ("dnd5e", "ru"): "Огр в винном погребе.txt",
    ("dnd5e", "en"): "The Ogre in the Wine Cellar.txt",
}


def example(rules: str, language: str) -> Path:
    return Path(__file__).with_name(_FILES[rules, language])
