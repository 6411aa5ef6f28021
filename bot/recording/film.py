"""Films games as the user saw them: the header and the board, and nothing else of the screen.

A film costs play no grab of its own. It listens to a camera that takes in the header, and keeps some of the
frames. They are compressed after the game, unless so many wait that they would fill the memory.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from math import ceil, floor, inf
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from bot.board import HARD, State
from bot.camera import Page
from bot.devices import Devices, Frame
from bot.formats.files import GIF, saving
from bot.google.colours import HEADER
from bot.player.loop import Listener, Step
from bot.tracker import Placement
from bot.tracker.observation import Visibility
from bot.tracker.page_region import PageRegion
from bot.views.closing_card import Score, card_lines, with_card
from bot.views.gif import Gif
from bot.vision.occlusion import OVER_ICONS, UNDER_ICONS, ending_is_clear, header_colour

# Seconds.
_INTERVAL = 0.05
_LEAD_IN = 0.5  # the board before the first click
_CELEBRATION = 3.0
_REST = 1.0  # on each game's last frame
_CARD = 3.0

_HEADER = 60  # page pixels
_EDGE = 0.25  # a pixel that is further than this off the page shows what lies beside it
_MOST_WAITING = 80  # frames, which are 1 MB each on Hard
_MOST_MEGABYTES = 50
_MOUNT = (36, 33, 32, 255)  # round a board that is smaller than the picture
_LARGEST = HARD.board.columns * HARD.cell_size, HARD.board.rows * HARD.cell_size + _HEADER


class _Shot(NamedTuple):
    time: float  # in the film
    picture: Frame  # BGR, a pixel to a page pixel
    placement: Placement
    ended: bool  # if so, the tracker has not vouched that nothing lies over the board


@contextmanager
def filming(
    path: Path, devices: Devices, say: Callable[[str], None], tour: bool = False, note: str = ""
) -> Iterator["Film"]:
    """Yield a film for a `Session`. What has been filmed is saved even if the run is stopped.

    `note` is a last line for the closing card.
    """
    film = Film(devices, _LARGEST if tour else None)
    try:
        yield film
    finally:
        if content := film.finish(note):
            with saving(path, GIF, say) as draft:
                draft.path.write_bytes(content)
            cut = f" It was cut short at {_MOST_MEGABYTES} MB." if film.full else ""
            say(f"The GIF is saved in {draft.saved_as} ({len(content) / 1e6:.1f} MB).{cut}")


class Film:
    def __init__(self, devices: Devices, size: tuple[int, int] | None) -> None:
        self._devices, self._size = devices, size
        self._file = BytesIO()
        self._gif = Gif(self._file, 1 / _INTERVAL)
        self._waiting: deque[_Shot] = deque()
        self._blanks: list[Frame] = []  # pictures to be filled
        self._page: Page | None = None  # the latest
        self._lag: float | None = None  # of the film's time behind the clock's; None until a game's first click
        self._shot_at = -inf
        self._length = 0.0
        self._scores: list[Score] = []
        self._last_picture: Frame | None = None

    @property
    def full(self) -> bool:
        return self._file.tell() > _MOST_MEGABYTES * 1e6

    def start(self, placement: Placement) -> Listener:
        """Get ready for a game. The listener is to hear its steps."""
        grid = placement.scene.grid
        side = round(grid.pitch / grid.scale)
        shape = _HEADER + grid.board.rows * side, grid.board.columns * side, 3
        # Memory is slow the first time that it is written to, so all of it is, before the game.
        self._blanks.clear()
        self._blanks += (np.full(shape, 0, np.uint8) for _ in range(_MOST_WAITING + 1))
        return self._hear

    def _hear(self, step: Step) -> None:
        seen, self._page = step.seen, step.page
        if self._lag is None:
            if any(click.action.act.digs for click in step.clicks):
                self._lag = seen.time - self._length - _LEAD_IN
                self._shoot(seen.time - _LEAD_IN, step.placement, ended=False)
        elif seen.time - self._shot_at >= _INTERVAL and seen.visibility in (
            Visibility.PLAIN,
            Visibility.UNSURE,
            Visibility.ENDING,
        ):
            self._shoot(seen.time, step.placement, ended=seen.visibility is Visibility.ENDING)

    def celebrate(self, placement: Placement, result: State, seconds: float) -> None:
        """Film the start of the ending. It clicks nothing, so the user may have the mouse back."""
        self._scores.append(Score(placement.board.name.capitalize(), result is State.WON, seconds))
        clock = self._devices.clock
        end = self._shot_at + _CELEBRATION
        while (
            self._page and self._lag is not None and (now := clock.now()) < end and not self._devices.stop_key.pressed()
        ):
            self._page = self._page._replace(frame=self._devices.screen.grab(self._page.region.region))
            self._shoot(now, placement, ended=True)
            while self._waiting and clock.now() < now + _INTERVAL / 2:
                self._develop()
            clock.sleep(max(now + _INTERVAL - clock.now(), 0))
        self._develop_all()
        self._lag, self._length = None, self._length + _REST

    def finish(self, note: str = "") -> bytes:
        """The GIF, or nothing if no game was begun. It closes on a card, unless it breaks off in mid-game."""
        self._develop_all()
        hold = _REST
        if self._last_picture is not None and self._lag is None and not self.full:
            lines = card_lines(self._scores) + [note] * bool(note)
            self._gif.add(self._length, with_card(self._last_picture, lines))
            hold = _CARD
        return self._file.getvalue() if self._gif.finish(hold) else b""

    def _shoot(self, time: float, placement: Placement, ended: bool) -> None:
        if self._page and self._lag is not None and not self.full:
            self._shot_at, self._length = time, time - self._lag
            _cut_out(self._page.frame, self._page.region, picture := self._blanks.pop())
            self._waiting.append(_Shot(self._length, picture, placement, ended))
            if len(self._waiting) > _MOST_WAITING:
                self._develop()

    def _develop_all(self) -> None:
        while self._waiting:
            self._develop()

    def _develop(self) -> None:
        time, colours, placement, ended = self._waiting.popleft()
        picture = np.asarray(cv2.cvtColor(colours, cv2.COLOR_BGR2BGRA), np.uint8)
        self._blanks.append(colours)
        height, width = picture.shape[:2]
        grid = replace(placement.scene.grid, left=0, top=_HEADER, width=width, height=height - _HEADER)
        if ended and not ending_is_clear(picture, grid, placement.scene.palette):
            return
        if any(header_colour(picture, grid, line) is None for line in (OVER_ICONS, UNDER_ICONS)):
            picture[:_HEADER, :, :3] = HEADER[::-1]
        across, down = (
            whole - part for whole, part in zip(self._size or (width, height), (width, height), strict=True)
        )
        borders = down // 2, down - down // 2, across // 2, across - across // 2
        mounted = cv2.copyMakeBorder(picture, *borders, cv2.BORDER_CONSTANT, value=_MOUNT)
        self._last_picture = np.asarray(mounted, np.uint8)
        self._gif.add(time, self._last_picture)


def _cut_out(frame: Frame, page: PageRegion, picture: Frame) -> None:
    """Fit the header and the board into the picture. A header that is not all on the screen comes out black."""
    grid = page.grid_in(frame)
    header = _HEADER if grid.top + _EDGE >= _HEADER * grid.scale else 0
    rows = slice(ceil(grid.top - header * grid.scale - _EDGE), floor(grid.top + grid.height + _EDGE))
    columns = slice(max(ceil(grid.left - _EDGE), 0), floor(grid.left + grid.width + _EDGE))
    picture[: _HEADER - header] = 0
    part, place = frame[rows, columns], picture[_HEADER - header :]
    fitted = part if part.shape[:2] == place.shape[:2] else cv2.resize(part, place.shape[1::-1])
    cv2.cvtColor(fitted, cv2.COLOR_BGRA2BGR, place)
