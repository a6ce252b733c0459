"""Bytes to posts. Knows formats, never combat."""

# Stored with each record. Raise it when the same bytes may give other posts.
VERSION = "2"
