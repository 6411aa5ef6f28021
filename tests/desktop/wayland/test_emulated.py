"""libei's mouse, against libei's own server, which here does what a compositor seldom does."""

import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libei import eis

from bot.desktop.wayland import emulated
from bot.desktop.wayland.emulated import EmulatedMouse, shared_area
from bot.desktop.wayland.portal import Grant
from bot.devices import Button, Point, Rect
from bot.errors import BotError

LEFT, RIGHT = Rect(0, 0, 800, 600), Rect(800, 0, 800, 600)
CAPABILITIES = eis.DeviceCapability.POINTER_ABSOLUTE, eis.DeviceCapability.BUTTON


class Compositor:
    """It has two monitors at 200%, and reads its socket only when told to."""

    def __init__(self):
        self.server, self.heard = eis.Eis.create_for_fd(), []
        self.client = self.seat = self.device = None

    def add_pointer(self, shared=RIGHT):
        regions = [eis.ConfigureRegion(area[:2], area[2:], 2, name) for name, area in [("a", LEFT), ("b", shared)]]
        self.device = self.seat.new_device()
        self.device.configure("pointer", capabilities=CAPABILITIES, regions=tuple(regions))
        self.device.add()
        self.device.resume()

    def read(self):
        while select.select([self.server.fd], [], [], 0)[0]:
            self.server.dispatch()
            for event in self.server.events:
                self._heed(event)
        return self.heard

    def close(self):
        """libeis crashes if the garbage collector frees these in another order."""
        self.read()
        for handle in filter(None, [self.device, self.seat, self.client, self.server]):
            handle.release()

    def _heed(self, event):
        match event.event_type:
            case eis.EventType.CLIENT_CONNECT:
                self.client = event.client
                self.client.connect()
                self.seat = self.client.new_seat("seat")
                self.seat.configure_capabilities(CAPABILITIES)
                self.seat.add()
            case eis.EventType.CLIENT_DISCONNECT:
                event.client.disconnect()
            case eis.EventType.SEAT_BIND if event.seat_capabilities:
                self.add_pointer()
            case eis.EventType.POINTER_MOTION_ABSOLUTE:
                self.heard.append((event.pointer_absolute_event.x, event.pointer_absolute_event.y))
            case eis.EventType.BUTTON_BUTTON:
                self.heard.append("press" if event.button_event.is_press else "release")


@contextmanager
def reading(compositor):
    done = threading.Event()

    def serve():
        while not done.wait(0.001):
            compositor.read()

    with ThreadPoolExecutor() as pool:
        served = pool.submit(serve)
        try:
            yield
        finally:
            done.set()
            served.result()


def mouse_on(connection):
    return EmulatedMouse(connection, SimpleNamespace(monitor=Rect(0, 0, 1600, 1200)), Grant(0, RIGHT, "b", None))


@pytest.fixture
def compositor(debian_13):
    with closing(Compositor()) as compositor:
        yield compositor


@pytest.fixture
def mouse(compositor):
    connection = socket.socket(fileno=compositor.server.add_client())
    with reading(compositor):
        mouse = mouse_on(connection)
    with closing(mouse):
        yield mouse


def test_a_click_lands_on_the_shared_monitor_and_no_key_is_sent_without_a_keyboard(compositor, mouse):
    assert (mouse.click(Point(101, 50), Button.LEFT), mouse.tap_ctrl()) == (True, False)
    mouse.move(Point(-5, 9999))
    assert compositor.read() == [(850.5, 25), "press", "release", (800, 599.5)]


def test_nothing_is_pressed_while_the_device_is_paused(compositor, mouse):
    next(iter(mouse._pointers)).stop_emulating()  # or libeis 1.3 would ignore the order to pause
    compositor.read()
    compositor.device.pause()
    assert not mouse.click(Point(0, 0), Button.LEFT)
    assert "taken the mouse back" in mouse.why_ignored()
    compositor.device.resume()
    assert (mouse.click(Point(2, 2), Button.LEFT), mouse.why_ignored()) == (True, None)
    assert compositor.read() == [(801, 1), "press", "release"]


def test_a_device_that_is_replaced_is_followed_to_the_monitors_new_place(compositor, mouse):
    compositor.device.remove()
    assert not mouse.click(Point(0, 0), Button.LEFT)
    compositor.add_pointer(Rect(0, 600, 800, 600))
    assert mouse.click(Point(2, 2), Button.LEFT)
    assert compositor.read() == [(1, 601), "press", "release"]


def test_a_compositor_that_hangs_up_is_one_message(compositor, mouse, capfd):
    compositor.client.disconnect()
    with pytest.raises(BotError, match="no longer shared"):
        mouse.click(Point(0, 0), Button.LEFT)
    assert not capfd.readouterr().err


def test_a_full_socket_takes_no_half_click_and_few_clicks_wait_in_it(compositor, mouse, monkeypatch):
    monkeypatch.setattr(emulated, "PATIENCE", 0)
    sent = 0
    with pytest.raises(BotError, match="stopped taking"):
        while sent < 100:
            sent += mouse.click(Point(0, 0), Button.LEFT)
    assert compositor.read() == [(800, 0), "press", "release"] * sent


def test_a_burst_waits_for_a_slow_compositor_and_loses_nothing(compositor, mouse):
    with reading(compositor):
        assert all(mouse.click(Point(2 * n, 0), Button.LEFT) for n in range(500))
    assert compositor.read() == [event for n in range(500) for event in [(800 + n, 0), "press", "release"]]


def test_a_compositor_that_lends_no_pointer_is_one_message(compositor, monkeypatch):
    monkeypatch.setattr(emulated, "PATIENCE", 0.01)
    with pytest.raises(BotError, match="has lent us none"):
        mouse_on(socket.socket(fileno=compositor.server.add_client()))


@given(st.lists(st.sampled_from([(1280, 720), (1920, 1080), (720, 1280)]), min_size=1, max_size=4), st.data())
def test_the_shared_area_is_known_by_its_name_or_else_by_its_size_and_place(sizes, data):
    monitors = [Rect(sum(width for width, _ in sizes[:n]), 0, *size) for n, size in enumerate(sizes)]
    shared, whole = data.draw(st.sampled_from(monitors)), Rect.around(monitors)
    named = {monitor: str(monitor) for monitor in monitors}
    assert shared_area(named, Grant(0, None, str(shared), None)) == shared
    assert shared_area(dict.fromkeys(monitors), Grant(0, shared, None, None)) == shared
    assert shared_area(dict.fromkeys(monitors), Grant(0, whole, None, None)) == whole
