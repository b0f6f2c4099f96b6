"""Finding a duel: the lobby's lists, Play now and New game."""
