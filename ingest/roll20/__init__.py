"""Roll20: the chat archive as a page, as its `msgdata`, and as copied text."""
