"""What became of each test, for a terminal, a CI system and a browser."""
