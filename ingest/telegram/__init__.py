"""Chats exported by Telegram Desktop, as JSON or HTML."""
