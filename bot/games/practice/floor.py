"""The floor: how long a deal takes a player who loses no time except to the turf and the frames.

That player thinks and clicks in no time, and the game answers in the very next frame. It knows that a cell is
open from its first bare pixel, and reads a number from its first pixel of ink. It needs no more of a blank than
to see it open. The shake does not trouble it.
"""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from bot.board import COVERED, MINE, NUMBERS, UNSEEN, Cell, Position
from bot.games.practice.art import Look, digit_mask
from bot.games.practice.panels import canvas_size
from bot.games.practice.round import Result, Round
from bot.games.practice.turf import FRAME_RATE
from bot.solver import Level, prove

_VISIBLE = 0.5  # a pixel shows a thing once that makes up this much of it


def floor_seconds(result: Result) -> float | None:
    """The floor for the same mines, first dig and turf as a finished game, or None if they call for a guess."""
    board = result.difficulty.board
    round_ = Round(result.difficulty, lambda _: result.mines, result.turf_seed)
    known = Position(board, COVERED * board.size).with_marks({result.first: UNSEEN})
    digs = frozenset([result.first])
    for frame in count():
        for cell in sorted(digs):
            round_.dig(cell, frame / FRAME_RATE)
        if round_.game.state.ended:
            break
        time = (frame + 1) / FRAME_RATE
        news = _newly_seen(round_, known, time)
        if news or digs:
            known = known.with_marks(news)
            proofs = prove(known, Level.COUNTING, thorough=True)
            digs = proofs.safe
            known = known.with_marks(dict.fromkeys(proofs.mines, MINE) | dict.fromkeys(digs, UNSEEN))
        elif time > round_.air.clear_at:
            return None
    return round_.result().seconds


def _newly_seen(round_: Round, known: Position, time: float) -> dict[Cell, str]:
    side = round_.difficulty.cell_size
    width, height = canvas_size(round_.difficulty)
    turf = np.zeros((height, width, 4), np.uint8)
    round_.air.draw(turf, time)
    news = {}
    for cell, (truth, mark) in enumerate(zip(round_.marks, known.marks, strict=True)):
        if truth in NUMBERS and mark != truth:
            row, column = known.board.place(cell)
            bare = 1 - turf[row * side : (row + 1) * side, column * side : (column + 1) * side, 3] / 255
            if bare.max() >= _VISIBLE and (seen := _read(truth, bare)) != mark:
                news[cell] = seen
    return news


def _read(truth: str, bare: NDArray[np.float64]) -> str:
    if truth == "0" or (bare * digit_mask(len(bare), int(truth), Look())).max() >= _VISIBLE:
        return truth
    return UNSEEN
