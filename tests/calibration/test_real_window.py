"""`calibrate` in a process of its own, on the practice window under Xvfb."""

import os
import select
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bot.board import EASY
from bot.formats.settings import default_path, load_settings
from bot.games.practice.window import practice_window
from tests.desktop.onlooker import Onlooker
from tests.support import ROOT, linux_only, run_bot


def test_auto_finds_no_offset_on_a_true_screen(display):
    with practice_window(EASY):
        done = run_bot("calibrate", "--auto")
    assert (done.returncode, done.stderr) == (0, "")
    assert "pixelFix = [0, 0]" in default_path().read_text()


@pytest.mark.slow
@linux_only
def test_real_keys_steer_it_and_none_is_left_for_the_shell(display):
    ours, its = os.openpty()
    command = [sys.executable, "-m", "bot", "calibrate", "--pixel-fix", "0", "0"]
    with (
        closing(Onlooker(display)) as hand,
        practice_window(EASY),
        subprocess.Popen(command, stdin=its, stdout=subprocess.PIPE, text=True, cwd=ROOT) as wizard,
    ):
        for line in wizard.stdout:
            if line.startswith("Press Esc"):
                hand.tap("Escape")
            elif line.startswith("The arrow keys"):
                os.write(ours, b"\x1b[A\n")  # what the terminal gets of Up and Enter
                hand.tap("Right", "Right", "Up", "Return")
            elif "close the picture" in line:
                while wizard.poll() is None:
                    time.sleep(0.2)
                    hand.tap("Return")
    left_for_the_shell = select.select([its], [], [], 0)[0]
    os.close(ours)
    os.close(its)
    assert (wizard.returncode, left_for_the_shell) == (0, [])
    assert load_settings(default_path()).pixel_fix == (2, -1)


@linux_only
def test_without_a_display_there_is_help_and_one_clear_error():
    assert "--auto" in run_bot("calibrate", "--help").stdout
    done = run_bot("calibrate", "--auto")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr
