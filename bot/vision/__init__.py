"""Pixels in; where the board is and what each cell shows. Pure: it captures nothing.

ground   what a cell shows where there is no ink: grass, dirt, the rim between them, or flying turf
grid     where the cells lie in a frame
scan  what one frame rules out about each cell, however little of it shows
reading all that one frame shows by itself
scene    a board that has been found: its grid, its colours and its end panel, if it has one
"""

from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.cells.reader import Reader
from bot.vision.find.scene import Scene, find_scene
from bot.vision.grid import Grid
from bot.vision.header.total import Total
from bot.vision.reading import Reading
from bot.vision.refusals import NoBoardError
from bot.vision.screenshot import read_frame

Sighting = Reading  # its released name

__all__ = [
    "TOLERANCE",
    "Grid",
    "NoBoardError",
    "Reader",
    "Reading",
    "Scene",
    "Sighting",
    "Total",
    "find_scene",
    "read_frame",
]
