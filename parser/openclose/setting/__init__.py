"""Sheets, and what is said of the place and the sides."""
