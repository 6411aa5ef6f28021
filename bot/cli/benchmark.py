"""`benchmark`: the bot's speed beside `--no-chords`, the classic method, the floor or another bot, deal by deal."""

import argparse
import json
import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import median

from bot.benchmark.floor import floor_seconds
from bot.benchmark.laps import Estimate, Lap, paired_speed
from bot.benchmark.race import launch
from bot.benchmark.saved_page import SavedPage, open_page
from bot.benchmark.timeline import plot_timeline
from bot.board import DIFFICULTIES, Difficulty
from bot.cli import settings as desktop_options
from bot.cli.arenas import Arena, open_arena, why_in_memory
from bot.cli.arguments import add_count, add_difficulty, number
from bot.cli.console import say
from bot.devices import Devices, Rect
from bot.errors import BotError
from bot.formats.settings import Settings
from bot.player.actions import Style
from bot.recording.timings import Timings
from bot.session.session import Session
from bot.views.picture import check_picture, save_picture

_CLASSIC_DELAY = 1
_WAIT = 10
_FLAG_PICTURE = "flag_icon.png"
_SAVED_PAGE = "the saved page"
_LABELS = {
    "median_seconds": "Median time, in seconds",
    "best_seconds": "Best time",
    "launch_seconds": "From launch to the first dig",
    "rival_won": "Games that the rival won",
    "rival_median_seconds": "The rival's median time",
    "rival_launch_seconds": "The rival's launch",
    "times_as_fast_as_no_chords": "Times as fast as --no-chords (median)",
    "times_as_fast_as_classic": "Times as fast as --delay 1 (median)",
    "floor_seconds": "The floor (the time of a perfect player)",
    "times_the_floor": "Times as long as the floor",
}

_Figures = dict[str, float | None]


@dataclass(frozen=True)
class _Game:
    lap: Lap
    floor: float | None
    timings: Timings


@dataclass(frozen=True)
class _Racer:
    command: list[str]
    laps: list[Lap] = field(default_factory=list)
    launches: list[float] = field(default_factory=list)  # seconds to the first dig


_Track = Callable[[Difficulty, int, Settings, Style], _Game]  # plays the deal that has this seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "the board to play (default: hard)", "hard")
    add_count(parser, "--games", 1, 10_000, "play N deals", default=20)
    add_count(parser, "--classic", 0, 10_000, "play the first N deals with --delay 1 too", default=3)
    add_count(parser, "--seed", 0, 2**31, "start with deal number N", default=1)
    parser.add_argument("--no-chords", action="store_true", help="only dig; by default each deal is played both ways")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--page", type=Path, metavar="FOLDER", help="play a saved copy of Google's page in Chromium")
    place.add_argument("--in-memory", action="store_true", help="open no window; time is then simulated")
    purpose = "with --page, race this command, given in quotes; both bots are launched anew for each deal"
    parser.add_argument("--against", metavar="COMMAND", help=purpose)
    purpose = "with --page, make the browser N times slower"
    parser.add_argument("--throttle", type=number(float, 1, 20), default=1, metavar="N", help=purpose)
    parser.add_argument("--plot", type=Path, metavar="OUT.png", help="draw the median game's time line")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _check(args)
    if args.against is not None:
        _race_a_command(args)
    elif args.page:
        with desktop_options.open_devices(args) as devices, open_page(args.page, args.throttle) as page:
            _race_ourselves(args, _SAVED_PAGE, partial(_on_page, devices, page), desktop_options.load(args))
    elif no_window := why_in_memory(args):
        if not args.in_memory:
            say(f"{no_window} Playing in memory, where time is simulated.")
        with open_arena(args, in_memory=True) as arena:
            _race_ourselves(args, "simulated time", partial(_in_practice, arena), Settings())
    else:
        with open_arena(args, in_memory=False) as arena:
            _race_ourselves(args, "the practice window", partial(_in_practice, arena), desktop_options.load(args))
    return 0


def _check(args: argparse.Namespace) -> None:
    if not args.page and (args.against is not None or args.throttle != 1):
        raise BotError("--against and --throttle work only on a saved copy of Google's page. Add --page FOLDER.")
    if args.against is not None and args.plot:
        raise BotError("--plot cannot look inside the bots that --against launches. Leave one of the two out.")
    if args.plot:
        check_picture(args.plot)
    if args.page and (args.page / "index.html").is_file() and not (args.page / _FLAG_PICTURE).is_file():
        say(f"{args.page} has no {_FLAG_PICTURE}, so no flag will show and the bot will not chord. Save it too.")


