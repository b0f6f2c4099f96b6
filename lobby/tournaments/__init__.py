"""Tournaments: rounds that a whole room plays at once."""
