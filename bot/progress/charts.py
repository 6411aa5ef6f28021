"""The games on one size of board, over the days: the headline figures, four charts in SVG, and a table of the same."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from math import ceil, floor, log10
from statistics import median

from bot.coach.pace import Help
from bot.progress.history import Game

Days = list[tuple[date, list[Game]]]
Measure = Callable[[Game], float | None]

_WIDTH, _HEIGHT = 320, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 314, 10, 156  # of the plot
_WIDEST_BAR = 28
_MANY_DOTS = 150
_MOST_BARS = 45
# A long history is grouped by a longer period, each known by its first day.
_PERIODS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}
# Each measure's title, what it takes from a game, and how a value is written.
_MEASURES: tuple[tuple[str, Measure, str], ...] = (
    ("Time to win", lambda game: game.seconds if game.won else None, "{:.1f} s"),
    ("Share cleared", lambda game: game.cleared * 100, "{:.1f}%"),
    ("Speed in 3BV/s", lambda game: game.speed, "{:.2f}"),
)


def overview(games: Sequence[Game]) -> str:
    """As HTML. Only our own words and numbers go into it."""
    period = next((period for period in _PERIODS if len(_grouped(games, period)) <= _MOST_BARS), "month")
    days = _grouped(games, period)
    charts = [_wins_chart(days, period), *(_dots_chart(days, *measure) for measure in _MEASURES)]
    return f'{_counts(games)}<div class="charts">{"".join(charts)}</div>{_table(days, period)}'


def _grouped(games: Sequence[Game], period: str) -> Days:
    return [(day, list(played)) for day, played in groupby(games, lambda game: _PERIODS[period](game.local_end.date()))]


def _counts(games: Sequence[Game]) -> str:
    def best(helped: bool) -> str:
        times = [game.seconds for game in games if game.won and game.seconds and _helped(game) == helped]
        return f"{min(times):.1f} s" if times else "None yet"

    figures = {
        "Games": f"{len(games):,}",
        "Won without help": f"{sum(game.won and not _helped(game) for game in games):,}",
        "Won with help": f"{sum(game.won and _helped(game) for game in games):,}",
        "Best time without help": best(helped=False),
        "Best time with help": best(helped=True),
    }
    return (
        f'<dl class="counts">{"".join(f"<div><dt>{name}</dt><dd>{figures[name]}</dd></div>" for name in figures)}</dl>'
    )


def _wins_chart(days: Days, period: str) -> str:
    top = _round_up(max(len(played) for _, played in days), least=2)
    slot = (_RIGHT - _LEFT) / len(days)
    width, bars = min(slot * 0.8, _WIDEST_BAR), []
    for index, (_, played) in enumerate(days):
        x, below = _LEFT + (index + 0.5) * slot - width / 2, 0
        for kind in ("alone", "helped", "lost"):
            if count := sum((_kind(game) if game.won else "lost") == kind for game in played):
                y, height = _y(below + count, top), _y(below, top) - _y(below + count, top)
                bars.append(f'<rect class="{kind}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"/>')
                below += count
    wins, games = sum(game.won for _, played in days for game in played), sum(len(played) for _, played in days)
    return _figure(
        f"Wins and losses each {period}", f"You won {wins:,} of {games:,} games.", days, top, "", "".join(bars)
    )


def _dots_chart(days: Days, title: str, measure: Measure, form: str) -> str:
    """A dot for each game, within its day's slot, and a line through the days' medians."""
    points = [
        (index + (order + 0.5) / len(played), value, game)
        for index, (_, played) in enumerate(days)
        for order, game in enumerate(played)
        if (value := measure(game)) is not None
    ]
    if not points:
        return f'<figure><figcaption>{title}</figcaption><p class="none">There is no timed win yet.</p></figure>'
    values = [value for _, value, _ in points]
    top, slot = _round_up(max(values)), (_RIGHT - _LEFT) / len(days)
    radius = 1.2 if len(points) > _MANY_DOTS else 3.5
    dots = (
        f'<circle class="{_kind(game)}" cx="{_LEFT + place * slot:.1f}" cy="{_y(value, top):.1f}" r="{radius}"/>'
        for place, value, game in points
    )
    medians = [(index, middle) for index, (_, played) in enumerate(days) if (middle := _median(played, measure))]
    line = " ".join(f"{_LEFT + (index + 0.5) * slot:.1f},{_y(middle, top):.1f}" for index, middle in medians)
    halo = f'<polyline class="halo" points="{line}"/>' if len(points) > _MANY_DOTS else ""
    drawing = f'{"".join(dots)}{halo}<polyline points="{line}"/>'
    summary = f"The median is {form.format(median(values))}."
    return _figure(title, summary, days, top, form.partition("}")[2], drawing)


def _figure(title: str, summary: str, days: Days, top: float, unit: str, drawing: str) -> str:
    return (
        f"<figure><figcaption>{title} <span>{summary}</span></figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}, over the days. {summary}">'
        f"{''.join(_axes(days, top, unit))}{drawing}</svg></figure>"
    )


def _axes(days: Days, top: float, unit: str) -> Iterator[str]:
    for value in (0, top / 2, top):
        y = _y(value, top)
        yield f'<line class="{"grid" if value else "axis"}" x1="{_LEFT}" x2="{_RIGHT}" y1="{y}" y2="{y}"/>'
        yield f'<text x="{_LEFT - 5}" y="{y + 4}" text-anchor="end">{value:g}{unit}</text>'
    ends = [(0, _LEFT, "start"), (-1, _RIGHT, "end")] if len(days) > 1 else [(0, (_LEFT + _RIGHT) // 2, "middle")]
    for index, x, anchor in ends:
        yield f'<text x="{x}" y="{_HEIGHT - 6}" text-anchor="{anchor}">{day_in_words(days[index][0])}</text>'


def _table(days: Days, period: str) -> str:
    heads = "".join(
        f'<th scope="col">{name}</th>' for name in (period.capitalize(), "Won", *(title for title, _, _ in _MEASURES))
    )
    rows = []
    for day, played in reversed(days):
        middles = ((_median(played, measure), form) for _, measure, form in _MEASURES)
        cells = [f"{sum(game.won for game in played)} of {len(played)}"]
        cells += ["none" if middle is None else form.format(middle) for middle, form in middles]
        rows.append(f'<tr><th scope="row">{day_in_words(day)}</th><td>{"</td><td>".join(cells)}</td></tr>')
    table = f"<table><thead><tr>{heads}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return f"<details><summary>Each {period}'s medians, as a table</summary>{table}</details>"


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _median(games: Sequence[Game], measure: Measure) -> float | None:
    values = [value for value in map(measure, games) if value is not None]
    return median(values) if values else None


def _round_up(value: float, least: float = 0.1) -> float:
    """To a figure whose half is also round."""
    step = max(2 * 10.0 ** floor(log10(max(value, least) / 4.01)), least)
    return max(ceil(value / step), 1) * step


def _y(value: float, top: float) -> float:
    return _BOTTOM - value / top * (_BOTTOM - _TOP)


def _helped(game: Game) -> bool:
    return game.help is not Help.NONE


def _kind(game: Game) -> str:
    return "helped" if _helped(game) else "alone"
