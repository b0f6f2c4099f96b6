"""Duels: who plays, what happens at a table, and who may see it."""
