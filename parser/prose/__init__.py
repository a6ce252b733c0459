"""Long posts under any rulebook: their passages, who wrote them, and what they say of HP."""
