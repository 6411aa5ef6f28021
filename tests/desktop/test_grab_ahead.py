"""Grabbing ahead, for platforms whose grabs take a whole display refresh."""

import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from bot.desktop.shared import screen as module
from bot.devices import Rect
from bot.errors import BotError

BOARD, OTHER = Rect(0, 0, 4, 3), Rect(1, 1, 2, 2)
REFRESH = 0.017


class Capture:
    """Each frame is filled with its own number."""

    def __init__(self, cost):
        self.cost, self.time, self.broken = cost, 0, False
        self.in_background = []

    def grab(self, region):
        if self.broken:
            raise OSError("the desktop is locked")
        self.time += self.cost
        self.in_background.append(threading.current_thread() is not threading.main_thread())
        return np.full((region["height"], region["width"], 4), len(self.in_background), np.uint8)

    def close(self):
        pass


@pytest.fixture
def warmed_up(monkeypatch):
    def make(cost):
        capture = Capture(cost)
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: capture.time))
        screen = module.MssScreen(capture)
        for _ in range(5):
            screen.grab(BOARD)
        return capture, screen

    return make


@pytest.mark.parametrize(("cost", "ahead"), [(0.001, False), (REFRESH, True)])
def test_only_a_slow_screen_grabs_ahead(warmed_up, cost, ahead):
    capture, screen = warmed_up(cost)
    with closing(screen):
        screen.grab_ahead(BOARD)
        assert screen.grab(BOARD).max() == 6
        assert screen.grab(BOARD).max() == 7
    assert capture.in_background[5:] == [ahead, False]


def test_a_frame_grabbed_long_ago_is_not_passed_off_as_the_present(warmed_up):
    capture, screen = warmed_up(REFRESH)
    screen.grab_ahead(BOARD)
    screen.close()  # waits for that grab
    capture.time += 0.1
    assert screen.grab(BOARD).max() == 7


def test_an_idle_caller_costs_one_grab_a_look_and_a_lively_one_gets_frames_ahead_again(warmed_up):
    capture, screen = warmed_up(REFRESH)
    for _ in range(12):
        screen.grab(BOARD)
        screen.grab_ahead(BOARD)
        if screen._ahead:
            screen._ahead[-1].result()
        capture.time += 0.1
    assert capture.in_background[-10:] == [False] * 10
    with closing(screen):
        for _ in range(3):
            screen.grab(BOARD)
            screen.grab_ahead(BOARD)
    assert capture.in_background[-1]


def test_another_region_is_grabbed_anew(warmed_up):
    _, screen = warmed_up(REFRESH)
    with closing(screen):
        screen.grab_ahead(BOARD)
        assert screen.grab(OTHER).shape == (2, 2, 4)


def test_a_failure_in_the_background_reaches_the_caller(warmed_up):
    capture, screen = warmed_up(REFRESH)
    capture.broken = True
    with closing(screen):
        screen.grab_ahead(BOARD)
        with pytest.raises(BotError, match=r"cannot capture the screen \(the desktop is locked\)"):
            screen.grab(BOARD)
