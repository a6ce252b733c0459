"""Every roll of a log, in fights and outside them: whose it was, and whether the dice look fair."""
