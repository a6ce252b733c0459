"""Posts to lines of mechanics."""
