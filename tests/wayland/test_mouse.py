"""The mouse, on a model of the portal and of each kind of compositor."""

import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.desktop.wayland import mouse as module
from bot.desktop.wayland.mouse import PortalMouse
from bot.desktop.wayland.portal import SharingStoppedError
from bot.devices import Button, Point, Rect
from bot.errors import BotError

WIDTH, HEIGHT = 1920, 1080
points = st.builds(Point, st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))


class Compositor:
    """GNOME takes absolute moves in pixels, and KDE in logical units. The portal checks both against the latter."""

    def __init__(self, scale=1, takes_pixels=True, pointer=(0, 0)):
        self._scale, self._unit = scale, 1 if takes_pixels else scale
        self._layout = Rect(0, 0, round(WIDTH / scale), round(HEIGHT / scale))
        self._place = pointer
        self.stream = SimpleNamespace(size=(WIDTH, HEIGHT), pointer=Point(*pointer))
        self.mouse = PortalMouse(self, self.stream, self._layout)
        self.buttons, self.told = [], []

    def move_to(self, x, y):
        if not self._layout.holds(Point(x, y)):
            raise BotError("Invalid position")
        self._arrive(x * self._unit, y * self._unit)

    def move_by(self, x, y):
        self._arrive(self._place[0] + x * self._scale, self._place[1] + y * self._scale)

    def set_button(self, code, down):
        self.buttons.append((self.stream.pointer, code, down))

    def _arrive(self, x, y):
        self._place = x, y
        self.stream.pointer = Point(round(x), round(y))
        self.told.append(self.mouse.position())


@given(
    scale=st.sampled_from([1, 1.25, 1.5, 2]),
    takes_pixels=st.booleans(),
    start=points | st.sampled_from([Point(960, 540), Point(768, 432), Point(480, 270)]),
    targets=st.lists(points, min_size=1, max_size=8),
)
def test_each_click_lands_on_its_pixel_and_no_stop_on_the_way_is_reported(scale, takes_pixels, start, targets):
    desk = Compositor(scale, takes_pixels, start)
    with desk.mouse as mouse:
        for target in targets:
            mouse.click(target, Button.MIDDLE)
    assert desk.buttons == [(target, 0x112, down) for target in targets for down in (True, False)]
    assert set(desk.told) == set(targets)


def test_clicks_do_not_wait_and_a_stop_drops_the_rest_but_releases_the_button():
    desk, pressed = Compositor(), threading.Event()
    set_button = desk.set_button

    def reply_only_after_the_stop(code, down):
        set_button(code, down)
        pressed.set()
        while not desk.mouse._abandoned:
            threading.Event().wait(0.001)

    desk.set_button = reply_only_after_the_stop
    with pytest.raises(KeyboardInterrupt), desk.mouse as mouse:
        for x in range(30):
            mouse.click(Point(x, 5), Button.LEFT)
        pressed.wait()
        raise KeyboardInterrupt
    assert desk.buttons == [((0, 5), 0x110, True), ((0, 5), 0x110, False)]


def test_a_hand_on_the_mouse_voids_the_queued_clicks_but_not_later_ones():
    desk, queued, moved = Compositor(), threading.Event(), threading.Event()
    move_to = desk.move_to

    def move_and_be_jogged(x, y):
        queued.wait()
        desk.move_to, desk.stream.pointer = move_to, Point(700, 700)
        moved.set()

    desk.move_to = move_and_be_jogged
    with desk.mouse as mouse:
        for x in range(10):
            mouse.click(Point(x, 5), Button.LEFT)
        queued.set()
        moved.wait()
        mouse.click(Point(50, 50), Button.LEFT)
    assert desk.buttons == [((50, 50), 0x110, True), ((50, 50), 0x110, False)]


def test_no_press_follows_a_move_that_failed():
    def refuse(*_):
        raise SharingStoppedError

    desk = Compositor()
    desk.move_to = refuse
    with desk.mouse as mouse:
        mouse.click(Point(5, 5), Button.LEFT)
    with pytest.raises(BotError, match="no longer shared"):
        mouse.position()
    assert not desk.buttons


def test_nothing_is_clicked_while_the_units_are_unknown(monkeypatch):
    monkeypatch.setattr(module, "PROBE_PATIENCE", 0.01)
    desk = Compositor(scale=1.25)
    desk.move_to = lambda *_: None
    with desk.mouse as mouse:
        mouse.click(Point(5, 5), Button.LEFT)
    with pytest.raises(BotError, match="does not go where it is sent"):
        mouse.position()
    assert not desk.buttons


def test_off_the_monitor_a_move_ends_at_the_edge_and_a_click_is_refused():
    desk = Compositor()
    with desk.mouse as mouse:
        mouse.move(Point(WIDTH + 9, -4))
        with pytest.raises(BotError, match="off the shared monitor"):
            mouse.click(Point(WIDTH, 5), Button.LEFT)
    assert (mouse.position(), desk.buttons) == ((WIDTH - 1, 0), [])
