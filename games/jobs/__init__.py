"""A durable queue for slow work."""
