"""Blocks, reports, and the moderators' pages."""
