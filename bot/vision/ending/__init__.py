"""Has the game ended? Start with `signs.py`, which tells from the cells: a mine (`blasts.py`), pale grass or water.

Later the end panel comes up. `panel.py` finds it, and `dimmed.py` finds the darkened board behind it.
"""
