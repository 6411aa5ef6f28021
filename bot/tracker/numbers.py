"""Takes the open cells and the numbers out of a scan."""

import numpy as np

from bot.board import MINE, NUMBERS, UNSEEN, Board, Cells, Position, each, grown
from bot.tracker.flags import Flags
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of, truths_of
from bot.vision.cells.colour_table import FLAGGED, GROUND, NUMBER, Bits
from bot.vision.cells.scan import Scan

_MARKS = {1 << number: mark for number, mark in enumerate(NUMBERS)}  # of the sets with one number left
# The edge of a flag, over the edge of a digit, can pass for these numbers.
_LIKE_A_FLAG = FLAGGED | sum(1 << number for number in (3, 4, 5, 7, 8))

_EXPECTED = np.full(256, NUMBER, np.uint16)  # by mark, the numbers that its cell may show
_EXPECTED[ord(MINE)] = 0
for _bit, _mark in _MARKS.items():
    _EXPECTED[ord(_mark)] = _bit


def shown_numbers(scan: Scan, known: Knowledge, flags: Flags) -> Bits:
    """For each cell, the numbers that it may be showing: all of them, where a flag could be passing for one."""
    shown = np.where(scan.blank, np.uint16(GROUND), scan.possible)
    if flags.specks:
        shown[scan.faint & (shown & GROUND == 0)] = NUMBER
    if flags.wake:
        doubted = (shown & FLAGGED != 0) & truths_of(flags.wake, known.board)
        doubted |= (shown & _LIKE_A_FLAG != 0) & truths_of(grown(flags.loose, known.board), known.board)
        shown[doubted] = NUMBER
    return shown & np.uint16(NUMBER)


def clashes(scan: Scan, known: Knowledge, shown: Bits) -> Cells:
    """The cells that show something else than they did, or than was proved."""
    expected = _EXPECTED.take(np.frombuffer(known.position.marks.encode(), np.uint8))
    return cells_of(scan.opened & (shown & expected == 0))


def absorbed(scan: Scan, known: Knowledge, shown: Bits) -> Knowledge:
    opened = cells_of(scan.opened) & ~known.opened
    marks = dict.fromkeys(each(opened & known.undecided), UNSEEN)
    undecided = known.undecided & ~opened
    inked = cells_of(scan.blank) | cells_of(shown & GROUND == 0) & (known.opened | opened)
    for cell in each(inked & ~known.read):
        numbers = int(shown[cell])
        fitting = (2 << known.around(cell, undecided)) - 1 << known.around(cell, known.mines)
        if mark := _MARKS.get(numbers) or _MARKS.get(numbers & fitting):
            marks[cell] = mark
    return known.given(marks, opened)


def shown_position(scan: Scan, board: Board, flags: Flags) -> Position:
    """What one scan shows by itself."""
    unknown = Knowledge.of_nothing(board)
    return absorbed(scan, unknown, shown_numbers(scan, unknown, flags)).seen()
