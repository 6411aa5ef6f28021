"""The user's settings, and the calibration file that keeps them."""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.devices import Point
from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.invocation import command

APPLICATION = "google-minesweeper-bot"  # our folder's name among the user's
VERSION = 1
MAX_PIXEL_FIX = 200
MAX_TOLERANCE = 100
MAX_DELAY = 60
MAX_FILE_BYTES = 100_000
_HEADING = "# Calibration for the Google Minesweeper bot."


@dataclass(frozen=True)
class Settings:
    pixel_fix: tuple[int, int] = (0, 0)
    tolerance: int = 15
    delay: float = 0
    swap_buttons: bool = False

    def fixed(self, point: Point) -> Point:
        """Where to send the pointer, for it to land on this point of the captures."""
        return Point(point.x + self.pixel_fix[0], point.y + self.pixel_fix[1])


@dataclass(frozen=True)
class _Key:
    field: str
    wanted: str
    accepts: Callable[[Any], bool]
    convert: Callable[[Any], Any]
    comment: str


def _is_number(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most


def _is_whole(value: Any, least: int, most: int) -> bool:
    return _is_number(value, least, most) and value == int(value)


def _is_offset(value: Any) -> bool:
    return type(value) is list and len(value) == 2 and all(_is_whole(n, -MAX_PIXEL_FIX, MAX_PIXEL_FIX) for n in value)


_KEYS = {
    "pixelFix": _Key(
        "pixel_fix",
        f"two whole numbers from -{MAX_PIXEL_FIX} to {MAX_PIXEL_FIX}, such as [3, -2]",
        _is_offset,
        lambda value: tuple(map(int, value)),
        "Added to every click, as [x, y] in pixels: +x is right, +y is down.",
    ),
    "tolerance": _Key(
        "tolerance",
        f"a whole number from 0 to {MAX_TOLERANCE}",
        lambda value: _is_whole(value, 0, MAX_TOLERANCE),
        int,
        "How far red, green and blue may each be from the game's colours, as this screen shows them.",
    ),
    "delay": _Key(
        "delay",
        f"a number of seconds from 0 to {MAX_DELAY}",
        lambda value: _is_number(value, 0, MAX_DELAY),
        float,
        "Seconds to wait for the animation after each round of clicks. With 0, the bot does not wait.",
    ),
    "swapButtons": _Key(
        "swap_buttons",
        "true or false",
        lambda value: type(value) is bool,
        bool,
        "true if the bot's left click arrives as a right click. Most left-handed mice need no change.",
    ),
}


def default_path() -> Path:
    import platformdirs

    return platformdirs.user_config_path(APPLICATION, appauthor=False) / "calibration.toml"


def is_present(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises on a folder that we may not enter


def load_settings(named: Path | None = None) -> Settings:
    """The user's saved settings. A file that they named has to exist, and the default one does not."""
    path = named or default_path()
    return read_settings(path) if named or is_present(path) else Settings()


def read_settings(path: Path) -> Settings:
    return _parse(_read_text(path), path)


def save_settings(path: Path, settings: Settings, replace: bool = False) -> Path:
    """Write the values into the file, keeping its comments. A broken file is refused unless `replace` is set."""
    import tomlkit

    if is_present(path) and not replace:
        text = _read_text(path)
        saved = _parse(text, path)
    else:
        text = f"{_HEADING} Command-line flags override it.\n"
        saved = Settings()
    document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
    document.setdefault("version", VERSION)
    for name, key in _KEYS.items():
        value = getattr(settings, key.field)
        if name not in document:
            document.add(tomlkit.nl())
            document.add(tomlkit.comment(key.comment))
        elif value == getattr(saved, key.field):
            continue  # as the person wrote it
        document[name] = list(value) if isinstance(value, tuple) else value
    with saving(path, CALIBRATION) as draft:
        draft.path.write_text(tomlkit.dumps(document), encoding="utf-8")
    return draft.saved_as


def _is_calibration(path: Path) -> bool:
    """People edit and break this file, so it is known by its place, its heading or one of its keys."""
    with suppress(BotError):
        read_settings(path)
        return True
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MAX_FILE_BYTES)
    has_key = re.search(rf"^\s*({'|'.join(_KEYS)})\s*=", text, re.MULTILINE)
    return path.resolve() == default_path().resolve() or _HEADING in text or bool(has_key)


CALIBRATION = Kind("calibration", _is_calibration)


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        cure = f"Check the name, or create it with {command('calibrate --calibration FILE')}."
        raise BotError(f"there is no calibration file {path}. {cure}") from None
    except OSError as error:
        raise BotError(
            f"cannot read the calibration file {path}: {error.strerror}. Name another file with --calibration."
        ) from error
    except UnicodeDecodeError:
        raise _broken(path, "it is not UTF-8 text. Save it as UTF-8") from None
    if len(text) > MAX_FILE_BYTES:
        raise _broken(path, "it is over 100 kB, which is far too large. Check the name")
    return text


def _parse(text: str, path: Path) -> Settings:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _broken(path, _syntax_trouble(str(error), text)) from None
    version = table.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise _broken(path, f"version must be a whole number from 1, not {_show(version)}. Set it to {VERSION}")
    if version > VERSION:
        raise _broken(
            path, f"it is version {_show(version)}, and this bot reads up to version {VERSION}. Upgrade the bot"
        )
    values = {}
    for name, value in table.items():
        key = _KEYS.get(name)
        if key is None:
            raise _broken(path, f"the key {name!r} is unknown. Choose from version, {', '.join(_KEYS)}")
        if not key.accepts(value):
            raise _broken(path, f"{name} must be {key.wanted}, not {_show(value)}. Correct it")
        values[key.field] = key.convert(value)
    return Settings(**values)


def _syntax_trouble(complaint: str, text: str) -> str:
    """Quote the line with escapes, since a no-break space or a curly quote looks right in an editor."""
    lines = text.rstrip("\n").split("\n")
    cause, _, place = complaint.partition(" (at ")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    line = "".join(lines[number - 1 : number])
    return f"line {number}, {line!a:.60}, is not valid TOML ({cause:.80}). Correct it"


def _show(value: Any) -> str:
    try:
        return str(value).lower() if isinstance(value, bool) else f"{value!r:.60}"
    except ValueError:  # Python prints no number of thousands of digits
        return "a huge number"


def _broken(path: Path, trouble: str) -> BotError:
    reset = command("calibrate --reset" if path == default_path() else "calibrate --reset --calibration FILE")
    return BotError(f"cannot use the calibration file {path}: {trouble}, or start afresh with {reset}.")
