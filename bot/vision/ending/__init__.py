"""Has the game ended? Start with `signs.py`."""
