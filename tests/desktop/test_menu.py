"""Closing a context menu on a real X server."""

import subprocess
import sys

import pytest

from tests.support import ROOT, linux_only

SCRIPT = """
import sys, time
from Xlib import X, XK, Xatom, display
from bot.desktop import open_desktop
from bot.devices import Button, Point

case, other = sys.argv[1], display.Display()
with open_desktop() as desktop:
    desktop.mouse.click(Point(600, 600) if case == "far from our click" else Point(98, 98), Button.RIGHT)
    desktop.button_held()  # waits until the click is over

    window = other.screen().root.create_window(100, 100, 99, 99, 0, 0, override_redirect=True)
    window.change_attributes(event_mask=X.KeyPressMask)
    kind = other.intern_atom("_NET_WM_WINDOW_TYPE_" + ("DIALOG" if case == "a dialog" else "MENU"))
    window.change_property(other.intern_atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32, [kind])
    window.map()
    window.set_input_focus(X.RevertToParent, X.CurrentTime)
    if case == "Shift held":
        other.xtest_fake_input(X.KeyPress, other.keysym_to_keycode(XK.XK_Shift_L))
    if case != "our menu, with no grab, as in Firefox":
        window.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
    other.sync()

    desktop.close_menu()
    other.sync()
    events = [other.next_event() for _ in range(other.pending_events())]
    keys = [other.keycode_to_keysym(event.detail, 0) for event in events if event.type == X.KeyPress]
    time.sleep(0.1)  # for our own listener to hear it
    print(XK.XK_Escape in keys, desktop.stop_key.pressed())
"""


@pytest.mark.sampled
@linux_only
@pytest.mark.parametrize(
    "case", ["our menu", "our menu, with no grab, as in Firefox", "a dialog", "far from our click", "Shift held"]
)
def test_esc_goes_only_to_a_menu_that_our_click_opened_and_does_not_stop_the_bot(display, case):
    result = subprocess.run([sys.executable, "-c", SCRIPT, case], capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert result.stdout.splitlines()[-1:] == [f"{case.startswith('our menu')} False"], result.stderr
