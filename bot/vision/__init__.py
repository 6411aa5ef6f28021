"""Turns pixels into a board and what each of its cells shows. It captures nothing, and remembers no frame.

Start with `screenshot.py`, which reads one picture from beginning to end. Live play needs only what is here:
`scene.py` finds the game once, and `reader.py` then reads each frame. Each package answers one question for them:

find    Where is the board?
cells   What is in each cell?
header  What does the header say?
ending  Has the game ended?
photo   How would a photo of the screen look as a screenshot?

These words have one meaning throughout:

covered    a cell that is still grass
occlusion  anything that is not the game and lies over it, such as a window or the pointer
ground     what a cell shows where there is no ink: grass, dirt, the rim between them, or flying turf
grid       where the cells lie in a frame
palette    the game's colours as one screen shows them
scene      a board that has been found: its grid, palette, sides and mine total, and its end panel if it has one
scan       what one frame rules out about each cell, however little of the cell shows
level      one step of a colour channel, which runs from 0 to 255
"""

from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.grid import Grid
from bot.vision.reader import Reader
from bot.vision.refusals import NoBoardError
from bot.vision.scene import Scene, find_scene

__all__ = ["TOLERANCE", "Grid", "NoBoardError", "Reader", "Scene", "find_scene"]
