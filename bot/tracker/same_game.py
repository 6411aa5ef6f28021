"""Tells whether what is in the board's place still shows the same game."""

import numpy as np

from bot.board import NUMBERS, UNSEEN, Cells, Position, each, grown, has, marked, surroundings
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of
from bot.vision.cells.colour_table import GROUND
from bot.vision.cells.scan import Scan
from bot.vision.pixels import Truths

_STILL_OPEN = 0.7  # of a game's open cells; turf may hide the rest
_AT_REST = 0.9  # of the open cells, which show their number or are plainly blank
_FEWEST_OPEN = 6  # cells; a first dig in a corner opens more
_FEWEST_STRAYS = 2  # open cells beyond the first flood; the pointer can make one look so
_ENOUGH_NUMBERS = 5  # of ours, to vouch for an ending
_MOST_DOUBT = 1 / 4  # cells that speak against an ending, for each that vouches for it; flowers and confetti lie


def is_same_game(before: Position, now: Position) -> bool:
    """Both hold only what the screen has shown. Any game may follow from an untouched board."""
    if now.board != before.board:
        return False
    if any(before.marks[cell] != now.marks[cell] for cell in each(marked(before, NUMBERS) & marked(now, NUMBERS))):
        return False
    was_open = marked(before, NUMBERS + UNSEEN)
    return (was_open & marked(now, NUMBERS + UNSEEN)).bit_count() >= _STILL_OPEN * was_open.bit_count()


def is_at_rest(scan: Scan) -> bool:
    """Whether it shows open cells with hardly any turf over them, so that its grass is truly covered."""
    opened = int(scan.opened.sum())
    return opened >= _FEWEST_OPEN and (scan.blank | _inked(scan)).sum() >= _AT_REST * opened


def is_half_played(scan: Scan, known: Knowledge) -> bool:
    """Whether it shows more than a first dig could open, which is one flood of blanks and the numbers round it."""
    if not is_at_rest(scan):
        return False
    opened = cells_of(scan.opened)
    blanks = opened & ~cells_of(_inked(scan)) | ~cells_of(scan.clear) & (1 << known.board.size) - 1
    flood = (first := cells_of(scan.blank)) & -first
    while more := grown(flood, known.board) & blanks & ~flood:
        flood |= more
    return (opened & ~grown(flood, known.board)).bit_count() >= _FEWEST_STRAYS


def bears_out(known: Knowledge, shown: Position, wet: Cells, grassy: Cells) -> bool:
    """Whether a finished board is that of this game. Cells that are hidden, as by the end panel, vouch for nothing.

    `shown` has the numbers that it still shows. Where water has washed them away, its islands are the mines.
    """
    known = known.given(known.implied_numbers())
    around, opened = surroundings(known.board), marked(shown, NUMBERS + UNSEEN) | wet
    vouching, against = 0, (known.opened & grassy | known.mines & opened).bit_count()
    for cell in each(known.read & (marked(shown, NUMBERS) | wet)):
        number = int(known.position.marks[cell])
        if has(wet, cell):
            fewest, most = (around[cell] & grassy).bit_count(), (around[cell] & ~opened).bit_count()
        else:
            fewest = most = int(shown.marks[cell])
        against += not fewest <= number <= most
        vouching += number > 0 and fewest <= number <= most <= fewest + 1
    numbers = marked(known.position, NUMBERS[1:]).bit_count()
    enough = bool(known.opened) and vouching >= min(_ENOUGH_NUMBERS, (numbers + 1) // 2)
    return enough and against <= _MOST_DOUBT * vouching


def _inked(scan: Scan) -> Truths:
    return np.asarray(scan.opened & (scan.possible & GROUND == 0))
