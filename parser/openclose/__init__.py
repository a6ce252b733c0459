"""Reading fights played by the `openclose` rulebook."""
