"""The options of every command that uses the desktop: the calibration file, its overrides and the devices."""

import argparse
import dataclasses
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.arguments import number
from bot.formats.settings import (
    MAX_DELAY,
    MAX_PIXEL_FIX,
    MAX_TOLERANCE,
    Settings,
    default_path,
    is_present,
    read_settings,
)

if TYPE_CHECKING:
    from bot.desktop import Desktop


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("calibration (each flag overrides the file)")
    group.add_argument(
        "--calibration", type=Path, metavar="FILE", help="the calibration file (default: in your config folder)"
    )
    group.add_argument(
        "--pixel-fix",
        type=number(int, -MAX_PIXEL_FIX, MAX_PIXEL_FIX),
        nargs=2,
        metavar=("X", "Y"),
        help="pixelFix, added to every click; +x is right, +y is down (default: 0 0)",
    )
    group.add_argument(
        "--tolerance",
        type=number(int, 0, MAX_TOLERANCE),
        metavar="N",
        help=f"match colours within +-N of red, green and blue (default: {Settings.tolerance})",
    )
    group.add_argument(
        "--delay",
        type=number(float, 0, MAX_DELAY),
        metavar="SECONDS",
        help="wait for the animation after each round of clicks; 1 is the classic method (default: 0)",
    )
    group.add_argument(
        "--swap-buttons",
        action=argparse.BooleanOptionalAction,
        help="use this if the bot's left click arrives as a right click",
    )
    group = parser.add_argument_group("devices")
    group.add_argument(
        "--mouse",
        choices=("pynput", "pyautogui"),
        help="click through this library (default: the fastest way for the platform)",
    )
    group.add_argument(
        "--allow-wayland",
        action="store_true",
        help="in a Wayland session, use X11 and not the portal: for a browser inside Xephyr or Xvfb",
    )


def load(args: argparse.Namespace) -> Settings:
    """The settings to play with. Only a file that the user named has to exist."""
    path = file_path(args)
    return override(read_settings(path) if args.calibration or is_present(path) else Settings(), args)


def file_path(args: argparse.Namespace) -> Path:
    return args.calibration or default_path()


def override(settings: Settings, args: argparse.Namespace) -> Settings:
    given = {field.name: getattr(args, field.name) for field in dataclasses.fields(Settings)}
    given["pixel_fix"] = args.pixel_fix and tuple(args.pixel_fix)
    return dataclasses.replace(settings, **{name: value for name, value in given.items() if value is not None})


def open_devices(args: argparse.Namespace) -> AbstractContextManager["Desktop"]:
    from bot.desktop import open_desktop

    return open_desktop(args.mouse, args.allow_wayland)
