"""Limits on what a user may ask for, which the commands and the library share."""

LONGEST_WAIT = 3_600  # seconds, for a board to appear
