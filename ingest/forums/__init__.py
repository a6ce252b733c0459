"""Forum topics: a file an engine, over the shared reading of a page, a post and a topic."""
