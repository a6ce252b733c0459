"""Fights run by the Avrae bot: its initiative tracker, its embeds and their HP footers."""
