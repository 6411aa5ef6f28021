"""Position in; proofs, chances and a guess out. Pure: no pixels, no clock, no words, no hidden mines.

clue      what one number still says: so many mines among these unknown cells
frontier  every clue, with the unknown cells and the mines left
region    clues that are linked by shared cells
layout    one way to place all the mines that are left
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bot.solver.conflict import Contradiction
from bot.solver.proofs import PATIENT, QUICK, Level, Proofs, prove

if TYPE_CHECKING:
    from bot.solver.analysis import Analysis, analyse
    from bot.solver.guessing import Move, best_move, guess
else:
    # A game's first click needs only proofs, and does not wait for the rest.
    _LATE = {"analysis": ("Analysis", "analyse"), "guessing": ("Move", "best_move", "guess")}

    def __getattr__(name: str) -> object:
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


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
