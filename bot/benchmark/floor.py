"""The floor: how long a deal takes a player who loses no time except to the turf and the frames.

That player thinks in no time, and the game answers in the very next frame. It knows that a cell is
open from its first bare pixel, and reads a number from its first pixel of ink. It reads a blank as soon as
the cell is open, and it allows for the shake.

With chords, it also chords on cells that it has not read, to any depth, beside flags on mines that it has proved.
It sends only the chords that will open something, which a real player could not know.
"""

from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNSEEN, Cell, Position
from bot.games.practice.art import Look, digit_mask
from bot.games.practice.panels import canvas_size
from bot.games.practice.round import FinishedRound, Round
from bot.games.practice.turf import FRAME_RATE
from bot.solver import Level, prove

_VISIBLE = 0.5  # a pixel shows a thing once that makes up this much of it


class _Move(NamedTuple):
    cell: Cell
    opens: int = 1  # before any flood
    flags: tuple[Cell, ...] | None = None  # those still to be placed for a chord; None for a dig

    @property
    def clicks(self) -> int:
        return 1 + len(self.flags or ())


def floor_seconds(result: FinishedRound, *, chords: bool = False) -> float | None:
    """The floor for the same mines, first dig and turf as a finished game, or None if they call for a guess."""
    board = result.difficulty.board
    round_ = Round(result.difficulty, lambda _: result.mines, result.turf_seed)
    known = Position(board, COVERED * board.size).with_marks({result.first: UNSEEN})
    digs = frozenset([result.first])
    for frame in count():
        now, time = frame / FRAME_RATE, (frame + 1) / FRAME_RATE
        while move := _best_move(round_, known, chords):
            _make(move, round_, now)
        if round_.game.state.ended:
            break
        news = _newly_seen(round_, known, time)
        if news or digs:
            known = known.with_marks(news)
            proofs = prove(known, Level.COUNTING, thorough=True)
            digs = proofs.safe
            known = known.with_marks(dict.fromkeys(proofs.mines, MINE) | dict.fromkeys(digs, UNSEEN))
        elif time > round_.air.clear_at and not _best_move(round_, known, chords):
            return None
    return round_.result().seconds


def _best_move(round_: Round, known: Position, chords: bool) -> _Move | None:
    """The move that opens the most cells a click."""
    if round_.game.state.ended:
        return None
    marks = round_.marks
    moves = [_Move(cell) for cell, mark in enumerate(known.marks) if mark == UNSEEN and marks[cell] == COVERED]
    for cell, around in enumerate(known.board.neighbours if chords else ()):
        if marks[cell] in NUMBERS[1:]:
            shut = [other for other in around if marks[other] in (COVERED, FLAG)]
            mines = [other for other in shut if known.marks[other] == MINE]
            if len(mines) == int(marks[cell]) < len(shut):
                moves.append(_Move(cell, len(shut) - len(mines), tuple(m for m in mines if marks[m] != FLAG)))
    return max(moves, key=lambda move: move.opens / move.clicks, default=None)


def _make(move: _Move, round_: Round, time: float) -> None:
    if move.flags is None:
        round_.dig(move.cell, time)
        return
    for mine in move.flags:
        round_.toggle_flag(mine, time)
    round_.chord(move.cell, time)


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
