"""Pixels in; where the board is and what each cell shows. Pure: it captures nothing.

ground   what a cell shows where there is no ink: grass, dirt, the rim between them, or flying turf
grid     where the cells lie in a frame
glimpse  what one frame rules out about each cell, however little of it shows
sighting all that one frame shows by itself
scene    a board that has been found: its grid, its colours and its end panel, if it has one
"""

from bot.vision.grid import Grid
from bot.vision.reader import Reader
from bot.vision.refusals import NoBoardError
from bot.vision.scene import Scene, find_scene
from bot.vision.sighting import Sighting
from bot.vision.still import read_frame
from bot.vision.table import TOLERANCE
from bot.vision.total import Total

__all__ = ["TOLERANCE", "Grid", "NoBoardError", "Reader", "Scene", "Sighting", "Total", "find_scene", "read_frame"]
