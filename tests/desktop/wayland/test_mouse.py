"""The mouse, on a model of the portal and of each kind of compositor."""

import signal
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

    def __init__(self, scale=1, kind="GNOME", pointer=(0, 0)):
        self._scale, self._unit = scale, 1 if kind == "GNOME" else scale
        self._layout = Rect(0, 0, round(WIDTH / scale), round(HEIGHT / scale))
        if kind == "Plasma 5":  # which gives the size in pixels
            self._layout = Rect(0, 0, WIDTH, HEIGHT)
        self._place = pointer
        self.stream = SimpleNamespace(monitor=Rect(0, 0, WIDTH, HEIGHT), pointer=Point(*pointer))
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
        if self.mouse._unit:  # nobody can ask during the probes
            self.told.append(self.mouse.position())


@given(
    scale=st.sampled_from([1, 1.1, 1.25, 1.5, 1.75, 2, 3]),
    kind=st.sampled_from(["GNOME", "Plasma 5", "Plasma 6"]),
    start=points | st.sampled_from([Point(480, 135), Point(960, 270), Point(240, 270), Point(0, 0)]),
    targets=st.lists(points, min_size=1, max_size=8),
)
def test_each_click_lands_on_its_pixel_and_no_stop_on_the_way_is_reported(scale, kind, start, targets):
    desk = Compositor(scale, kind, start)
    for target in targets:
        assert desk.mouse.click(target, Button.MIDDLE)
    assert desk.buttons == [(target, 0x112, down) for target in targets for down in (True, False)]
    assert set(desk.told) == set(targets)


def test_ctrl_c_leaves_no_button_down():
    desk = Compositor()
    set_button = desk.set_button
    desk.set_button = lambda code, down: (set_button(code, down), signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        desk.mouse.click(Point(0, 5), Button.LEFT)
    assert desk.buttons == [((0, 5), 0x110, True), ((0, 5), 0x110, False)]


def test_a_hand_on_the_mouse_spoils_that_click_but_not_the_next(monkeypatch):
    desk = Compositor()
    desk.mouse.move(Point(1, 1))
    with monkeypatch.context() as patch:
        patch.setattr(desk, "move_to", lambda *_, **__: setattr(desk.stream, "pointer", Point(700, 700)))
        assert desk.mouse.click(Point(5, 5), Button.LEFT) is False
    assert desk.mouse.click(Point(50, 50), Button.LEFT)
    assert desk.buttons == [((50, 50), 0x110, True), ((50, 50), 0x110, False)]


def test_no_press_follows_a_move_that_failed():
    def refuse(*_):
        raise SharingStoppedError

    desk = Compositor()
    desk.move_to = refuse
    with pytest.raises(BotError, match="no longer shared"):
        desk.mouse.click(Point(5, 5), Button.LEFT)
    assert not desk.buttons


def test_nothing_is_clicked_while_the_units_are_unknown(monkeypatch):
    monkeypatch.setattr(module, "PROBE_PATIENCE", 0.01)
    desk = Compositor(scale=1.25)
    desk.move_to = lambda *_: None
    with pytest.raises(BotError, match="does not go where it is sent"):
        desk.mouse.click(Point(5, 5), Button.LEFT)
    assert not desk.buttons


def test_off_the_monitor_a_move_ends_at_the_edge_and_a_click_is_refused():
    desk = Compositor()
    desk.mouse.move(Point(WIDTH + 9, -4))
    with pytest.raises(BotError, match="off the shared monitor"):
        desk.mouse.click(Point(WIDTH, 5), Button.LEFT)
    assert (desk.mouse.position(), desk.buttons) == ((WIDTH - 1, 0), [])
