"""What keeps the lobby and the inbox live. These messages serve our own pages alone."""
