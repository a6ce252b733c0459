"""The fold of the `openclose` rulebook."""
