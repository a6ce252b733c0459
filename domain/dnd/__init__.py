"""The state of a fight under D&D 5e."""
