"""Puzzles: one position, one tap."""
