"""Changing a stored thread's cast a step at a time, and taking a step back."""
