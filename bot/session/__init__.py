"""A run of games: finding the board, restarting it and switching its difficulty. Start with `session.py`."""
