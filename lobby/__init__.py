"""Everything away from a table: accounts, finding a duel, standing."""
