"""Posts to combat events: who did what to whom, with which roll."""
