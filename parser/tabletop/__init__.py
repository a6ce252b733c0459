"""Fights in the chat of a virtual tabletop, which holds labelled rolls and no HP, targets or turns."""
