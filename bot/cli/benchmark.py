"""`benchmark`: the bot's speed, beside `--no-chords`, the classic method and the floor, on the same deals."""

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from bot.board import DIFFICULTIES, Difficulty
from bot.cli import settings as desktop_options
from bot.cli.arenas import Arena, open_arena, why_in_memory
from bot.cli.arguments import add_difficulty, number
from bot.cli.play import say
from bot.errors import BotError
from bot.formats.settings import Settings
from bot.games.practice.floor import floor_seconds
from bot.recording.timings import Timings
from bot.session.search import wait_for_board
from bot.session.session import Session
from bot.views.picture import check_picture, save_picture
from bot.views.timeline import plot_timeline

_CLASSIC_DELAY = 1
_WAIT = 10
_FLAG_PICTURE = "flag_icon.png"


@dataclass(frozen=True)
class _Win:
    seconds: float
    floor: float | None
    timings: Timings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "the board to play (default: hard)", "hard")
    parser.add_argument("--games", type=number(int, 1, 10_000), default=20, metavar="N", help="default: 20")
    parser.add_argument(
        "--classic",
        type=number(int, 0, 10_000),
        default=3,
        metavar="N",
        help="play the first N deals with --delay 1 too (default: 3)",
    )
    parser.add_argument("--no-chords", action="store_true", help="only dig; by default each deal is played both ways")
    parser.add_argument("--seed", type=number(int, 0, 2**31), default=1, metavar="N", help="the first deal's")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--page", type=Path, metavar="FOLDER", help="play a saved copy of Google's page in Chromium")
    place.add_argument("--in-memory", action="store_true", help="open no window; time is then simulated")
    parser.add_argument("--plot", type=Path, metavar="OUT.png", help="draw the median game's time line")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.plot:
        check_picture(args.plot)
    no_window = None if args.page else why_in_memory(args)
    if no_window and not args.in_memory:
        say(f"{no_window} Playing in memory, where time is simulated.")
    in_memory = bool(no_window)
    settings = Settings() if in_memory else desktop_options.load(args)
    difficulty = DIFFICULTIES[args.difficulty]
    wins, gains, chord_gains = [], [], []
    with open_arena(args, in_memory=in_memory, page=args.page) as arena:
        if args.page and not args.no_chords and not (args.page / _FLAG_PICTURE).is_file():
            say(f"{args.page} has no {_FLAG_PICTURE}, so no flag will show and the bot will not chord. Save it too.")
        for game in range(args.games):
            win = _play(arena, difficulty, args.seed + game, settings, chords=not args.no_chords)
            say(f"Game {game + 1} of {args.games}: " + (f"won in {win.seconds:.2f} s" if win else "lost"))
            if win:
                wins.append(win)
                if plain := not args.no_chords and _play(arena, difficulty, args.seed + game, settings, chords=False):
                    chord_gains.append(plain.seconds / win.seconds)
                classic = replace(settings, delay=_CLASSIC_DELAY)
                if game < args.classic and (slow := _play(arena, difficulty, args.seed + game, classic)):
                    gains.append(slow.seconds / win.seconds)
    if not wins:
        raise BotError("no game was won, so there is nothing to time. Play more --games.")
    floors = [(win.floor, win.seconds / win.floor) for win in wins if win.floor]
    figures = {
        "median_seconds": median(win.seconds for win in wins),
        "best_seconds": min(win.seconds for win in wins),
        "times_as_fast_as_no_chords": median(chord_gains) if chord_gains else None,
        "times_as_fast_as_classic": median(gains) if gains else None,
        "floor_seconds": median(floor for floor, _ in floors) if floors else None,
        "times_the_floor": median(ratio for _, ratio in floors) if floors else None,
    }
    place = "the saved page" if args.page else "simulated time" if in_memory else "the practice window"
    if args.json:
        rounded = {name: value and round(value, 3) for name, value in figures.items()}
        print(
            json.dumps({"on": place, "difficulty": difficulty.name, "games": args.games, "won": len(wins), **rounded})
        )
    else:
        print(f"{difficulty.name.title()}, on {place}: {len(wins)} of {args.games} won")
        for name, value in figures.items():
            if value:
                print(f"  {name.replace('_', ' '):<28}{value:6.2f}")
    if args.plot:
        typical = sorted(wins, key=lambda win: win.seconds)[len(wins) // 2]
        title = f"A median {difficulty.name.title()} game, on {place}"
        save_picture(args.plot, plot_timeline(typical.timings.stages, title))
    return 0


def _play(arena: Arena, difficulty: Difficulty, seed: int, settings: Settings, chords: bool = False) -> _Win | None:
    with arena(difficulty, seed) as match:
        view = wait_for_board(match.devices, difficulty, _WAIT, say, settings.tolerance, match.place)
        [outcome] = Session(match.devices, say, settings, chords=chords).play(view)
        seconds, result = match.seconds(), match.result()
    return _Win(seconds, floor_seconds(result, chords=chords) if result else None, outcome.timings) if seconds else None
