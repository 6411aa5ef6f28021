"""Against the real compositor, portal and dialog."""

import os
import select
import signal
import stat
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import platformdirs
import pytest

from bot.board import EASY, HARD
from bot.desktop import open_desktop, open_screen_only
from bot.desktop.wayland import sharing
from bot.devices import Point, Rect
from bot.errors import BotError
from bot.formats.settings import default_path, load_settings
from bot.games.practice.window import practice_window
from tests.desktop.sessions.gnome import SIZE, gnome_version, set_scale
from tests.desktop.sessions.session import PATIENCE, bare_session, until
from tests.desktop.wayland.page import check_clicks, page_on_whole_screen

MONITOR = Rect(0, 0, *SIZE)
BLUE, RED = (255, 0, 0), (0, 0, 255)

at_both_scales = pytest.mark.parametrize("scale", [1, 1.25])


@contextmanager
def opened(devices, answer):
    """Open them in this process, while the person answers the dialog."""
    with ThreadPoolExecutor() as pool:
        answered = pool.submit(answer)
        with devices as result:
            answered.result()
            yield result


def where(frame, colour):
    rows, columns = np.nonzero((frame[..., :3] == colour).all(axis=-1))
    return Rect(columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1) if rows.size else None


def failure_of(bot):
    """The one message with which it ends."""
    _, said = bot.communicate(timeout=PATIENCE)
    assert bot.returncode == 1, said
    assert "Traceback" not in said
    return said.splitlines()[-1]


@at_both_scales
def test_frames_are_true_and_every_click_lands_on_its_pixel_in_order(person, monkeypatch, scale):
    monkeypatch.delattr(sharing, "PortalMouse" if gnome_version() >= 45 else "EmulatedMouse")  # only the other will do
    with opened(open_desktop(), person.answer) as desktop, page_on_whole_screen() as page:
        screen, mouse = desktop.screen, desktop.mouse
        assert screen.monitors() == [MONITOR]
        until(lambda: where(screen.grab(MONITOR), BLUE) == MONITOR, "the page")
        patch = Rect(*(round(side * scale) for side in (400, 200, 80, 40)))
        until(lambda: np.allclose(where(screen.grab(MONITOR), RED), patch, atol=scale > 1), "the page's red patch")
        inside = screen.grab(Rect(patch.left + 1, patch.top + 1, 30, 20))
        assert (inside.shape, inside.flags.c_contiguous, where(inside, RED)) == ((20, 30, 4), True, (0, 0, 30, 20))

        points = [Point(x, y) for y in (150, 401, 638, 642, 790) for x in (7, *range(203, 1280, 97), 1023, 1026, 1275)]
        check_clicks(page, mouse, points, scale)
        until(lambda: mouse.position() == points[-1], "the pointer's report")
        person.move(1100, 300)
        until(lambda: mouse.position() == (1100, 300), "the report of the person's move")

        assert desktop.tap_ctrl()
        until(lambda: page.evaluate("keys") == [["keydown", "Control"], ["keyup", "Control"]], "our tap of Ctrl")
        until(lambda: not desktop.await_drawing(0.2), "a still screen")
        page.evaluate("document.body.style.background = '#0f0'")
        assert desktop.await_drawing(PATIENCE)


def test_a_still_screen_is_seen_although_it_sends_no_frames(person):
    with opened(open_screen_only(), person.share_screen) as screen:

        def after_a_silence():
            earlier = screen.grab(MONITOR)
            time.sleep(1.5)  # longer than a stream may pause
            return screen.grab(MONITOR) is earlier

        until(after_a_silence, "a still screen")
        assert (screen.grab(MONITOR)[..., :3] == person.look()[..., :3]).all()
        with pytest.raises(BotError, match="off the shared monitor"):
            screen.grab(MONITOR._replace(left=1))


def test_the_answer_is_remembered_in_a_file_for_the_user_alone(person):
    with opened(open_screen_only(), person.share_screen):
        pass
    for _ in range(2):  # a token is good once, so each run must keep the next
        with open_screen_only() as screen:
            (token,) = platformdirs.user_state_path().rglob("*.json")
            assert stat.S_IMODE(token.stat().st_mode) == 0o600
            assert str(token) in screen.why_blind()
    token.write_text('{"version": 1, "token": "not one"}')
    with opened(open_screen_only(), person.share_screen) as screen:
        assert screen.monitors() == [MONITOR]


@pytest.mark.parametrize(
    ("answer", "words"),
    [({"allow": False}, "not the mouse. Run it again, and allow both"), ({"share": False}, "cancelled")],
    ids=["switch left off", "cancelled"],
)
def test_the_dialog_is_announced_and_a_refusal_is_one_message(person, start_bot, answer, words):
    bot = start_bot()
    assert "Allow remote interaction" in bot.stderr.readline()
    person.answer(**answer)
    assert words in failure_of(bot)


def test_ctrl_c_takes_the_dialog_down(person, start_bot):
    bot = start_bot()
    until(person.sees_dialog, "the dialog")
    bot.send_signal(signal.SIGINT)
    _, said = bot.communicate(timeout=PATIENCE)
    assert bot.returncode
    assert "cannot hear the keyboard" in said
    assert "Traceback" not in said
    until(lambda: not person.sees_dialog(), "the dialog to go")


def test_a_missing_portal_is_one_message(installed, monkeypatch, start_bot):
    with bare_session() as session:
        for name, value in session.variables.items():
            monkeypatch.setenv(name, value)
        assert "no way to share the screen. Install xdg-desktop-portal" in failure_of(start_bot())


@at_both_scales
def test_a_game_is_won_with_no_flag(person, start_bot):
    with practice_window(EASY) as window:
        bot = start_bot()
        person.answer()
        result, said = bot.communicate(timeout=PATIENCE)
        assert (bot.returncode, "won" in result) == (0, True), said
        assert [game.won for game in window.wait_for_results(1)] == [True]


@pytest.mark.parametrize(
    ("interrupt", "words"),
    [(lambda _: set_scale(1.25), "Run it again to go on"), (lambda person: person.move(640, 795), "took the mouse")],
    ids=["sharing stopped", "hand on the mouse"],
)
def test_in_mid_game_it_stops_with_one_message(person, start_bot, interrupt, words):
    with practice_window(HARD) as window:
        bot = start_bot("--delay", 30)
        person.answer()
        until(lambda: where(person.look(), (0x9F, 0xC2, 0xE5)), "the first dig's dirt")
        interrupt(person)
        assert words in failure_of(bot)
        assert not window.results


@pytest.mark.parametrize("scale", [1.25])
def test_calibrate_measures_no_offset_and_is_steered_from_its_terminal(person, start_bot):
    ours, its = os.openpty()
    usual = termios.tcgetattr(its)
    with practice_window(EASY), os.fdopen(ours, "wb", buffering=0) as keyboard, os.fdopen(its) as terminal:
        wizard = start_bot("calibrate", stdin=terminal)
        person.answer()
        for line in wizard.stdout:
            if line.startswith("Measured"):
                x, y = map(int, line.split()[-2:])
            elif line.startswith("The arrow keys"):
                keyboard.write(b"\x1b[C\x1b[C\x1b[A\n")
        assert wizard.wait(PATIENCE) == 0, wizard.stderr.read()
        assert (termios.tcgetattr(terminal), select.select([terminal], [], [], 0)[0]) == (usual, [])
    assert max(abs(x), abs(y)) <= 1
    assert load_settings(default_path()).pixel_fix == (x + 2, y - 1)
