"""The JSON API of duels and players. The site mounts these routers under /api/v1."""
