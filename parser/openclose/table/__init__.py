"""What the table says beside its turns: totals, claims, rolls and rulings."""
