"""Each post goes to the reader for its writer's role."""
