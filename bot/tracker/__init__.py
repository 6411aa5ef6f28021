"""Frames and times in; what is known of one game, whoever plays it. It touches no device.
Start with `tracker.py`.

placement    where a board is on the screen
knowledge    all that has been read and proved
observation  that knowledge as of one frame, with whether the frame was a plain sight of the game
"""

from bot.tracker.highlight import lit_cells
from bot.tracker.knowledge import Knowledge
from bot.tracker.observation import Observation, Visibility
from bot.tracker.placement import Placement
from bot.tracker.same_game import is_same_game
from bot.tracker.tracker import Tracker

__all__ = ["Knowledge", "Observation", "Placement", "Tracker", "Visibility", "is_same_game", "lit_cells"]
