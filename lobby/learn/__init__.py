"""Lessons, and the pages that teach the game."""
