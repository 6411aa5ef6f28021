"""The command, on a real X server, over the practice window."""

import json
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest

from bot import turns
from bot.board import EASY
from bot.desktop.shared.screen import open_screen
from bot.games.practice.window import practice_window
from tests.support import ROOT, linux_only, run_bot


@contextmanager
def coach(*arguments):
    command = ["timeout", "100", sys.executable, "-m", "bot", "coach", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT) as process:
        try:
            yield process
        finally:
            process.terminate()


def dig(server, area, cell):
    """On the left of the cell, where a big ring lies."""
    from Xlib import X

    pitch = area.width / EASY.board.columns
    server.xtest_fake_input(
        X.MotionNotify, x=int(area.left + cell[1] * pitch + 3), y=int(area.top + (cell[0] + 0.5) * pitch)
    )
    for event in (X.ButtonPress, X.ButtonRelease):
        server.xtest_fake_input(event, 1)
    server.sync()
    time.sleep(0.03)


@linux_only
@pytest.mark.parametrize("place", [[], pytest.param(["--window"], marks=pytest.mark.slow)])
def test_its_lines_lead_to_a_win_and_ctrl_c_ends_it(display, place):
    from Xlib.display import Display

    with practice_window(EASY, seed=2) as window, coach(*place) as process, closing(Display(display)) as server:
        line, dug = json.loads(process.stdout.readline()), []
        assert line == {"grid": ["#" * 10] * 8, "safe": [], "mines": [], "move": [4, 5]}
        with closing(open_screen()) as screen:
            assert np.any(screen.grab(window.area)[..., :3].max(axis=-1) == 0) == (not place)
        while "result" not in line:
            for cell in line["safe"] or [line["move"]]:
                if cell not in dug:
                    dug.append(cell)
                    dig(server, window.area, cell)
            line = json.loads(process.stdout.readline())
        assert line == {"result": "won", "fatal": None, "verdict": None}
        assert window.wait_for_results(1, timeout=30)[0].won
        process.send_signal(signal.SIGINT)
        out, said = process.communicate(timeout=30)
    assert (process.returncode, out) == (130, "")
    assert "You won." in said
    assert [json.loads(game)["result"] for game in run_bot("progress", "--json").stdout.splitlines()] == ["won"]
    assert "Traceback" not in said


@linux_only
def test_without_a_display_it_says_so():
    result = run_bot("coach")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("error: there is no display")


def test_a_second_coach_is_refused():
    with turns.coaching():
        result = run_bot("coach")
    assert result.returncode == 1
    assert "a coach is already running" in result.stderr


def test_a_missing_calibration_file_is_named(tmp_path):
    result = run_bot("coach", "--calibration", tmp_path / "none.toml")
    assert result.returncode == 1
    assert "none.toml" in result.stderr


@linux_only
def test_h_asks_for_help(display):
    from Xlib import XK, X
    from Xlib.display import Display

    options = "--show", "stuck", "--after", "3600"
    with practice_window(EASY, seed=2) as window, coach(*options) as process, closing(Display(display)) as server:
        dig(server, window.area, json.loads(process.stdout.readline())["move"])
        assert "press H" in process.stderr.readline() + process.stderr.readline()
        while not json.loads(process.stdout.readline())["safe"]:
            pass
        time.sleep(1.2)  # a cell that comes out from under its turf is progress, which takes the help away
        for event in (X.KeyPress, X.KeyRelease):
            server.xtest_fake_input(event, server.keysym_to_keycode(XK.XK_h))
        server.sync()
        assert next(line for line in process.stderr if line.strip()) == "At least one cell can be proved safe.\n"
