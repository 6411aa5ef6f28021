"""Where Google's game puts things, in page pixels."""

from bot.board import Board

HEADER_HEIGHT = 60
FLAG_ICON_HEIGHT = 29  # of its red part
FLAG_ICON_LEFT = (0.325, 5)  # on a computer: this share of the board's width, and so many pixels more
MENU_SPAN = (8, 70)  # from the board's left edge: some bare header, then most of the difficulty's button

CARD_SIDE = 120  # the tutorial card's

# The end panel is a picture with a button below it. Together they are centred on the header and board.
PANEL_WIDTH = 300
PANEL_HEIGHT = 225
BUTTON_GAP = 12
BUTTON_HEIGHT = 64

# Phones and tablets get a board of about so many cells, cut to fit the screen, with so many mines.
TOUCH_MARGIN = 20  # the least ground on each side
_TOUCH_MINES = {80: 10, 200: 35, 360: 75}


def touch_mines(board: Board) -> int:
    return _TOUCH_MINES[min(_TOUCH_MINES, key=lambda cells: abs(cells / board.size - 1))]
