"""The case for one post, the HP ledger of one character, and how a fight stands."""
