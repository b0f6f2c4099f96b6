"""The table, practice, and the pages that teach the game."""
