"""What was done in a demonstration, and the state before each action."""
