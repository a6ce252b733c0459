"""Threads and messenger chats copied as plain text, with a name and a time above each post."""
