"""What the features share: forms, paging, and a duel as a line of a list."""
