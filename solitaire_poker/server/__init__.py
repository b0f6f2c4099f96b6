"""Serving: the command, its workers, and Daphne fitted for a game."""
