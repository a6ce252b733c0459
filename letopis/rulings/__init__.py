"""A GM's rulings on a stored thread: making them, applying them, and telling how each stands."""
