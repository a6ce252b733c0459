"""The checks of the `openclose` rulebook."""

from domain.checks.openclose import abilities, defences, ground, life, turns

__all__ = ["abilities", "defences", "ground", "life", "turns"]
