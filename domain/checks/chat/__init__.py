"""The checks of the `try` rulebook."""

from domain.checks.chat import budget, effects, off_turn, order, outcomes

__all__ = ["budget", "effects", "off_turn", "order", "outcomes"]
