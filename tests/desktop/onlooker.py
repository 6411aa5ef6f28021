"""The other side of a real X server: a window that takes the clicks, and a hand on the keyboard."""

import subprocess
import sys
import textwrap
from contextlib import contextmanager

from tests.support import ROOT

LEFT, MIDDLE, RIGHT = 1, 2, 3
WHITE = 0xFFFFFF

PRELUDE = """
import sys, time
from bot.desktop import open_desktop, open_pointer
from bot.devices import Button, Point, Rect
from bot.errors import BotError

def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)

try:
    with open_desktop({mouse!r}) as desktop:
        screen, mouse, keyboard = desktop.screen, desktop.mouse, desktop.keyboard
{body}
except BotError as error:
    sys.exit(str(error))
"""


@contextmanager
def started(body, mouse=None, python=sys.executable):
    """Run code on the open desktop. It needs a process of its own: the libraries keep the first display they see."""
    code = PRELUDE.format(mouse=mouse, body=textwrap.indent(textwrap.dedent(body), " " * 8))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([python, "-uc", code], text=True, cwd=ROOT, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def output_of(body, mouse=None, python=sys.executable):
    with started(body, mouse, python) as process:
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, "")
    return out


def refusal_of(body="pass", mouse=None, python=sys.executable):
    with started(body, mouse, python) as process:
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, out, errors.count("\n")) == (1, "", 1), errors
    return errors


class Onlooker:
    def __init__(self, name):
        from Xlib import XK, X, display

        self._x, self._keysyms = X, XK
        self._display = display.Display(name)
        screen = self._display.screen()
        self._window = screen.root.create_window(
            *(0, 0, screen.width_in_pixels, screen.height_in_pixels, 0, screen.root_depth),
            background_pixel=WHITE,
            event_mask=X.ButtonPressMask | X.ButtonReleaseMask | X.KeyPressMask | X.KeyReleaseMask,
        )
        self._window.map()
        self._display.sync()

    def paint(self, colour, *area):
        self._window.fill_rectangle(self._window.create_gc(foreground=colour), *area)
        self._display.sync()

    def tap(self, *keys):
        for key in keys:
            self.hold(key)
            self.release(key)

    def hold(self, key):
        self._display.xtest_fake_input(self._x.KeyPress, self._code(key))
        self._display.sync()

    def release(self, key):
        self._display.xtest_fake_input(self._x.KeyRelease, self._code(key))
        self._display.sync()

    def set_button(self, button, down):
        self._display.xtest_fake_input(self._x.ButtonPress if down else self._x.ButtonRelease, button)
        self._display.sync()

    def swap_modifiers(self, one, other):
        rows = [list(row) for row in self._display.get_modifier_mapping()]
        rows[one], rows[other] = rows[other], rows[one]
        self._display.set_modifier_mapping(rows)

    def freeze_at_presses(self):
        """As Openbox and xfwm4 do, until `thaw`."""
        x = self._x
        self._display.screen().root.grab_button(
            LEFT, x.AnyModifier, False, x.ButtonPressMask, x.GrabModeSync, x.GrabModeAsync, x.NONE, x.NONE
        )
        self._display.sync()

    def await_press(self):
        while self._display.next_event().type != self._x.ButtonPress:
            pass

    def thaw(self):
        self._display.allow_events(self._x.ReplayPointer, self._x.CurrentTime)
        self._display.sync()

    def _code(self, key):
        return self._display.keysym_to_keycode(self._keysyms.string_to_keysym(key))

    def make_left_handed(self):
        self._display.set_pointer_mapping([3, 2, 1, *self._display.get_pointer_mapping()[3:]])

    def buttons(self):
        """The presses and releases so far."""
        events = self._events({self._x.ButtonPress: "press", self._x.ButtonRelease: "release"})
        return [(name, each.detail, each.root_x, each.root_y) for name, each in events]

    def keys(self):
        events = self._events({self._x.KeyPress: "press", self._x.KeyRelease: "release"})
        return [(name, self._display.keycode_to_keysym(each.detail, 0)) for name, each in events]

    def _events(self, names):
        self._display.sync()
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        return [(names[each.type], each) for each in events if each.type in names]

    def close(self):
        self._display.close()


def click(button, x, y):
    return [("press", button, x, y), ("release", button, x, y)]
