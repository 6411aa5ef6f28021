"""Closing a context menu on a real X server."""

import subprocess
import sys

import pytest

from tests.support import ROOT, linux_only

SCRIPT = """
import sys, time
from Xlib import X, XK, display
from bot.desktop import open_desktop

menu = display.Display()
window = menu.screen().root.create_window(0, 0, 99, 99, 0, 0, override_redirect=True, event_mask=X.KeyPressMask)
window.map()
window.set_input_focus(X.RevertToParent, X.CurrentTime)
if sys.argv[1] == "shift":
    menu.xtest_fake_input(X.KeyPress, menu.keysym_to_keycode(XK.XK_Shift_L))
if sys.argv[1] != "none":
    window.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
menu.sync()
with open_desktop() as desktop:
    desktop.close_menu()
    deadline = time.monotonic() + (10 if sys.argv[1] == "open" else 0.3)
    keys = []
    while not keys and time.monotonic() < deadline:
        events = [menu.next_event() for _ in range(menu.pending_events())]
        keys = [menu.keycode_to_keysym(event.detail, 0) for event in events if event.type == X.KeyPress]
        time.sleep(0.01)
    time.sleep(0.1)
    print(XK.XK_Escape in keys, desktop.stop_key.pressed())
"""


@linux_only
@pytest.mark.parametrize(
    ("menu", "answer"), [("open", "True False"), ("none", "False False"), ("shift", "False False")]
)
def test_esc_goes_only_to_a_menu_that_holds_the_pointer_and_does_not_stop_the_bot(display, menu, answer):
    result = subprocess.run([sys.executable, "-c", SCRIPT, menu], capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert result.stdout.splitlines()[-1:] == [answer], result.stderr
