"""The site around the game: settings, URLs, the server and the command."""
