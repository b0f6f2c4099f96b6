"""What the house says of a player's moves: reviews, debriefs and hints."""
