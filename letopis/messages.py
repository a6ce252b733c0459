"""The message catalogues: every TOML file of `locales/<language>/`, merged.

Messages are `str.format` templates. A format spec with bars picks a plural form by its number:
`{count} {count:fight|fights}`, and in Russian `{count} {count:бой|боя|боёв}`.
"""

import os
import sys
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal, get_args

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
LOCALES = Path(__file__).parent / "locales"
WINDOWS_RUSSIAN = 0x19


class Catalogue(Formatter):
    def __init__(self, language: Language) -> None:
        self.language: Language = language
        self.templates: dict[str, str] = {}
        for path in sorted((LOCALES / language).glob("*.toml")):
            self.templates.update(_flattened(tomllib.loads(path.read_text(encoding="utf-8"))))

    def __call__(self, key: str, /, **values: object) -> str:
        template = self.templates[key]
        # Only plural forms need the Formatter, which is several times slower than `str`'s own.
        return self.vformat(template, (), values) if "|" in template else template.format_map(values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[_plural_form(self.language, abs(value))]
        return format(value, format_spec)


def catalogue(language: Language | None = None) -> Catalogue:
    """The messages in `language`, or in the user's own."""
    return _loaded(language or system_language())


def system_language() -> Language:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return "ru" if name.lower().startswith("ru") else "en"
    if sys.platform == "win32":
        import ctypes

        # The low ten bits name the language, the rest its region.
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == WINDOWS_RUSSIAN:
            return "ru"
    return "en"


@cache
def _loaded(language: Language) -> Catalogue:
    return Catalogue(language)


def _plural_form(language: Language, number: int) -> int:
    if language == "en":
        return 0 if number == 1 else 1
    if 11 <= number % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(number % 10, 2)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")
