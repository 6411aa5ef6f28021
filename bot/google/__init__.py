"""What we know of Google's game: its colours and its timing."""
