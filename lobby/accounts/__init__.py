"""Signing in, up and out, and changing, exporting or deleting an account."""
