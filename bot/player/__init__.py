"""Plays one game on the screen. Start with `loop.py`, and then `decide.py`.

action     one click or move, with its reason
decision   what to do about one observation: a phase, its actions, and perhaps the end
pending    a click that has been sent, and whose effect the screen has not yet shown
probe      a harmless right click, to see whether the right button places flags
under way  all that a decision needs to know of the clicks so far
"""
