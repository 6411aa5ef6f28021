"""Position in; proofs, chances and a guess out. Pure: no pixels, no clock, no hidden mines.

clue      what one number still says: so many mines among these unknown cells
frontier  every clue, with the unknown cells and the mines left
region    clues that are linked by shared cells
layout    one way to place all the mines that are left
"""

from bot.solver.analysis import Analysis, analyse
from bot.solver.conflict import Contradiction
from bot.solver.explanation import Reason, explain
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
    "Reason",
    "analyse",
    "best_move",
    "explain",
    "guess",
    "prove",
]
