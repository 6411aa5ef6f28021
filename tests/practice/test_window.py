import os
import subprocess
import sys
import time

import cv2
import mss
import numpy as np
import pytest

from bot.board import EASY, FLAG, HARD
from bot.colours import SKY
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.games.practice.panels import button_area
from bot.games.practice.window import practice_window
from bot.games.practice.window_process import Pointer
from tests.practice.support import canvas, centre, click, matching, safe_cells, walled_game
from tests.support import ROOT, needs_program


def xdotool(*words):
    return subprocess.run([needs_program("xdotool"), *map(str, words)], capture_output=True, text=True).stdout


def send_clicks(window, points, button=1, pause=0.03):
    words = []
    for x, y in points:
        place = (int(window.area.left + x), int(window.area.top + y))
        words += ["mousemove", *place, "mousedown", button, "mouseup", button, "sleep", pause]
    xdotool(*words)


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def cells_on_screen(window):
    with mss.MSS() as screen:
        return np.asarray(screen.grab(window.area._asdict()))[..., :3]


def shows_the_panel(window):
    return matching(cells_on_screen(window), SKY).any()


def comes_to_show(window, twin):
    xdotool("mousemove", window.area.left - 5, window.area.top)
    twin.advance(60)
    return soon(lambda: np.array_equal(cells_on_screen(window), canvas(twin)[..., :3]))


def test_a_burst_of_clicks_wins_and_the_button_starts_the_next_game(display):
    twin = PracticeGame(HARD, 5, fair=False)
    click(twin, 250)
    with practice_window(HARD, 5, fair=False) as window:
        digs = [250]
        while cells := safe_cells(twin):
            digs.append(cells[0])
            click(twin, cells[0])
        send_clicks(window, [centre(twin, 250)])
        for _ in range(4):  # Qt loses the odd click of a burst
            send_clicks(window, [centre(twin, cell) for cell in digs[1:]], pause=0)
            if window.wait_for_results(1, timeout=5):
                break
        (result,) = window.results
        assert (result.won, result.first, result.mines) == (True, 250, twin.mines)
        assert result.turf_seed == twin.results[0].turf_seed

        button = button_area(HARD)
        assert soon(lambda: send_clicks(window, [centre(twin, 0)]) or shows_the_panel(window))
        send_clicks(window, [(button.left + 20, button.top + 20)])
        twin.restart()
        assert comes_to_show(window, twin)

        click(twin, 0)
        send_clicks(window, [centre(twin, 0), centre(twin, min(twin.mines))])
        assert [result.won for result in window.wait_for_results(2, timeout=20)] == [True, False]


def test_double_clicks_count_twice_right_clicks_open_no_menu_and_r_restarts(display):
    twin = PracticeGame(EASY)
    cells = [3, 3, 3, 14, 14, 25, 79]
    for cell in cells:
        twin.resume(flags=[cell])
    with practice_window(EASY) as window:
        send_clicks(window, [centre(twin, cell) for cell in cells], button=3)
        assert comes_to_show(window, twin)
        xdotool("key", "r")
        assert comes_to_show(window, PracticeGame(EASY))


def is_open():
    return bool(xdotool("search", "--name", "Minesweeper practice"))


def test_the_window_closes_after_an_error(display):
    with pytest.raises(KeyboardInterrupt), practice_window(EASY):
        assert is_open()
        raise KeyboardInterrupt
    assert soon(lambda: not is_open())


def test_the_window_closes_when_its_parent_is_killed(display):
    script = (
        "from bot.board import EASY\nfrom bot.games.practice.window import practice_window\n"
        "with practice_window(EASY): input('open\\n')"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=-1, stdout=-1, cwd=ROOT) as parent:
        assert parent.stdout.readline().strip() == b"open"
        assert is_open()
        parent.kill()
    assert soon(lambda: not is_open())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display_is_an_error_and_not_an_abort():
    assert "DISPLAY" not in os.environ
    with pytest.raises(BotError, match=r"cannot open the practice window.*DISPLAY"), practice_window(EASY):
        pass


DOWN, UP, DOUBLE = cv2.EVENT_RBUTTONDOWN, cv2.EVENT_RBUTTONUP, cv2.EVENT_RBUTTONDBLCLK


@pytest.mark.parametrize(
    ("events", "flags", "flagged"),
    [
        ([DOWN, UP], 0, True),
        ([DOWN, UP, DOUBLE, UP], 0, False),
        ([DOWN, UP, DOWN, DOUBLE, UP], 0, False),
        ([DOWN, UP, DOUBLE, DOWN, UP], 0, False),
        ([cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONUP], cv2.EVENT_FLAG_CTRLKEY, True),
    ],
)
def test_each_toolkits_events_count_each_press_once(events, flags, flagged):
    game = PracticeGame(EASY)
    pointer = Pointer(game)
    for event in events:
        pointer.note(event, 30, 90, flags)
    pointer.deliver()
    assert (game.position().marks[0] == FLAG) == flagged


def test_a_lost_release_does_not_turn_every_later_dig_into_a_chord():
    game = walled_game()
    pointer = Pointer(game)
    pointer.note(DOWN, 430, 400, 0)
    for event in [cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONUP] * 2:
        pointer.note(event, 30, 90, 0)
    pointer.deliver()
    assert game.position().marks[0] == "0"
