"""The shaped window and its stand-in, on a real X server."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from bot.desktop.overlay import open_overlay, open_side_window
from bot.desktop.shared.screen import open_screen
from bot.devices import Rect
from bot.errors import BotError
from tests.desktop.onlooker import LEFT, Onlooker, click
from tests.support import ROOT, linux_only, needs_program

pytestmark = linux_only

REGION = Rect(101, 53, 811, 633)  # too large for one request
PINK, WHITE = (180, 105, 255), (255, 255, 255)


@pytest.fixture
def desktop(display):
    from Xlib.display import Display

    with closing(Onlooker(display)) as onlooker, closing(open_screen()) as screen, closing(Display(display)) as server:
        yield SimpleNamespace(onlooker=onlooker, screen=screen, server=server)


def speckles(seed=0):
    picture = np.zeros((REGION.height, REGION.width, 4), np.uint8)
    picture[np.random.default_rng(seed).random(picture.shape[:2]) < 0.01] = picture[10:30, 10:30] = (*PINK, 255)
    return picture


def shows(screen, picture):
    return (screen.grab(REGION)[..., :3] == np.where(picture[..., 3:], picture[..., :3], WHITE)).all()


def test_shows_each_picture_to_the_pixel_and_then_nothing(desktop):
    with closing(open_overlay(desktop.screen)) as overlay:
        for seed in (1, 2):
            overlay.show(REGION, speckles(seed))
            assert shows(desktop.screen, speckles(seed))
        overlay.hide()
        assert shows(desktop.screen, speckles() * 0)


def test_taking_marks_down_does_not_blank_the_window_below(desktop):
    desktop.onlooker.paint(0x0000FF, *REGION)  # it never paints again
    with closing(open_overlay(desktop.screen)) as overlay:
        overlay.show(REGION, speckles())
        overlay.hide()
        assert (desktop.screen.grab(REGION)[..., :3] == (255, 0, 0)).all()


def test_clicks_pass_through_a_mark_and_the_focus_stays(desktop):
    from Xlib import X

    server, focus = desktop.server, desktop.server.get_input_focus().focus
    with closing(open_overlay(desktop.screen)) as overlay:
        overlay.show(REGION, speckles())
        server.xtest_fake_input(X.MotionNotify, x=REGION.left + 20, y=REGION.top + 20)
        server.xtest_fake_input(X.ButtonPress, LEFT)
        server.xtest_fake_input(X.ButtonRelease, LEFT)
        assert server.get_input_focus().focus == focus
        assert desktop.onlooker.buttons() == click(LEFT, REGION.left + 20, REGION.top + 20)


def test_comes_back_on_top_of_a_raised_window(desktop, display):
    with closing(open_overlay(desktop.screen)) as overlay:
        overlay.show(REGION, speckles())
        with closing(Onlooker(display)):
            assert not shows(desktop.screen, speckles())
            overlay.tend()
            assert shows(desktop.screen, speckles())


@pytest.mark.parametrize("layout", [Rect(0, 0, 1280, 900), Rect(0, 0, 640, 450), Rect(0, 0, 2560, 1800)])
def test_on_wayland_it_draws_in_xwaylands_units_whatever_the_portal_calls_the_size(desktop, monkeypatch, layout):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    portal = SimpleNamespace(layout=layout, monitors=lambda: [Rect(0, 0, 2560, 1800)])
    with closing(open_overlay(portal)) as overlay:
        overlay.show(Rect(40, 60, 100, 80), np.full((80, 100, 4), (*PINK, 255), np.uint8))
        rows, columns = np.nonzero((desktop.screen.grab(Rect(0, 0, 600, 600))[..., :3] == PINK).all(axis=-1))
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == (20, 30, 69, 69)


@pytest.mark.parametrize(
    ("x11_window_below", "x", "caught"), [(False, 20, True), (True, 20, False), (False, -20, False)]
)
def test_on_wayland_it_goes_away_if_the_compositor_hands_it_the_mouse(
    display, monkeypatch, x11_window_below, x, caught
):
    from Xlib import X
    from Xlib.display import Display

    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    portal = SimpleNamespace(layout=Rect(0, 0, 1280, 900), monitors=lambda: [Rect(0, 0, 1280, 900)])
    with ExitStack() as stack:
        if x11_window_below:
            stack.enter_context(closing(Onlooker(display)))
        server, screen, overlay = (
            stack.enter_context(closing(each)) for each in (Display(display), open_screen(), open_overlay(portal))
        )
        overlay.show(REGION, speckles())
        server.xtest_fake_input(X.MotionNotify, x=REGION.left + x, y=REGION.top + 20)
        server.sync()
        overlay.tend()
        assert overlay.catches_clicks == caught
        assert (screen.grab(REGION)[..., :3] == PINK).all(axis=-1).any() != caught


def test_on_wayland_the_side_window_has_its_place_and_size_in_xwaylands_units(desktop, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    places, sizes = [], []
    for name in ("namedWindow", "pollKey", "destroyAllWindows"):
        monkeypatch.setattr(cv2, name, lambda *_: None)
    monkeypatch.setattr(cv2, "moveWindow", lambda _, *place: places.append(place))
    monkeypatch.setattr(cv2, "imshow", lambda _, picture: sizes.append(picture.shape[:2]))
    portal = SimpleNamespace(layout=Rect(0, 0, 640, 450), monitors=lambda: [Rect(0, 0, 800, 562)])
    with closing(open_side_window(portal)) as window:
        window.show(Rect(50, 100, 300, 200), np.zeros((200, 300, 4), np.uint8))
    ((left, top),) = places
    assert (560 < left < 600, top) == (True, 160)  # Xwayland has the board from 80 to 560
    assert sizes == [(320, 480)]


SHOW_A_SIDE_WINDOW = """
import numpy as np, time
from bot.desktop.overlay import open_side_window
from bot.desktop.shared.screen import open_screen
from bot.devices import Rect

