"""The loop that plays a game: it looks, remembers, proves, clicks and looks again."""
