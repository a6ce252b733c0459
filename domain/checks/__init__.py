"""The rules. Importing a module registers its checks."""

from domain.checks import chat, dnd, health, history, openclose, rolls
from domain.checks.registry import RULES, Check, Rule, checks_for

__all__ = ["RULES", "Check", "Rule", "chat", "checks_for", "dnd", "health", "history", "openclose", "rolls"]
