"""Games for a history, without a screen."""

from bot.advice import Dig, Review, review
from bot.board import State
from bot.coach.course import Ending, Help, Moment, Slip, Step
from bot.progress.keeper import Keeper
from tests.solver.support import grid

# A 1-2-1 puts mines at cells 1 and 3, and so clears 0, 2 and 4. The last mine is one of the two at the bottom.
WALL = grid("##### 11211 ooooo ooo##", 3)
# A 1-1 clears cell 2.
CORNER = grid("##### 11ooo", 2)


def loss(position=WALL, cell=1):
    judged = review([Dig(position, cell)])
    moment = Moment(Slip.LOST, position, cell, judged.missed.pattern if judged.missed else None)
    return Ending(position.board, State.LOST, judged, position, 12.34, Help.NONE, (), (moment,))


def win(seconds, help=Help.NONE):
    final = grid("1*1o1 ooo1*", 2)
    return Ending(final.board, State.WON, Review(), final, seconds, help, (Step(0, 8, (0, 2, 3, 4, 5, 6, 7, 8)),))


def keeper(folder, saves=True, say=print):
    return Keeper(folder, saves, "python -m bot progress", say)
