"""The puzzles and their miner. The web server imports `collection`, which does not load numpy."""
