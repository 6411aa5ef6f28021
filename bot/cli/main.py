"""Picks the command, and turns the user's errors into one line and an exit status."""

import argparse
import errno
import gc
import importlib
import io
import os
import stat
import sys
from collections.abc import Sequence

from bot.cli.wildcards import expand_wildcards
from bot.errors import BotError
from bot.invocation import program
from bot.version import VERSION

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
INTERRUPTED = 130
_COLLECT_AFTER = 50_000  # new objects; imports make tens of thousands, and no garbage


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads would only delay the first click
    gc.set_threshold(_COLLECT_AFTER)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page of 256 characters
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    parser = _parser(name)
    parser.add_argument("--version", action="version", version=f"minesweeper-bot {VERSION}")
    if name == "play" and words and not words[0].startswith("-"):
        parser.error(f"there is no command {words[0]!r}. Choose from {', '.join(COMMANDS)}, or give none to play.")
    try:
        command = importlib.import_module(f"bot.cli.{name}")
        command.add_arguments(parser)
        args = parser.parse_args(words)
        expand_wildcards(parser, args)
        status: int = command.run(args)
        sys.stdout.flush()
    except BotError as error:
        report(error)
        return 1
    except KeyboardInterrupt:
        print("\nStopped by Ctrl-C.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        _report_failure(error)
        return 1
    except ImportError as error:
        if "cv2" not in f"{error.name} {error.path}":
            raise
        from bot.desktop.system import opencv_cure

        report(BotError(f"OpenCV cannot load ({error}). {opencv_cure()}"))
        return 1
    return status


def calibrate() -> int:
    return main(["calibrate", *sys.argv[1:]])


def report(error: BotError) -> None:
    print(f"error: {error}", file=sys.stderr)


def _report_failure(error: OSError) -> None:
    if not _is_closed_pipe(error):  # as after `| head`, which is no news to the user
        place = "that file and its folder" if error.filename else "where the output goes"
        cure = "Free some disk space, or write elsewhere." if error.errno == errno.ENOSPC else f"Check {place}."
        report(BotError(f"{error}. {cure}"))
    try:
        sys.stdout.flush()
    except OSError:  # what stdout could not take would otherwise be tried again, noisily, at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    if error.errno == errno.EINVAL and not error.filename:  # which is how Windows says it
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _parser(name: str) -> argparse.ArgumentParser:
    if name != "play":
        summary = COMMANDS[name]
        return argparse.ArgumentParser(prog=f"{program()} {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    listing = "\n".join(f"  {command:<11}{summary}" for command, summary in COMMANDS.items())
    return argparse.ArgumentParser(
        prog=program(),
        description="Play the Google Minesweeper that is on screen.\nEsc, Ctrl-C or the pointer in a corner stops it.",
        epilog=f"other commands ({program()} COMMAND --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
