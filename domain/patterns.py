"""Regular expressions that cost nothing until they are used. Compiling all of them takes longer than a short audit."""

import re
from typing import cast


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, put off until one of the pattern's methods is asked for."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # `copy` and `pickle` ask an object that has no pattern yet
            raise AttributeError(name)
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # so that the next call does not come here
        return value
