"""Where is the board? Start with `locate.py`, which turns an outline into cells or says why it cannot.

`outlines.py` finds patches of the game's colours, `lattice.py` counts the rows and columns in one, and `sides.py`
judges whether those cells are the whole board.
"""
