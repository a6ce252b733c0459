"""Posts, events, dice, the cast, fight state and the rulebooks. Pure: no files, markup or language."""
