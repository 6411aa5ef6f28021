"""Picks the command, and turns the user's errors into one line and an exit status."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from bot.errors import BotError

# Only the chosen command is imported: the first click should not wait for the others.
COMMANDS = {
    "demo": "beat our own practice game, in a window or in memory",
    "calibrate": "check the screen, mouse and stop key, and measure pixelFix",
    "hint": "give one move and its reason, for the game on screen or in a file",
    "coach": "follow your own game, and draw hints over it",
    "review": "say whether a lost game in a screenshot was a mistake or bad luck",
    "read": "show what the bot sees in screenshots",
    "solve": "find the safe cells, chances and best move in a grid or screenshot",
    "replay": "run a recorded game through today's vision and solver",
    "simulate": "measure the solver's win rate",
    "benchmark": "measure the bot's speed",
    "terminal": "play Minesweeper yourself, in the terminal",
    "tutor": "learn Minesweeper from an AI, in the browser",
}
PROGRAM = "python -m bot"
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads would only delay the first click
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    parser = _parser(name)
    if name == "play" and words and not words[0].startswith("-"):
        parser.error(f"there is no command {words[0]!r}. Choose from {', '.join(COMMANDS)}, or give none to play.")
    try:
        command = importlib.import_module(f"bot.cli.{name}")
        command.add_arguments(parser)
        status: int = command.run(parser.parse_args(words))
        sys.stdout.flush()
    except BotError as error:
        report(error)
        return 1
    except KeyboardInterrupt:
        print("\nStopped by Ctrl-C.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # What stdout could not take would otherwise be tried again, noisily, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            report(BotError(f"{error}. Check the disk's free space, and where the output goes."))
        return 1
    except ImportError as error:
        if "cv2" not in f"{error.name} {error.path}":
            raise
        cure = "On Debian or Ubuntu run: sudo apt install libgl1 libglib2.0-0 libsm6 libice6"
        report(BotError(f"OpenCV cannot load ({error}). {cure}"))
        return 1
    return status


def calibrate() -> int:
    return main(["calibrate", *sys.argv[1:]])


def report(error: BotError) -> None:
    print(f"error: {error}", file=sys.stderr)


def _parser(name: str) -> argparse.ArgumentParser:
    if name != "play":
        summary = COMMANDS[name]
        return argparse.ArgumentParser(prog=f"{PROGRAM} {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    listing = "\n".join(f"  {command:<11}{summary}" for command, summary in COMMANDS.items())
    return argparse.ArgumentParser(
        prog=PROGRAM,
        description="Play the Google Minesweeper that is on screen.\nEsc, Ctrl-C or the pointer in a corner stops it.",
        epilog=f"other commands ({PROGRAM} COMMAND --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
