"""The JSON API of all that is away from a table. The site mounts these routers under /api/v1."""
