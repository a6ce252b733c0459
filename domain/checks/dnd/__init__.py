"""The checks of the `dnd5e` rulebook."""

from domain.checks.dnd import attacks, budget, health, movement

__all__ = ["attacks", "budget", "health", "movement"]
