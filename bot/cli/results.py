"""Words and JSON for finished games."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.board import DIFFICULTIES, State
from bot.errors import BotError
from bot.player.stops import Cause, StoppedError
from bot.wording import counted, percent

if TYPE_CHECKING:
    from rich.table import Table

    from bot.recording.timings import Timings
    from bot.session.outcome import Outcome

_Rows = dict[str, list[float | None]]  # by difficulty: the seconds of each game, or None for a loss


def report_games(
    outcomes: Iterable["Outcome"], games: int, *, tour: bool = False, as_json: bool = False, timings: bool = False
) -> None:
    """Tell of each game as it ends. A tour has so many games of each difficulty."""
    if (games > 1 or tour) and not as_json:
        _report_run(outcomes, games, tour, timings)
        return
    for outcome in outcomes:
        print(json.dumps(_fields(outcome, timings)) if as_json else _words(outcome, timings), flush=True)


@contextmanager
def stops_reported(as_json: bool) -> Iterator[None]:
    """For a script, whatever stops the run gets a last line. People get it on stderr, as they get any error."""
    try:
        yield
    except (BotError, KeyboardInterrupt) as stop:
        if as_json:
            print(json.dumps(_stop_fields(stop)), flush=True)
        raise


def _stop_fields(stop: BotError | KeyboardInterrupt) -> dict[str, object]:
    if isinstance(stop, KeyboardInterrupt):
        return {"stopped": Cause.INTERRUPTED, "message": "stopped by Ctrl-C."}
    if not isinstance(stop, StoppedError):
        return {"stopped": Cause.ERROR, "message": str(stop)}
    fields: dict[str, object] = {"stopped": stop.reason, "message": str(stop)}
    if stop.guess:
        board, move = stop.guess
        fields |= {"cell": board.place(move.cell), "risk": move.risk}
    return fields


def _report_run(outcomes: Iterable["Outcome"], games: int, tour: bool, timings: bool) -> None:
    from rich.console import Console
    from rich.live import Live

    rows: _Rows = {name: [] for name in (DIFFICULTIES if tour else [""])}
    console = Console(file=sys.stdout, highlight=False)
    # It is redrawn only between games, so that it takes no time from them.
    with Live(_table(rows, games), console=console, auto_refresh=False) as live:
        for outcome in outcomes:
            name = outcome.difficulty.name if tour and outcome.difficulty else ""
            rows[name].append(outcome.seconds if outcome.result is State.WON else None)
            live.update(_table(rows, games))
            console.out(_words(outcome, timings))
            live.refresh()
    if not console.is_terminal:
        print()


def _table(rows: _Rows, games: int) -> "Table":
    from statistics import median

    from rich.table import Table

    first = 0 if len(rows) > 1 else 1  # only a tour needs the column that names the board
    table = Table(*["Board", "Played", "Wins", "Best", "Median"][first:])
    for name, played in rows.items():
        wins = [seconds for seconds in played if seconds is not None]
        times = [f"{seconds:.2f} s" for seconds in (min(wins), median(wins))] if wins else ["-", "-"]
        table.add_row(*[name.title(), f"{len(played)} of {games}", str(len(wins)), *times][first:])
    return table


def _words(outcome: "Outcome", timings: bool) -> str:
    clicks, guesses = counted(outcome.clicks, "click"), counted(outcome.guesses, "guess")
    line = f"{outcome.board.name.capitalize()}: {outcome.result} in {outcome.seconds:.2f} s, {clicks}, {guesses}."
    if outcome.fatal_guess:
        line += f" The last guess had a {percent(outcome.fatal_guess.risk)} chance of a mine."
    elif outcome.blame:
        line += f" {outcome.blame}"
    return f"{_timings_words(outcome.timings)}\n{line}" if timings else line


def _timings_words(timings: "Timings") -> str:
    total = sum(timings.work.values()) or 1
    lines = [f"{timings.grabs} grabs, {timings.frames} of them new frames"]
    lines += [f"  {work:<18}{seconds * 1000:6.0f} ms {seconds / total:4.0%}" for work, seconds in timings.work.items()]
    lines.append(f"{'A dug cell':<23}median   slowest tenth")
    lines += [f"  {step:<18}{ms['median']:6.0f} ms {ms['p90']:12.0f} ms" for step, ms in _waits(timings).items()]
    return "\n".join(lines)


def _waits(timings: "Timings") -> dict[str, dict[str, float]]:
    return {
        step: {"median": round(waits[len(waits) // 2] * 1000, 1), "p90": round(waits[len(waits) * 9 // 10] * 1000, 1)}
        for step, waits in timings.waits().items()
        if waits
    }


def _fields(outcome: "Outcome", timings: bool) -> dict[str, object]:
    fields: dict[str, object] = {
        "difficulty": outcome.difficulty.name if outcome.difficulty else None,
        "result": outcome.result,
        "seconds": round(outcome.seconds, 3),
        "clicks": outcome.clicks,
        "guesses": outcome.guesses,
    }
    if timings:
        work = {work: round(seconds * 1000, 1) for work, seconds in outcome.timings.work.items()}
        fields["timings"] = {"work_ms": work, "cell_ms": _waits(outcome.timings)}
    return fields
