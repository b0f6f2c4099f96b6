"""Clubs: members, recurring tournaments and a season's ladder."""
