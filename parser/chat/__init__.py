"""Reading role-play chat: /me, /do and /try."""
