"""Posts to events. Knows language and the fold, never markup, storage or the checks."""

# Stored with each reading. Raise it when the same posts may be read differently.
VERSION = "2"
