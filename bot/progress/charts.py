"""The games on one board: the headline figures, the best times, four charts in SVG, and a table of the same.

Games with different help are never mixed in one figure, and a day without play keeps its place on the axis.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from html import escape
from math import ceil, floor, log10
from statistics import median
from typing import NamedTuple

from bot.board import Board
from bot.coach.course import Help
from bot.progress.history import Game, Result
from bot.progress.standings import HELP_IN_WORDS, best_times, day_in_words

_WIDTH, _HEIGHT = 320, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 314, 10, 156  # of the plot
_WIDEST_BAR = 28
_MANY_DOTS = 150
_MOST_BARS = 45
_BEST_TIMES = 5
# A long history is grouped by a longer period, each known by its first day.
_PERIODS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
    "year": lambda day: day.replace(month=1, day=1),
}


class Measure(NamedTuple):
    title: str
    of: Callable[[Game], float | None]
    decimals: int
    unit: str

    def median(self, games: Sequence[Game], help: Help) -> float | None:
        values = [value for game in games if game.help is help and (value := self.of(game)) is not None]
        return median(values) if values else None

    def in_words(self, value: float | None) -> str:
        return "none" if value is None else f"{value:.{self.decimals}f}{self.unit}"


_MEASURES = (
    Measure("Time to win", lambda game: game.seconds if game.won else None, 1, " s"),
    Measure("Share cleared", lambda game: None if game.result is Result.RESTARTED else game.cleared * 100, 0, "%"),
    Measure("Speed in 3BV/s", lambda game: game.speed, 2, ""),
)


class Calendar(NamedTuple):
    period: str
    slots: dict[date, list[Game]]  # every period from the first game's to the last's

    def x(self, place: float) -> float:
        """Where on the chart a place is, given in slots from the first."""
        return _LEFT + place * (_RIGHT - _LEFT) / len(self.slots)


def overview(board: Board, named: dict[str, Game]) -> str:
    """The HTML that sums up the games on one board."""
    games = list(named.values())
    calendar = _calendar(games)
    charts = [_attempts_chart(calendar), *(_dots_chart(calendar, measure) for measure in _MEASURES)]
    bests = "".join(_best_times(board, named, help) for help in Help)
    return (
        f'{_counts(games)}<div class="bests">{bests}</div><div class="charts">{"".join(charts)}</div>{_table(calendar)}'
    )


def _calendar(games: Sequence[Game]) -> Calendar:
    days = [game.local_end.date() for game in games]
    span = [min(days) + timedelta(later) for later in range((max(days) - min(days)).days + 1)]
    period = next((name for name, start in _PERIODS.items() if len(set(map(start, span))) <= _MOST_BARS), "year")
    slots: dict[date, list[Game]] = {start: [] for start in map(_PERIODS[period], span)}
    for day, game in zip(days, games, strict=True):
        slots[_PERIODS[period](day)].append(game)
    return Calendar(period, slots)


def _counts(games: Sequence[Game]) -> str:
    kinds = Counter(map(_kind, games))
    figures = {
        "Attempts": len(games),
        "Won without help": kinds[Help.NONE],
        "Won with help": kinds[Help.CLUES] + kinds[Help.ANSWERS],
        "Lost": kinds[Result.LOST],
        "Restarted": kinds[Result.RESTARTED],
    }
    entries = "".join(f"<div><dt>{name}</dt><dd>{count:,}</dd></div>" for name, count in figures.items())
    return f'<dl class="counts">{entries}</dl>'


def _best_times(board: Board, games: dict[str, Game], help: Help) -> str:
    entries = "".join(
        f'<li><button type="button" data-game="{escape(name)}"><b>{seconds:.1f} s</b> '
        f"<small>{day_in_words(games[name].local_end)}</small></button></li>"
        for seconds, name in best_times(games, board, help)[:_BEST_TIMES]
    )
    return f"<h3>Best times {HELP_IN_WORDS[help]}</h3><ol>{entries}</ol>" if entries else ""


def _attempts_chart(calendar: Calendar) -> str:
    slots = calendar.slots.values()
    top = _round_up(max(map(len, slots)), least=2)
    width, bars = min((calendar.x(1) - _LEFT) * 0.8, _WIDEST_BAR), []
    for index, played in enumerate(slots):
        x, below, counts = calendar.x(index + 0.5) - width / 2, 0, Counter(map(_kind, played))
        for kind in (*Help, Result.LOST, Result.RESTARTED):
            if counts[kind]:
                y, base = _y(below + counts[kind], top), _y(below, top)
                bars.append(
                    f'<rect class="{kind}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{base - y:.1f}"/>'
                )
                below += counts[kind]
    wins = sum(game.won for played in slots for game in played)
    summary = f"You won {wins:,} of {sum(map(len, slots)):,}."
    return _figure(f"Attempts each {calendar.period}", summary, "".join([*_axes(calendar, top, ""), *bars]))


def _dots_chart(calendar: Calendar, measure: Measure) -> str:
    """A mark for each game, within its period's slot, and a line through the medians for each kind of help."""
    points = [
        (calendar.x(index + (order + 0.5) / len(played)), value, game)
        for index, played in enumerate(calendar.slots.values())
        for order, game in enumerate(played)
        if (value := measure.of(game)) is not None
    ]
    if not points:
        return f'<figure><figcaption>{measure.title}</figcaption><p class="void">No game gives this yet.</p></figure>'
    top, games = _round_up(max(value for _, value, _ in points)), [game for _, _, game in points]
    medians = {help: middle for help in Help if (middle := measure.median(games, help)) is not None}
    dots = ""
    for help in medians:  # one path for them all, since thousands of elements make a page slow to open
        places = " ".join(f"{x:.1f},{_y(value, top):.1f}" for x, value, game in points if game.help is help)
        dots += f'<path class="dots {help}" d="M{places}z"/>'
    drawing = [
        *_axes(calendar, top, measure.unit),
        f'<g class="{"crowd" if len(points) > _MANY_DOTS else "few"}">{dots}</g>',
        *(_median_line(calendar, measure, help, top) for help in reversed(medians)),
    ]
    summary = ", ".join(f"{measure.in_words(medians[help])} {HELP_IN_WORDS[help]}" for help in medians)
    return _figure(measure.title, f"Median: {summary}.", "".join(drawing))


