"""Finds the certain cells, the chances and the best guess in a position. It sees no pixels, clock or hidden mines.

clue      what one number still says: so many mines among these unknown cells
frontier  every clue, with the unknown cells and the mines left
region    clues that are linked by shared cells
layout    one way to place all the mines that are left
"""

from bot.solver.analysis import Analysis, analyse
from bot.solver.conflict import Contradiction
from bot.solver.guessing import Move, best_move, guess
from bot.solver.proofs import PATIENT, QUICK, Level, Proofs, prove

__all__ = [
    "PATIENT",
    "QUICK",
    "Analysis",
    "Contradiction",
    "Level",
    "Move",
    "Proofs",
    "analyse",
    "best_move",
    "guess",
    "prove",
]
