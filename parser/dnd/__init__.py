"""Reading D&D 5e as forums and chats play it: prose, stat lines and rolls."""
