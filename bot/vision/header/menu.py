"""Finds the difficulty menu by its look and place. Its words are translated, so they are never read.

The menu is a plate with writing on it at one end of the header: white, or nearly black in the dark theme.
A click on it opens a list of Easy, Medium and Hard, which hangs from it over the board.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.devices import Frame, Rect
from bot.vision.grid import Grid
from bot.vision.pixels import Colours, Truths, cropped, gap, middle, patches

Spot = tuple[float, float]  # in cells from the board's top left corner

# In page pixels.
ABOVE, BELOW = 70, 110  # the board's top edge: the part of the page that may hold the menu
_OVER_ICONS = 55  # above the board; the header's icons and the menu's button lie below this line
_BUTTON_TOP, _BUTTON_CUT = 45, 20  # above the board
_BUTTON_HEIGHT = 30
_SLACK = 6
_NARROWEST = 36
_INSETS = (6, 32)  # from the nearer end of the header
_ITEM_HEIGHTS = (19, 34)
_LIST_PADDING = 5
_CORNER = 6

_ITEMS = 3
_ALONG_HEADER = np.linspace(0.02, 0.98, 100)
_EVEN = 10  # levels
_GREEN_LEAD = 12  # by this much the header's green exceeds its other channels, under any tint
_RED_LEAD = 60
_SAME_GROUND = 36  # takes in the grey of the item under the pointer
_INK_CONTRAST = 70
_FILLED = 0.9  # of its bounds, by the button; its corners are round
_LIST_FILLED = 0.65  # by the list's ground, with the writing left out
_INKED = (0.01, 0.5)  # the least and the most of a plate that writing takes up
_INK_BETWEEN_LINES = 0.25  # of that along their middles


@dataclass(frozen=True)
class Menu:
    button: Spot
    items: tuple[Spot, ...] = ()  # from Easy to Hard, while the list is open


def find_menu(frame: Frame, grid: Grid) -> Menu | None:
    page = _top_of_page(frame, grid)
    blue, green, red = np.moveaxis(page, -1, 0)
    header = green - np.maximum(blue, red) > _GREEN_LEAD
    flag = red - green > _RED_LEAD  # a long word takes the button up to the counter's flag
    if not (button := _button(page, ~header & ~flag)):
        return None

    def centre(area: Rect) -> Spot:
        cells = grid.scale / grid.pitch
        return (area.left + area.width / 2) * cells, (area.top + area.height / 2 - ABOVE) * cells

    return Menu(centre(button), tuple(map(centre, _items(page, header, button))))


def header_colour(frame: Frame, grid: Grid) -> Colours | None:
    """The one green along a line across the header, or None if anything else lies on it."""
    row = round(grid.top - _OVER_ICONS * grid.scale)
    if row < 0:
        return None
    line = frame[row, (grid.left + _ALONG_HEADER * grid.width).astype(np.intp), :3].astype(np.float32)
    blue, green, red = colour = middle(line)
    return colour if green > max(blue, red) + _EVEN and gap(line, colour).max() <= _EVEN else None


def _top_of_page(frame: Frame, grid: Grid) -> Colours:
    """One pixel to a page pixel. What lies outside the frame is black."""
    scale = grid.scale
    centring = (scale - 1) / 2  # OpenCV maps the centres of pixels, not their corners
    to_frame = np.array([[scale, 0, grid.left + centring], [0, scale, grid.top - ABOVE * scale + centring]])
    size = round(grid.width / scale), ABOVE + BELOW
    page = cv2.warpAffine(frame, to_frame, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return np.asarray(page[..., :3], np.float32)


def _button(page: Colours, plates: Truths) -> Rect | None:
    """An open list joins the button from below, so its lowest rows are left out of the search."""
    width = page.shape[1]
    for area, filled in patches(plates[: ABOVE - _BUTTON_CUT]):
        inset = min(area.left, width - area.left - area.width)
        shaped = abs(ABOVE - area.top - _BUTTON_TOP) <= _SLACK and _NARROWEST <= area.width < width / 2
        shaped &= area.top + area.height == ABOVE - _BUTTON_CUT
        if shaped and filled > _FILLED and _INSETS[0] < inset < _INSETS[1]:
            face = cropped(page, area)[2:-2, 2:-2]
            if _INKED[0] < (gap(face, _prevailing(face)) > _INK_CONTRAST).mean() < _INKED[1]:
                return area._replace(height=_BUTTON_HEIGHT)
    return None


def _items(page: Colours, header: Truths, button: Rect) -> list[Rect]:
    """The three lines of an open list, or nothing."""
    top = button.top + button.height
    lip = Rect(button.left + _CORNER, top + 1, button.width - 2 * _CORNER, _LIST_PADDING - 2)
    if cropped(header, lip).mean() > 0.5:
        return []
    ground = _prevailing(cropped(page, lip))
    for area, filled in patches(gap(page[top:], ground) < _SAME_GROUND):
        height = (area.height - 2 * _LIST_PADDING) / _ITEMS
        hangs = area.top <= 2 and area.left <= lip.left and area.left + area.width >= lip.left + _NARROWEST / 2
        if hangs and filled > _LIST_FILLED and _ITEM_HEIGHTS[0] <= height <= _ITEM_HEIGHTS[1]:
            first = top + area.top + _LIST_PADDING
            left, width = area.left + _CORNER, area.width - 2 * _CORNER
            lines = [Rect(left, round(first + index * height), width, round(height)) for index in range(_ITEMS)]
            if all(_is_one_line(gap(cropped(page, line), ground) > _INK_CONTRAST) for line in lines):
                return lines
    return []


def _is_one_line(ink: Truths) -> bool:
    """Writing along the middle and next to none at the edges, which a list of more or fewer items would not give."""
    rows = ink.mean(axis=1)
    along = rows[len(rows) // 3 : -len(rows) // 3].mean()
    return bool(_INKED[0] < ink.mean() < _INKED[1] and max(rows[0], rows[-1]) < _INK_BETWEEN_LINES * along)


def _prevailing(colours: Colours) -> Colours:
    return middle(colours.reshape(-1, 3))
