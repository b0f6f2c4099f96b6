"""Finding cheats, putting rankings right, and the pages of moderators and of the accused."""
