"""What each roll is for."""
