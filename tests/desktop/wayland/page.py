"""A page that fills the screen, and notes the clicks and keys that reach it."""

from contextlib import contextmanager

import numpy as np
from playwright.sync_api import sync_playwright

from bot.devices import Button
from tests.desktop.sessions.session import until
from tests.support import needs_program

PAGE = """<body style="margin: 0; background: #00f; overflow: hidden">
<div style="position: fixed; left: 400px; top: 200px; width: 80px; height: 40px; background: #f00"></div>
<script>
events = []
onmousedown = onmouseup = event => { events.push([event.type, event.button, event.clientX, event.clientY]) }
keys = []
onkeydown = onkeyup = event => { keys.push([event.type, event.key]) }
oncontextmenu = () => false
</script>"""
PAGE_BUTTONS = {Button.LEFT: 0, Button.MIDDLE: 1, Button.RIGHT: 2}


@contextmanager
def page_on_whole_screen():
    with sync_playwright() as playwright:
        flags = ["--ozone-platform=wayland", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=needs_program("chromium"), headless=False, args=flags)
        page = browser.new_context(no_viewport=True).new_page()
        page.set_content(PAGE)
        tools = page.context.new_cdp_session(page)
        window = tools.send("Browser.getWindowForTarget")["windowId"]
        tools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}})
        yield page
        browser.close()


def check_clicks(page, mouse, points, scale):
    """Click each point, with the buttons in turn. The page must get them all, in order, each on its pixel."""
    buttons = list(Button)
    for number, point in enumerate(points):
        mouse.click(point, buttons[number % 3])
    until(lambda: page.evaluate("events.length") >= 2 * len(points), "the clicks")
    events = page.evaluate("events")
    kinds = [[kind, PAGE_BUTTONS[buttons[n % 3]]] for n in range(len(points)) for kind in ("mousedown", "mouseup")]
    assert [event[:2] for event in events] == kinds
    # The page counts in whole logical pixels.
    misses = np.array([event[2:] for event in events]) - np.repeat(points, 2, axis=0) / scale
    assert np.abs(misses).max() < 1