def _median_line(calendar: Calendar, measure: Measure, help: Help, top: float) -> str:
    """A line through the medians, level across the middle of each slot so that a single day has one too."""
    points = " ".join(
        f"{calendar.x(index + within):.1f},{_y(middle, top):.1f}"
        for index, played in enumerate(calendar.slots.values())
        if (middle := measure.median(played, help)) is not None
        for within in (0.25, 0.75)
    )
    return f'<polyline class="{help}" points="{points}"/>'


def _figure(title: str, summary: str, drawing: str) -> str:
    return (
        f"<figure><figcaption>{title} <small>{summary}</small></figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}. {summary}">{drawing}</svg></figure>'
    )


def _axes(calendar: Calendar, top: float, unit: str) -> Iterator[str]:
    for value in (0, top / 2, top):
        y = _y(value, top)
        yield f'<line class="{"rule" if value else "axis"}" x1="{_LEFT}" x2="{_RIGHT}" y1="{y}" y2="{y}"/>'
        yield f'<text x="{_LEFT - 5}" y="{y + 4}" text-anchor="end">{value:g}{unit}</text>'
    first, last = min(calendar.slots), max(calendar.slots)
    ends = [(first, _LEFT, "start"), (last, _RIGHT, "end")] if first < last else [(first, calendar.x(0.5), "middle")]
    for day, x, anchor in ends:
        yield f'<text x="{x}" y="{_HEIGHT - 6}" text-anchor="{anchor}">{day_in_words(day)}</text>'


def _table(calendar: Calendar) -> str:
    titles = calendar.period.capitalize(), "Help", "Won", *(measure.title for measure in _MEASURES)
    heads, rows = "".join(f'<th scope="col">{title}</th>' for title in titles), []
    for day, played in reversed(calendar.slots.items()):
        for help in Help:
            if alike := [game for game in played if game.help is help]:
                cells = [help, f"{sum(game.won for game in alike)} of {len(alike)}"]
                cells += [measure.in_words(measure.median(alike, help)) for measure in _MEASURES]
                rows.append(f'<tr><th scope="row">{day_in_words(day)}</th><td>{"</td><td>".join(cells)}</td></tr>')
    table = f"<table><thead><tr>{heads}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return f"<details><summary>Each {calendar.period}'s medians, as a table</summary>{table}</details>"


def _kind(game: Game) -> str:
    """A win's help, or else the result."""
    return game.help if game.won else game.result


def _round_up(value: float, least: float = 0.1) -> float:
    """The top of an axis: a round figure whose half is also round."""
    step = max(2 * 10.0 ** floor(log10(max(value, least) / 4.01)), least)
    return max(ceil(value / step), 1) * step


def _y(value: float, top: float) -> float:
    return _BOTTOM - value / top * (_BOTTOM - _TOP)
