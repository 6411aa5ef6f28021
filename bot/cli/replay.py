"""`replay`: read and solve a recorded game again, and list where the result differs."""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console

from bot.formats.files import GIF, check_output
from bot.formats.recording import Recording
from bot.formats.recording_archive import read_frames, read_recording
from bot.recording.audit import Audit
from bot.views.gif import writing_gif
from bot.views.picture import annotate
from bot.views.text import render_position
from bot.wording import counted, row_and_column

_CLICK_SHOWN = 0.08  # seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a recording, from --record or saved after a fault")
    parser.add_argument("--gif", type=Path, metavar="OUT.gif", help="export the game, with its clicks and readings")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if args.gif:
        check_output(args.gif, GIF)
    recording = read_recording(args.file)
    board = recording.board
    audit = Audit(recording)
    with ExitStack() as stack:
        gif = args.gif and stack.enter_context(writing_gif(args.gif))
        for shot, frame, seen in audit.watch(read_frames(args.file, recording)):
            if gif:
                cells = [cell for time, cell, _ in recording.clicks if 0 <= shot.time - time < _CLICK_SHOWN]
                clicks = [shot.grid.pixel(column + 0.5, row + 0.5) for row, column in map(board.place, cells)]
                gif.add(shot.time, annotate(frame, shot.grid.box, seen, clicks=clicks))
    if args.json:
        found = [
            {"time": round(time, 3), "cell": None if cell is None else board.place(cell), "what": what}
            for time, cell, what in audit.disagreements
        ]
        record = {"file": str(args.file), "ending": recording.ending, "grid": seen.rows(), "disagreements": found}
        print(json.dumps(record))
    else:
        Console().print(render_position(seen), soft_wrap=True)
        _describe(recording, audit)
    return 1 if audit.disagreements else 0


def _describe(recording: Recording, audit: Audit) -> None:
    frames, clicks = counted(len(recording.shots), "frame"), counted(len(recording.clicks), "click")
    seconds = recording.shots[-1].time
    print(f"{recording.board.name.capitalize()}, {recording.ending}: {frames} and {clicks} in {seconds:.2f} s.")
    for time, cell, what in audit.disagreements:
        place = "" if cell is None else f"{row_and_column(recording.board)(cell)} "
        print(f"{time:7.3f} s  {place}{what}")
    count = len(audit.disagreements)
    print(f"{counted(count, 'disagreement')}." if count else "Today's vision and solver agree with the recording.")
