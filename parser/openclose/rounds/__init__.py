"""Deeds are fitted to a fight and a round, and become events."""
