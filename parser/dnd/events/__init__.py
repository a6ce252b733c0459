"""The events of a fight that has been read to its end."""