window = open_side_window(open_screen())
window.show(Rect(50, 100, 300, 200), np.full((200, 300, 4), (180, 105, 255, 255), np.uint8))
while True:
    window.tend()
    time.sleep(0.01)
"""


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("dpi", "variables"),
    [
        (96, {}),
        (144, {}),
        (192, {"QT_AUTO_SCREEN_SCALE_FACTOR": "1", "QT_ENABLE_HIGHDPI_SCALING": "1"}),
        (96, {"QT_SCREEN_SCALE_FACTORS": "2"}),
        (96, {"QT_SCALE_FACTOR": "1.5"}),
    ],
)
def test_the_side_window_keeps_its_place_and_size_however_the_desktop_scales_qt(desktop, dpi, variables):
    from Xlib import Xatom

    from tests.desktop.sessions.session import until

    def pink_area():
        return cv2.boundingRect(cv2.inRange(desktop.screen.grab(Rect(0, 0, 1280, 900))[..., :3], PINK, PINK))

    desktop.server.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t%d\n" % dpi)
    desktop.server.sync()
    with subprocess.Popen([sys.executable, "-c", SHOW_A_SIDE_WINDOW], cwd=ROOT, env=os.environ | variables) as process:
        try:
            until(lambda: min(pink_area()[2:]) >= 200, "the window")
            assert pink_area() == (366, 100, 300, 200)
        finally:
            process.kill()


def test_picom_casts_no_shadow_on_the_board(monkeypatch):
    from tests.desktop.sessions.session import until
    from tests.desktop.sessions.x11 import x11

    for program in ("Xvfb", "openbox", "picom", "dbus-daemon"):
        needs_program(program)
    with x11("picom") as session:
        monkeypatch.setenv("DISPLAY", name := session.variables["DISPLAY"])
        with closing(Onlooker(name)), closing(open_screen()) as screen, closing(open_overlay(screen)) as overlay:
            until(lambda: shows(screen, speckles() * 0), "the white window")
            overlay.show(REGION, speckles())
            assert until(lambda: shows(screen, speckles()), "the marks, with white between them")


@pytest.mark.usefixtures("display")
def test_without_an_x_server_it_names_the_cause(monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(BotError, match="no X server or Xwayland"):
        open_overlay(None)
