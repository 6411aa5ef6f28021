import numpy as np

from bot.board import COVERED, EASY
from bot.devices import Button, Rect
from bot.games.practice.game import PracticeGame

# On Easy, a wall of mines down column 5 and two more in the corner behind it. A dig at 0 opens the left half.
WALL = frozenset([*range(5, 80, 10), 9, 79])


def walled_game(**options):
    return PracticeGame(EASY, dealer=lambda _: WALL, **options)


def centre(game, cell):
    row, column = game.difficulty.board.place(cell)
    return (column + 0.5) * game.difficulty.cell_size, (row + 0.5) * game.difficulty.cell_size


def click(game, cell, button=Button.LEFT):
    game.press(*centre(game, cell), button)
    game.release(*centre(game, cell))


def safe_cells(game):
    return [cell for cell, mark in enumerate(game.position().marks) if mark == COVERED and cell not in game.mines]


def win(game):
    click(game, 0)
    while cells := safe_cells(game):
        click(game, cells[0])


def canvas(game):
    return game.picture()[game.look.header_height :]


def tile(game, cell):
    row, column = game.difficulty.board.place(cell)
    side = game.difficulty.cell_size
    return canvas(game)[row * side : (row + 1) * side, column * side : (column + 1) * side]


def rgb(pixel):
    return tuple(int(channel) for channel in pixel[2::-1])


def matching(frame, colour, tolerance=0):
    return np.abs(frame[..., 2::-1].astype(int) - colour).max(axis=-1) <= tolerance


def bounds(mask):
    """Left, top, right and bottom of what is set."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def dig(desk, cell, button=Button.LEFT):
    """Click a cell with the desk's mouse, wait for the page, and return the log's entry."""
    desk.devices.mouse.click(desk.centre(cell), button)
    desk.settle()
    return desk.log.clicks[-1]


def look(desk):
    return desk.devices.screen.grab(Rect(*map(round, desk.box)))
