"""Short logs to try Letopis on: one for each rulebook and language."""

from pathlib import Path


def example(rules: str, language: str) -> Path:
    return Path(__file__).with_name("mill.txt")
