"""Folds of stored events: HP, initiative, death state and findings."""
