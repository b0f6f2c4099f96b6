"""A player's notices."""
