"""Discord: the four formats of DiscordChatExporter, and text copied from the client."""
