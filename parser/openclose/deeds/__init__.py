"""From a post's words to its deeds. Nothing here knows the state of the fight."""
