import os
import subprocess
import sys
import time

import cv2
import mss
import numpy as np
import pytest

from bot.board import EASY, FLAG, HARD, Board
from bot.devices import Button
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.games.practice.panels import button_area
from bot.games.practice.window import practice_window
from bot.games.practice.window_process import Pointer
from bot.google.colours import DIRT, SKY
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


def soon(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def brings_about(action, condition):
    action()
    return soon(condition, seconds=15)


def cells_on_screen(window):
    with mss.MSS() as screen:
        return np.asarray(screen.grab(window.area._asdict()))[..., :3]


def shows(window, twin):
    for step in (5, 6):  # off the cells, so that none is hovered
        xdotool("mousemove", window.area.left - step, window.area.top)
    twin.advance(60)
    return np.array_equal(cells_on_screen(window), canvas(twin)[..., :3])


def test_a_burst_of_clicks_wins_and_the_button_starts_the_next_game(display):
    twin = PracticeGame(HARD, 5, fair=False)
    click(twin, 250)
    digs = []
    while cells := safe_cells(twin):
        digs.append(cells[0])
        click(twin, cells[0])
    *digs, last = digs
    nearly_won = PracticeGame(HARD, 5, fair=False)
    nearly_won.resume([250, *digs])
    with practice_window(HARD, 5, fair=False) as window:

        def digging(*cells):
            return lambda: send_clicks(window, [centre(twin, cell) for cell in cells], pause=0)

        def seeing(colour):
            return lambda: matching(cells_on_screen(window), colour).any()

        assert brings_about(digging(250), seeing(DIRT[0]))
        assert brings_about(digging(*digs), lambda: shows(window, nearly_won))
        assert brings_about(digging(last), lambda: window.results)
        (result,) = window.results
        assert (result.won, result.first, result.mines) == (True, 250, twin.mines)
        assert result.turf_seed == twin.results[0].turf_seed

        assert brings_about(digging(0, 1, 2), seeing(SKY))
        twin.restart()
        assert brings_about(lambda: send_clicks(window, [button_area(HARD)[:2]]), lambda: shows(window, twin))

        click(twin, 0)
        assert brings_about(digging(0), seeing(DIRT[0]))
        assert brings_about(digging(min(twin.mines)), lambda: len(window.results) == 2)
        assert [result.won for result in window.wait_for_results(2)] == [True, False]


def test_double_clicks_count_twice_right_clicks_open_no_menu_and_r_restarts(display):
    twin = PracticeGame(EASY)
    cells = [3, 3, 3, 14, 14, 25, 79]
    twin.resume(flags=cells)
    with practice_window(EASY) as window:

        def flag_afresh():
            xdotool("key", "r", "sleep", 0.2)
            send_clicks(window, [centre(twin, cell) for cell in cells], button=3)

        assert brings_about(flag_afresh, lambda: shows(window, twin))
        assert brings_about(lambda: xdotool("key", "r"), lambda: shows(window, PracticeGame(EASY)))


def test_a_board_of_any_size_is_shown_and_its_result_names_it(display):
    board = Board(16, 30, 99)
    twin = PracticeGame(board, 5, fair=False)
    with practice_window(twin.difficulty, 5, fair=False) as window:
        assert soon(lambda: shows(window, twin))
        click(twin, 250)
        send_clicks(window, [centre(twin, cell) for cell in (250, min(twin.mines))])
        (result,) = window.wait_for_results(1, timeout=20)
    assert (result.difficulty.board, result.won, result.mines) == (board, False, twin.mines)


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
    with pytest.raises(BotError, match=r"cannot open the practice window.*needs a desktop"), practice_window(EASY):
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


@pytest.mark.parametrize("presses", [[cv2.EVENT_MBUTTONDOWN], [cv2.EVENT_RBUTTONDOWN, cv2.EVENT_LBUTTONDOWN]])
def test_the_middle_button_or_both_others_reach_the_game_as_a_chord(monkeypatch, presses):
    game, buttons = PracticeGame(EASY), []
    monkeypatch.setattr(game, "press", lambda x, y, button: buttons.append(button))
    pointer = Pointer(game)
    for event in presses:
        pointer.note(event, 30, 90, 0)
    pointer.deliver()
    assert buttons[-1] is Button.MIDDLE


def test_a_lost_release_does_not_turn_every_later_dig_into_a_chord():
    game = walled_game()
    pointer = Pointer(game)
    pointer.note(DOWN, 430, 400, 0)
    for event in [cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONUP] * 2:
        pointer.note(event, 30, 90, 0)
    pointer.deliver()
    assert game.position().marks[0] == "0"
