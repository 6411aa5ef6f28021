"""Starts the next game with the mouse alone: a key would go to whichever window has the focus.

Clicks on a finished board bring its end panel up early, and the panel's button restarts.
"""

from bot.board import State
from bot.devices import Devices
from bot.errors import BotError
from bot.player.clicker import Clicker
from bot.player.guard import Guard
from bot.player.search import find_view
from bot.tracker.placement import Placement
from bot.vision import NoBoardError

# Seconds.
_STEP = 0.04
_PANEL_FADE = 0.35  # a fading panel still takes clicks, and its button would then close the game
_BUTTON_PATIENCE = 1.5
_LONGEST = 10


def restart(devices: Devices, guard: Guard, clicker: Clicker, tolerance: int) -> Placement:
    """Returns the new game's board. Each click follows a new sight of the game, and of its having ended."""
    clock = devices.clock
    deadline = clock.now() + _LONGEST
    pressed_at: float | None = None
    panel_seen = False
    while clock.now() < deadline:
        guard.sleep(_STEP)
        try:
            view = find_view(devices.screen, tolerance)
        except NoBoardError:
            continue
        frame = devices.screen.grab(view.region)
        state = view.read(frame).state
        if not state.ended:
            if view.reader.is_obstructed(frame):  # the panel has come up since the search
                continue
            if not panel_seen and state is State.FRESH:
                return view
            if panel_seen:
                panel_seen = False
                guard.sleep(_PANEL_FADE)
        elif guard.hand_on_mouse() or not view.shows_same_edges(frame, devices.screen.grab(view.region)):
            continue
        elif not view.scene.panel:
            if pressed_at is None:
                clicker.press(view, view.centre(0))  # a corner, which the button never reaches
        elif pressed_at is None or clock.now() - pressed_at > _BUTTON_PATIENCE:
            if pressed_at is not None:
                clicker.swap_buttons()
            clicker.press(view, view.point(*view.scene.panel.button))
            pressed_at, panel_seen = clock.now(), True
    raise BotError(f"the next game did not start within {_LONGEST} s. Start it yourself, and run it again.")
