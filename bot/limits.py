"""Limits on what a user may ask for, which the commands and the library share."""

LONGEST_WAIT = 3_600  # seconds, for a board to appear or for the coach to help
MOST_MINES = 10_000  # one in each cell of the largest grid
