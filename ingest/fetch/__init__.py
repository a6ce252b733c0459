"""A thread's address to its pages. What is in a page is for the readers."""
