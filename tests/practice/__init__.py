"""A computer in memory at which anything can go wrong, for testing the bot on the practice game.

Start with `desk`. `scenery` and `tints` describe its screens, `faults` what can befall it, and `log` what happened.
"""
