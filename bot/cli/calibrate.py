"""`calibrate`: check the devices, measure pixelFix and save it."""

import argparse
import dataclasses
import functools
import json
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

from bot import turns
from bot.board import DIFFICULTIES
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_difficulty, add_wait
from bot.desktop import open_desktop, uses_portal
from bot.desktop.terminal import keys_discarded
from bot.errors import BotError
from bot.formats.calibration import CALIBRATION, by_key, read_calibration, save_calibration
from bot.formats.files import check_output
from bot.formats.settings import Settings, default_path, is_present
from calibration import preview
from calibration.wizard import Wizard

say = functools.partial(print, flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Have the game on screen; it is never clicked. The calibration flags that you give are saved, "
        "and --pixel-fix takes the place of the measurement."
    )
    parser.add_argument("--auto", action="store_true", help="ask nothing: measure and save")
    parser.add_argument("--reset", action="store_true", help="discard what the calibration file holds, broken or not")
    add_difficulty(parser, "wait for a board of this difficulty (default: the one on screen)")
    add_wait(parser, "--wait", 30, "how long to wait for a game to come into view")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    path = args.calibration or default_path()
    saved = read_calibration(path) if is_present(path) and not args.reset else Settings()
    settings = desktop_options.override(saved, args)
    if not args.calibration:
        with suppress(OSError):  # the next check reports it
            path.parent.mkdir(parents=True, exist_ok=True)
    check_output(path, CALIBRATION)
    portal = uses_portal(args.allow_wayland)
    interactive = not args.auto
    if interactive and portal and not (sys.stdin and sys.stdin.isatty()):
        say("On Wayland keys come only through a terminal, and there is none, so this runs as --auto.")
        interactive = False
    with (
        turns.playing(),
        keys_discarded() if interactive else nullcontext(),
        open_desktop(args.mouse, args.allow_wayland, terminal_keys=interactive) as desktop,
    ):
        wizard = Wizard(
            desktop,
            desktop.keyboard,
            say,
            interactive=interactive,
            difficulty=DIFFICULTIES.get(args.difficulty),
            wait=args.wait,
            tolerance=settings.tolerance,
            through_portal=portal,
            bring_forward=desktop.bring_forward,
        )
        result = wizard.run(settings.pixel_fix if args.pixel_fix else None)
        settings = dataclasses.replace(settings, pixel_fix=result.pixel_fix)
        replaced = _what_is_replaced(path, settings)
        path = save_calibration(path, settings, replace=args.reset)
        say("Saved pixelFix = [{}, {}] in {}".format(*result.pixel_fix, path))
        say(replaced)
        say(preview.save(result.picture))
        if interactive and not portal:  # there the window would take the focus, and the keys with it
            say("Press Enter to close the picture.")
            preview.show(result.picture, desktop, desktop.keyboard)
    return 0


def _what_is_replaced(path: Path, settings: Settings) -> str:
    """In the file's own words, so that the old values can be put back."""
    if not is_present(path):
        return "There was no calibration before."
    try:
        old, new = by_key(read_calibration(path)), by_key(settings)
    except BotError:
        return "This replaces a file that was broken."
    changed = [f"{name} = {json.dumps(value)}" for name, value in old.items() if value != new[name]]
    return f"This replaces {', '.join(changed)}." if changed else "No value has changed."
