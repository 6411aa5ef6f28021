"""Opens a saved copy of Google's page in Chromium, and times games on it for the benchmark.

This is the judge's side. The bot still gets only the screen, and the page can load nothing but its own folder.
"""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlparse

from PIL import Image

from bot.benchmark.laps import Lap
from bot.board import MEDIUM, Difficulty
from bot.errors import BotError
from bot.invocation import how_to_add

if TYPE_CHECKING:
    from playwright.sync_api import Page, Route

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE = 10_000  # milliseconds
_DEALING = 150  # milliseconds for which the page deals again until logic can finish the board; a quicker deal is fair
# Like the game's own clock, this starts at the first dig, where it also seeds the deal. The game ends when its replay
# button gets a label.
_STOPWATCH = """(seed) => {
  const watch = window.stopwatch = {};
  const canvas = document.querySelector('canvas'), label = document.querySelector('[jsname=AWieJ]');
  const seconds = () => (performance.now() - watch.start) / 1000;
  addEventListener('mousedown', (event) => {
    if (watch.start || event.button !== 0 || event.target !== canvas) return;
    Object.assign(watch, {start: performance.now(), date: Date.now() / 1000});
    let state = (seed * 7919 + 104729) % 2147483646 + 1;
    Math.random = () => (state = state * 48271 % 2147483647) / 2147483647;
    addEventListener('mousedown', () => { watch.dealing = seconds() * 1000; }, {once: true});
  }, true);
  new MutationObserver(() => {
    if (!watch.start || watch.ended) return;
    watch.ended = true;
    if (/Play/.test(label.textContent)) watch.seconds = seconds();
  }).observe(label, {childList: true, characterData: true, subtree: true});
}"""


class SavedPage:
    def __init__(self, page: "Page") -> None:
        self._page = page

    def new_game(self, difficulty: Difficulty, seed: int) -> None:
        page = self._page
        page.goto("http://localhost/index.html")
        page.wait_for_function("document.querySelector('canvas')?.getContext('2d').getImageData(1, 1, 1, 1).data[3]")
        page.evaluate(
            "document.querySelector('canvas').parentElement.style.cssText += ';position:relative;margin:30px auto'"
        )
        if difficulty is not MEDIUM:
            page.click("g-dropdown-menu [role=button]")
            page.click(f"[data-difficulty={difficulty.name.upper()}]")
        page.wait_for_timeout(500)
        page.evaluate(_STOPWATCH, seed)

    def wait(self, seconds: float) -> None:
        """Unlike a sleep, this goes on answering the page's requests."""
        self._page.wait_for_timeout(seconds * 1000)

    def lap(self) -> Lap:
        watch = self._page.evaluate("stopwatch")
        fair = watch.get("dealing", _DEALING) < _DEALING
        return Lap(watch.get("seconds"), fair, watch.get("ended", False), watch.get("date"))


@contextmanager
def open_page(folder: Path, throttle: float = 1) -> Iterator[SavedPage]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise BotError(f"--page needs Playwright, which is not installed. {how_to_add('playwright')}") from error
    if not (folder / "index.html").is_file():
        raise BotError(f"{folder} has no index.html. Name the folder that holds your saved copy of the game's page.")
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=next(filter(None, map(shutil.which, _BROWSERS)), None),
                headless=False,
                args=[
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--disable-gpu",
                    "--mute-audio",
                    "--window-size=1100,880",
                ],
            )
            page = browser.new_page(no_viewport=True)
            page.set_default_timeout(_PATIENCE)
            page.route("**/*", partial(_answer, folder))
            if throttle > 1:
                page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
            yield SavedPage(page)
    except Error as error:
        cause = error.message.partition("\n")[0]
        raise BotError(f"cannot play the page in {folder} ({cause}). It needs Chromium, and the whole page.") from error


def _answer(folder: Path, route: "Route") -> None:
    file = folder / Path(urlparse(route.request.url).path).name
    if file.name == "index.html":
        # Saved scripts work only in the order in which they are listed.
        route.fulfill(
            body=file.read_bytes().replace(b' async=""', b' defer=""'), content_type="text/html; charset=utf-8"
        )
    elif file.is_file():
        route.fulfill(path=file)
    elif file.suffix == ".png":  # the game waits for its pictures, which a saved copy may lack
        blank = io.BytesIO()
        Image.new("RGBA", (1, 1)).save(blank, "PNG")
        route.fulfill(body=blank.getvalue(), content_type="image/png", headers={"Access-Control-Allow-Origin": "*"})
    else:
        route.abort()
