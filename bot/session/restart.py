"""Starts the next game with the mouse alone: a key would go to whichever window has the focus.

Clicks on a finished board bring its end panel up early, and the panel's button restarts.
"""

from bot.board import State
from bot.camera import placements_around
from bot.devices import Devices
from bot.google.timing import TIMING
from bot.player.buttons import Proof
from bot.player.guard import Guard
from bot.player.hands import Hands
from bot.player.stops import Cause, StoppedError
from bot.tracker import Placement

# Seconds.
_STEP = 0.04
_BUTTON_PATIENCE = 1.5
_OUT_OF_SIGHT = 0.6  # the water and the panel hide a board for less; a wide search would only hold up their frames
_LONGEST = 10


def restart(devices: Devices, guard: Guard, hands: Hands, old: Placement) -> Placement:
    """Returns the new game's board. Each click follows a new sight of the game, and of its having ended."""
    clock, screen = devices.clock, devices.screen
    started_at = sighted_at = clock.now()
    pressed_at: float | None = None
    panel_seen = far = False
    while clock.now() < max(started_at, guard.person.resting_from) + _LONGEST:
        guard.sleep(_STEP)
        far = far or clock.now() - sighted_at > _OUT_OF_SIGHT
        found = placements_around(screen, old, far)
        if not (placement := next(filter(old.overlaps, found), None)):
            continue
        sighted_at = clock.now()
        frame = screen.grab(placement.region)
        state = placement.read(frame).state
        if not state.ended:
            if placement.reader.is_obstructed(frame):  # the panel has come up since the search
                continue
            # A lost game's flags have gone, so a mine total that was read from it is too low.
            fresh = state is State.FRESH and not placement.is_over(placement.found_in)
            if not panel_seen and fresh and (old.scene.panel or old.has_tint_of(placement)):
                return placement
            if panel_seen:  # a fading panel still takes clicks, and its button would then close the game
                panel_seen = False
                guard.sleep(TIMING.panel_fade)
        elif guard.person.busy or not placement.shows_same_edges(frame, screen.grab(placement.region)):
            continue
        elif not placement.scene.panel:
            if pressed_at is None:
                hands.press(placement, placement.centre(0))  # a corner, which the button never reaches
        elif pressed_at is None or clock.now() - pressed_at > _BUTTON_PATIENCE:
            # A press may be dropped, or only bring the window forward. The other button would open the browser's menu.
            sent = hands.press(placement, placement.point(*placement.scene.panel.button))
            pressed_at, panel_seen = (clock.now(), True) if sent else (pressed_at, panel_seen)
    untried = hands.ledger.buttons.dig is Proof.UNKNOWN
    raise StoppedError(
        Cause.NO_NEXT_GAME,
        f"the next game did not start within {_LONGEST} s. Start it yourself, and run it again."
        + " If the browser's own menu has opened, add --swap-buttons." * untried,
    )
