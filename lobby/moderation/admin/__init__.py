"""Django's admin, fitted for a moderator."""
