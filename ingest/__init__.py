"""Bytes to posts. Knows formats, never combat."""
