"""The plots must tell the truth."""

import re
from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY
from bot.coach.course import Help
from bot.progress.charts import overview
from bot.progress.history import Result
from tests.progress.games import NOON, game_on


def charts(*games):
    """Each game is a day, its seconds, its help and perhaps its result."""
    named = {
        f"game-{index}": game_on(
            EASY.board, ended=NOON + timedelta(day), seconds=seconds, help=help, result=(*result, Result.WON)[0]
        )
        for index, (day, seconds, help, *result) in enumerate(games)
    }
    return overview(EASY.board, named).split("<figure>")


def heights(chart, help):
    (points,) = re.findall(f'<polyline class="{help}" points="(.*?)"', chart)
    return [-float(point.split(",")[1]) for point in points.split()]


def test_quick_wins_with_help_do_not_pull_down_the_players_own_line():
    _, _, times, *_ = charts((0, 63, Help.NONE), (1, 81, Help.NONE), (1, 20, Help.ANSWERS), (1, 19, Help.ANSWERS))
    own = heights(times, Help.NONE)
    assert own[-1] > own[0] > max(heights(times, Help.ANSWERS))
    assert "Median: 72.0 s without help, 19.5 s with the answers shown." in times


def test_days_without_play_keep_their_place():
    _, attempts, *_ = charts(*((day, 30, Help.NONE) for day in (0, 1, 10)))
    lefts = map(float, re.findall(r'<rect class="none" x="(.*?)"', attempts))
    one_day, nine_days = (later - earlier for earlier, later in pairwise(lefts))
    assert nine_days == pytest.approx(9 * one_day, rel=0.01)


def test_a_loss_and_a_restart_are_attempts_and_never_a_time():
    head, attempts, times, *_ = charts(
        (0, 30, Help.NONE), (0, 2, Help.NONE, Result.LOST), (0, 1, Help.NONE, Result.RESTARTED), (0, 9, Help.CLUES)
    )
    assert re.findall(r'<rect class="(.*?)"', attempts) == ["none", "clues", "lost", "restarted"]
    assert re.findall(r'class="dots (\w+)" d="M[\d.,]+z"', times) == ["none", "clues"]
    assert re.findall(r"<b>(.*?)</b>", head) == ["30.0 s", "9.0 s"]
    assert re.findall(r"<dd>(.*?)</dd>", head) == ["4", "1", "1", "1", "1"]


@given(st.lists(st.tuples(st.integers(0, 4000), st.floats(0.1, 1e5), st.sampled_from(Help)), min_size=1, max_size=9))
def test_every_win_is_drawn_inside_its_chart_at_the_height_that_the_axis_gives(games):
    _, _, times, *_ = charts(*games)
    levels = {float(text): float(y) for y, text in re.findall(r'y2="([\d.]+)"/><text[^>]*>(\S+) s<', times)}
    places = " ".join(re.findall(r'd="M(.*?)z"', times))
    top, dots = max(levels), [tuple(map(float, dot.split(","))) for dot in places.split()]
    assert all(0 < x < 320 and levels[top] <= y <= levels[0] for x, y in dots)
    drawn = sorted((levels[0] - y) / (levels[0] - levels[top]) * top for _, y in dots)
    assert drawn == pytest.approx(sorted(seconds for _, seconds, _ in games), abs=top / 1000)