def _race_ourselves(args: argparse.Namespace, place: str, track: _Track, settings: Settings) -> None:
    games, plain, classic = [], [], []
    for deal in range(args.games):
        play = partial(track, DIFFICULTIES[args.difficulty], args.seed + deal)
        game = play(settings, Style(chords=not args.no_chords))
        games.append(game)
        say(f"Game {deal + 1} of {args.games}: {_result(game.lap)}")
        if game.lap.seconds and not args.no_chords:
            plain.append((game.lap, play(settings, Style(chords=False)).lap))
        if game.lap.seconds and deal < args.classic:
            classic.append((game.lap, play(replace(settings, delay=_CLASSIC_DELAY), Style(chords=False)).lap))
    wins = sorted((game for game in games if game.lap.seconds), key=lambda game: game.lap.seconds or 0)
    floors = [(game.floor, game.lap.seconds / game.floor) for game in wins if game.floor and game.lap.seconds]
    figures = {
        "times_as_fast_as_no_chords": _median_gain(plain),
        "times_as_fast_as_classic": _median_gain(classic),
        "floor_seconds": _median([floor for floor, _ in floors]),
        "times_the_floor": _median([ratio for _, ratio in floors]),
    }
    rival = None if args.no_chords else "--no-chords"
    _report(args, place, [game.lap for game in games], figures, rival, paired_speed(plain))
    if args.plot:
        title = f"A median {args.difficulty.title()} game, on {place}"
        save_picture(args.plot, plot_timeline(wins[len(wins) // 2].timings.stages, title))


def _on_page(
    devices: Devices, page: SavedPage, difficulty: Difficulty, seed: int, settings: Settings, style: Style
) -> _Game:
    page.new_game(difficulty, seed)
    timings = _play(devices, None, difficulty, settings, style)
    return _Game(page.lap(), None, timings)


def _in_practice(arena: Arena, difficulty: Difficulty, seed: int, settings: Settings, style: Style) -> _Game:
    with arena(difficulty, seed) as match:
        timings = _play(match.devices, match.place, difficulty, settings, style)
        results = match.results()
    if results and results[0].won:
        return _Game(Lap(results[0].seconds), floor_seconds(results[0], chords=style.chords), timings)
    return _Game(Lap(None, ended=bool(results)), None, timings)


def _play(devices: Devices, place: Rect | None, difficulty: Difficulty, settings: Settings, style: Style) -> Timings:
    session = Session(devices, say, settings, style=style)
    [outcome] = session.play(session.find_board(difficulty, _WAIT, place))
    return outcome.timings


def _race_a_command(args: argparse.Namespace) -> None:
    ours, rival = _Racer(_own_command(args)), _Racer(_words_of(args.against))
    with desktop_options.open_devices(args) as devices, open_page(args.page, args.throttle) as page:
        for deal in range(args.games):
            for racer in (ours, rival) if deal % 2 else (rival, ours):  # neither may always find the browser warmer
                page.new_game(DIFFICULTIES[args.difficulty], args.seed + deal)
                lap, seconds = launch(racer.command, page, devices.stop_key)
                racer.laps.append(lap)
                racer.launches.append(seconds)
            say(f"Game {deal + 1} of {args.games}: {_result(ours.laps[-1])}; the rival {_result(rival.laps[-1])}")
    figures = {
        "launch_seconds": _median(ours.launches),
        "rival_won": len(_times(rival.laps)),
        "rival_median_seconds": _median(_times(rival.laps)),
        "rival_launch_seconds": _median(rival.launches),
    }
    speed = paired_speed(zip(ours.laps, rival.laps, strict=True))
    _report(args, _SAVED_PAGE, ours.laps, figures, args.against, speed)


def _own_command(args: argparse.Namespace) -> list[str]:
    settings = desktop_options.load(args)
    words = ["--pixel-fix", *settings.pixel_fix, "--tolerance", settings.tolerance, "--delay", settings.delay]
    words += ["--swap-buttons" if settings.swap_buttons else "--no-swap-buttons"]
    words += ["--calibration", args.calibration] if args.calibration else []
    words += ["--mouse", args.mouse] if args.mouse else []
    words += ["--no-chords"] if args.no_chords else []
    words += ["--allow-wayland"] if args.allow_wayland else []
    return [sys.executable, "-m", "bot", *map(str, words)]


def _words_of(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError:
        raise BotError("the command after --against has a quotation mark that is never closed. Close it.") from None
    if not words:
        raise BotError('the command after --against is empty. Give one, such as "old/bin/python -P -m bot".')
    return words


def _report(
    args: argparse.Namespace, place: str, laps: list[Lap], more: _Figures, rival: str | None, speed: Estimate | None
) -> None:
    if not (times := _times(laps)):
        raise BotError("no game was won, so there is nothing to time. Play more --games.")
    fair = [lap for lap in laps if lap.fair]
    counts = {"games": len(laps), "won": len(times), "fair": len(fair), "fair_won": len(_times(fair))}
    figures = dict.fromkeys(_LABELS) | {"median_seconds": median(times), "best_seconds": min(times)} | more
    if args.json:
        rounded = {name: value and round(value, 3) for name, value in figures.items()}
        race = {"against": rival, "paired_speed": speed and [round(value, 3) for value in speed]}
        print(json.dumps({"on": place, "difficulty": args.difficulty, **counts, **rounded, **race}))
        return
    summary = "{won} of {games} won, and {fair_won} of the {fair} fair deals".format(**counts)
    print(f"{args.difficulty.title()}, on {place}: {summary}")
    for name, value in figures.items():
        if value is not None:
            print(f"  {_LABELS[name]:<42}{value:6.{0 if isinstance(value, int) else 2}f}")
    if speed:
        interval = f"95% interval: {speed.low:.2f} to {speed.high:.2f}"
        print(f"Deal by deal, it is {speed.value:.2f} times as fast as `{rival}` ({interval}).")


def _result(lap: Lap) -> str:
    if lap.seconds:
        return f"won in {lap.seconds:.2f} s"
    return "lost" if lap.ended else "did not finish"


def _times(laps: list[Lap]) -> list[float]:
    return [lap.seconds for lap in laps if lap.seconds]


def _median(values: list[float]) -> float | None:
    return median(values) if values else None


def _median_gain(laps: list[tuple[Lap, Lap]]) -> float | None:
    return _median([rival.seconds / ours.seconds for ours, rival in laps if ours.seconds and rival.seconds])
