"""The options of every command that uses the desktop: the calibration file, its overrides and the devices."""

import argparse
import dataclasses
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.arguments import Options, add_pair, add_tolerance, number
from bot.formats.settings import MAX_DELAY, MAX_PIXEL_FIX, Settings, load_settings

if TYPE_CHECKING:
    from bot.desktop import Desktop


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("calibration (each option overrides the saved value)")
    add_calibration(group)
    purpose = "move every click X pixels right and Y pixels down; this is pixelFix in the file (default: 0 0)"
    add_pair(group, "--pixel-fix", ("X", "Y"), -MAX_PIXEL_FIX, MAX_PIXEL_FIX, purpose)
    add_tolerance(group)
    group.add_argument(
        "--delay",
        type=number(float, 0, MAX_DELAY),
        metavar="SECONDS",
        help="after each round of clicks, wait this long for the animation, which takes about 1 second (default: 0)",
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
        help="use this library to click (default: the fastest method on your system)",
    )
    add_allow_wayland(group)


def add_calibration(parser: Options) -> None:
    purpose = "use this calibration file (default: the one in your configuration folder)"
    parser.add_argument("--calibration", type=Path, metavar="FILE", help=purpose)


def add_allow_wayland(parser: Options) -> None:
    purpose = "use X11 even in a Wayland session, for a browser that runs inside Xephyr or Xvfb"
    parser.add_argument("--allow-wayland", action="store_true", help=purpose)


def load(args: argparse.Namespace) -> Settings:
    """The saved settings, with the changes that this command's options ask for."""
    return override(load_settings(args.calibration), args)


def override(settings: Settings, args: argparse.Namespace) -> Settings:
    given = {field.name: getattr(args, field.name, None) for field in dataclasses.fields(Settings)}
    given["pixel_fix"] = given["pixel_fix"] and tuple(given["pixel_fix"])
    return dataclasses.replace(settings, **{name: value for name, value in given.items() if value is not None})


def open_devices(args: argparse.Namespace, needs_mouse: bool = True) -> AbstractContextManager["Desktop"]:
    from bot.desktop import open_desktop  # `--help` and a typed grid do not wait for it

    return open_desktop(args.mouse, args.allow_wayland, needs_mouse=needs_mouse)
