"""Picks the command, and turns the user's errors into one line and an exit status."""

import errno
import gc
import io
import os
import stat
import sys
import warnings
from collections.abc import Sequence
from difflib import get_close_matches

from bot.cli.commands import COMMANDS, overview, parser_for, usage
from bot.cli.console import report
from bot.cli.escapes import escapes_spelt_out
from bot.cli.wildcards import expand_wildcards
from bot.errors import BotError
from bot.invocation import command

WRONG_USE = 2
INTERRUPTED = 130
_COLLECT_AFTER = 50_000  # new objects; imports make tens of thousands, and no garbage
_HELP = ("help", "--help", "-h")


def main(arguments: Sequence[str] | None = None) -> int:
    warnings.filterwarnings("ignore", module=r"PIL\.")  # large pictures and odd metadata are read all the same
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads would only delay the first click
    gc.set_threshold(_COLLECT_AFTER)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page of 256 characters
    if "_ARGCOMPLETE" in os.environ:
        from bot.cli.completion import complete  # argcomplete would slow every launch

        complete()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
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
        from bot.desktop.system import opencv_cure  # it would slow the commands that need no desktop

        report(BotError(f"OpenCV cannot load ({error}). {opencv_cure()}"))
        return 1
    return status


def calibrate() -> int:
    return main(["calibrate", *sys.argv[1:]])


def _run(words: list[str]) -> int:
    if words and words[0] in _HELP:
        if len(words) == 1 or words[1] == "help" or words[1].startswith("-"):
            print(overview())
            return 0
        words = [words[1], "--help"]
    name = words.pop(0) if words and not words[0].startswith("-") else "play"
    if name not in COMMANDS:
        _refuse_command(name)
        return WRONG_USE
    parser = parser_for(name)
    with escapes_spelt_out(words):
        args = parser.parse_args(words)
        expand_wildcards(parser, args)
    with escapes_spelt_out(vars(args).values()):  # a wildcard may have matched such a name
        status: int = args.run(args)
    return status


def _refuse_command(name: str) -> None:
    near = get_close_matches(name.lower(), COMMANDS, n=1)
    cure = f"Did you mean {command(near[0])}?" if near else f"Choose from {', '.join(COMMANDS)}."
    print(usage(), file=sys.stderr)
    report(BotError(f"there is no command {name!r}. {cure}"))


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
