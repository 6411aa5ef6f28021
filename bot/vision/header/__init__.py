"""What does the header say? Start with `bar.py`, which finds the header by its flag and clock.

`counter.py` reads the number between those icons, `total.py` makes the mine total of it, and `menu.py` finds the
difficulty menu.
"""
