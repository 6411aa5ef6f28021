"""The user's settings, and where they are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

from bot.devices import Point
from bot.invocation import PACKAGE_NAME

MAX_PIXEL_FIX = 200
MAX_TOLERANCE = 100
MAX_DELAY = 60


@dataclass(frozen=True)
class Settings:
    pixel_fix: tuple[int, int] = (0, 0)
    tolerance: int = 15
    delay: float = 0
    swap_buttons: bool = False

    def fixed(self, point: Point) -> Point:
        """Where to send the pointer, for it to land on this point of the captures."""
        return Point(point.x + self.pixel_fix[0], point.y + self.pixel_fix[1])


def default_path() -> Path:
    import platformdirs  # `--help` needs only the limits above

    return platformdirs.user_config_path(PACKAGE_NAME, appauthor=False) / "calibration.toml"


def is_present(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises on a folder that we may not enter


def load_settings(named: Path | None = None) -> Settings:
    """The user's saved settings. A file that they named has to exist, and the default one does not."""
    path = named or default_path()
    if not (named or is_present(path)):
        return Settings()
    from bot.formats.calibration import read_calibration  # a launch with no file does not wait for msgspec

    return read_calibration(path)
