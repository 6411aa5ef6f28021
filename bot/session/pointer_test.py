"""Tells the game from a picture of it: the game lightens the cell under the pointer. Nothing here clicks."""

from math import dist

from bot.board import Cell, Cells, each, grown, has
from bot.devices import Devices
from bot.player.actions import Act, Action
from bot.player.guard import Guard
from bot.player.hands import Hands
from bot.tracker import Placement, lit_cells
from bot.tracker.masks import cells_of

Miss = tuple[int, int]  # the rows and columns from the cell that we pointed at to the one that lit up

_PATIENCE = 0.7  # seconds for each move. A slower page is tested again once it has lit the cell.
_POLL = 0.004


def pointer_miss(devices: Devices, guard: Guard, hands: Hands, board: Placement) -> Miss | None:
    """Point at two cells in turn. None if the highlight does not follow, the board goes or the person takes over."""
    lit = lit_cells(board, board.found_in)
    cells = _two_cells(board, lit, board.cell_at(devices.mouse.position()))
    misses: list[Miss] = []
    # A film of a game has a highlight that wanders. It takes two more moves to tell that from a miss.
    for cell in (*cells, *cells):
        hands.move(board, Action(Act.GLIDE, cell))
        if not (answer := _newly_lit(devices, guard, board, lit)):
            return None
        new, lit = answer
        (row, column), (lit_row, lit_column) = board.board.place(cell), board.board.place(new)
        misses.append((lit_row - row, lit_column - column))
        if misses[-1] != misses[0]:
            return None
        if misses == [(0, 0), (0, 0)]:
            break
    return misses[0] if misses else None


def _two_cells(board: Placement, lit: Cells, under_pointer: Cell | None) -> list[Cell]:
    """Covered ones near the centre, where a pointer that misses still lights something."""
    size, scan = board.board, board.reader.scan(board.found_in)
    card = cells_of(board.reader.card(board.found_in, scan))
    near_pointer = 0 if under_pointer is None else grown(1 << under_pointer, size)
    covered = cells_of(scan.grassy | scan.flagged) & ~grown(card, size)

    def awkwardness(cell: Cell) -> tuple[bool, float]:
        return has(lit | near_pointer, cell), dist(size.place(cell), (size.rows / 2, size.columns / 2))

    cells = sorted(each(covered), key=awkwardness)[:2]
    return cells if len(cells) == 2 else []


def _newly_lit(devices: Devices, guard: Guard, board: Placement, before: Cells) -> tuple[Cell, Cells] | None:
    """The one cell that lights up, and all that are lit by then."""
    clock = devices.clock
    deadline = clock.now() + _PATIENCE
    while not guard.check().busy:
        clock.sleep(_POLL)
        overdue = clock.now() > deadline
        frame = devices.screen.grab(board.region, board.step)
        if frame.shape[:2] != board.shape or not board.shows_same_edges(board.found_in, frame):
            break
        lit = lit_cells(board, frame)
        if (new := lit & ~before).bit_count() == 1:
            return next(each(new)), lit
        if overdue:
            break
    return None
