"""`--pace`: a game that a person can follow."""

from itertools import pairwise
from math import dist
from statistics import median

import pytest

from bot.board import EASY
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from bot.player.stops import Cause
from tests.player.support import play
from tests.practice import faults


def test_digs_come_one_at_a_time_each_near_the_last():
    run = play(PracticeGame(EASY, 1), pace=4)
    assert (run.results, {click.button for click in run.clicks}) == (["won"], {Button.LEFT})
    pauses = [later.sent - click.sent for click, later in pairwise(run.clicks)]
    assert min(pauses) >= 0.25
    assert median(pauses) < 0.27
    assert median(dist(click.point, later.point) for click, later in pairwise(run.clicks)) < 2 * EASY.cell_size


def test_the_pointer_glides():
    path = []
    run = play(PracticeGame(EASY, 1), pace=2, watch_pointer=path.append)
    assert run.results == ["won"]
    assert max(dist(*step) for step in pairwise(path[path.index(run.clicks[0].point) :])) < EASY.cell_size / 2


@pytest.mark.parametrize(
    ("fault", "reason"), [(faults.Escaped(1.2), Cause.ESC), (faults.MouseTaken(1.2, lasts=2), Cause.MOUSE_TAKEN)]
)
def test_the_user_can_stop_a_glide(fault, reason):
    run = play(PracticeGame(EASY, 1), faults=[fault], pace=0.5)
    assert (run.reason, len(run.clicks)) == (reason, 1)
