"""Game chat and other logs of one entry a line."""
