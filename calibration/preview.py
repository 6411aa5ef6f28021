"""Saves the wizard's picture, and shows it in a window."""

from contextlib import suppress

import cv2
import platformdirs

from bot.desktop.opencv_window import open_window
from bot.desktop.shared.platform import Keys
from bot.devices import Devices, Frame
from bot.errors import BotError
from bot.invocation import PACKAGE_NAME
from bot.views.picture import save_picture

TITLE = "What the bot sees and where it will click"
PATIENCE = 60  # seconds
ENTER_REPEATS = 0.7  # seconds in which an Enter is still the one that saved


def save(picture: Frame) -> str:
    """Returns what to tell the user."""
    try:
        folder = platformdirs.user_cache_path(PACKAGE_NAME, appauthor=False, ensure_exists=True)
        return f"{TITLE}: {save_picture(folder / 'calibration.png', picture)}"
    except (BotError, OSError) as error:
        return f"The calibration is saved, but not its picture: {error}"


def show(picture: Frame, devices: Devices, keys: Keys) -> None:
    """Return at Enter, Esc or Ctrl-C, when the window is closed, or after a while."""
    opened = devices.clock.now()
    with suppress(cv2.error):  # OpenCV may be a build without windows; the picture's path has been printed
        open_window(TITLE)
        cv2.imshow(TITLE, picture[..., :3])
        stop = devices.stop_key
        while not (stop.pressed() or stop.interrupted()) and (age := devices.clock.now() - opened) < PATIENCE:
            cv2.waitKey(20)
            entered = keys.next_key() == "enter" and age > ENTER_REPEATS
            if entered or cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) == 0:
                break
        cv2.destroyAllWindows()
