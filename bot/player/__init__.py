"""Plays the game on screen.

action     one click or move, with its reason
decision   what to do about one observation: a phase, its actions, and perhaps the end
under way  what has been sent, and which of it the screen has not yet answered
listener   is told of every step, and is never asked anything
"""
