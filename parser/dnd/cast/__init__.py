"""Who takes part, who plays whom, and what their sheets say."""
