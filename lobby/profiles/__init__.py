"""Finding players, their profiles, and the leaderboards."""
