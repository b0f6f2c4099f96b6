"""The pages of an account. Views are thin: `lobby.accounts.changes` does the writing."""
