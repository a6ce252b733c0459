"""Reading a fight under a system of its own: its fighters, rolls and stated HP, and no more."""
