"""The play command on the practice window under xfwm4, which freezes the pointer at each press and then replays it."""

import subprocess

import pytest

from bot.board import MEDIUM
from bot.cli.main import main
from bot.desktop import WallClock
from bot.games.practice.window import practice_window
from tests.support import linux_only, needs_program, run_bot

pytestmark = [linux_only, pytest.mark.usefixtures("xfwm4")]


@pytest.fixture
def xfwm4(private_desktop, monkeypatch):
    from tests.desktop.sessions.x11 import x11

    for program in ("Xvfb", "xfwm4", "dbus-daemon"):
        needs_program(program)
    with x11("xfwm4") as session:
        monkeypatch.setenv("DISPLAY", session.variables["DISPLAY"])
        yield


def xdotool(*words):
    return subprocess.run([needs_program("xdotool"), *words], capture_output=True, text=True, check=True).stdout


def test_a_game_is_won_and_each_release_lands_on_its_press():
    with practice_window(MEDIUM, seed=1) as window:
        done = run_bot("play")
        results = window.wait_for_results(1)
    assert ([result.won for result in results], window.split_clicks) == ([True], 0), done.stderr


@pytest.mark.sampled
@pytest.mark.parametrize("key", ["Control_L", "Alt_L"])  # with one a dig is a flag, and with the other a drag
def test_play_waits_for_a_held_key_and_then_wins(monkeypatch, key):
    """The key is let go once the bot has spent a second waiting, however long it took to get that far."""
    sleep, naps, pointer_at_release = WallClock.sleep, [], []

    def sleep_and_let_go(clock, seconds):
        sleep(clock, seconds)
        naps.append(max(seconds, 0))
        if sum(naps) > 1 and not pointer_at_release:
            pointer_at_release.append(xdotool("getmouselocation", "keyup", key).split()[:2])

    monkeypatch.setattr(WallClock, "sleep", sleep_and_let_go)
    with practice_window(MEDIUM, seed=1) as window:
        xdotool("mousemove", "900", "500", "keydown", key)
        assert main(["play"]) == 0
        assert pointer_at_release == [["x:900", "y:500"]]
        assert [result.won for result in window.wait_for_results(1)] == [True]
