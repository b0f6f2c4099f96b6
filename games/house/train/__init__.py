"""Training the house. Nothing here is needed to play."""
