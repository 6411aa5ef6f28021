"""The real libraries on Windows, or under Wine."""

import os
import subprocess
import sys
import time

import pytest

from bot.desktop.windows import win32
from tests.desktop.onlooker import output_of
from tests.support import ROOT, run_bot

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def window(display):
    """A window at the top left of the screen, and the presses and releases that it has had."""
    import tkinter

    win32.use_physical_pixels()
    root, events = tkinter.Tk(), []
    root.overrideredirect(True)
    root.attributes("-topmost", True)
    root.geometry("300x300+0+0")
    for kind in ("ButtonPress", "ButtonRelease"):
        root.bind(f"<{kind}>", lambda event, kind=kind: events.append((kind, event.num, event.x_root, event.y_root)))
    root.wait_visibility()
    yield root, events
    root.destroy()


def test_each_button_arrives_whole_and_in_order(window, back_end):
    root, events = window
    body = """
        for n in range(30):
            mouse.click(Point(20 + n * 9, 280 - n * 8), (Button.LEFT, Button.MIDDLE, Button.RIGHT)[n % 3])
    """
    expected = [
        (kind, n % 3 + 1, 20 + n * 9, 280 - n * 8) for n in range(30) for kind in ("ButtonPress", "ButtonRelease")
    ]
    # The window reads nothing meanwhile, or Wine would take X11's late echo of a move for a new move of the mouse.
    output_of(body, *back_end)
    deadline = time.monotonic() + 60
    while len(events) < len(expected) and time.monotonic() < deadline:
        root.update()
        time.sleep(0.005)
    assert events == expected


def test_esc_is_heard(display):
    body = """
        from pynput.keyboard import Controller, Key
        until(lambda: Controller().tap(Key.esc) or desktop.stop_key.pressed())
        print(keyboard.why_deaf())
    """
    assert output_of(body) == "None\n"


def test_a_process_that_opens_a_window_counts_physical_pixels(display):
    code = (
        "import ctypes; from bot.desktop.opencv_window import open_window; open_window('test'); mode = ctypes.c_int();"
        "ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(mode)); print(mode.value)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True, timeout=120) == "2\n"


def test_windows_says_who_runs_as_administrator():
    assert win32.is_elevated(os.getpid()) is not None
    assert win32.is_elevated(0) is None


def test_a_test_that_has_not_asked_for_the_screen_cannot_take_it():
    result = run_bot("--wait", 0)
    assert (result.returncode, "pyautogui is not installed" in result.stderr) == (1, True)
