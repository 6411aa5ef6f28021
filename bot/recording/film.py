"""Films games for a GIF. Only the board comes from the screen, and only those of its cells that are surely the game's.

A film costs play no grab of its own. It keeps some of the player's frames, and compresses them after the game, unless
so many wait that they would fill the memory.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from math import inf
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from bot.board import MEDIUM, State
from bot.devices import Devices, Frame
from bot.formats.files import GIF, saving
from bot.player.loop import Listener, Step
from bot.recording.footage import ENDING_LAG, Footage
from bot.tracker import Placement, Visibility
from bot.views.closing_card import Score, card_lines, with_card
from bot.views.diagrams import Diagram
from bot.views.film_page import FilmPage
from bot.views.gif import Gif

# Seconds.
_INTERVAL = 0.05
_LEAD_IN = 0.4  # the board before the first dig
_ENDING = 0.8  # until the last turf has landed, and the water is about to come
_REST = 0.1  # on each game's last frame
_STOPPED_REST = 1.0
_CARD = 2.0

_MOST_WAITING_BYTES = 60_000_000
_MOST_MEGABYTES = 50
_IN_SIGHT = (Visibility.PLAIN, Visibility.UNSURE, Visibility.ENDING)


class _Shot(NamedTuple):
    seconds: float  # since the game's first dig
    footage: Footage
    reason: Diagram | None


@contextmanager
def filming(
    path: Path, devices: Devices, say: Callable[[str], None], tour: bool = False, reasons: bool = False, note: str = ""
) -> Iterator["Film"]:
    """Yield a film for a `Session`. What has been filmed is saved even if the run is stopped.

    `reasons` leaves room for what `Film.explain` is given. `note` is a last line for the closing card.
    """
    film = Film(devices, FilmPage(any_difficulty=tour, reasons=reasons))
    try:
        yield film
    finally:
        if content := film.finish(note):
            with saving(path, GIF, say) as draft:
                draft.path.write_bytes(content)
            cut = f" It was cut short at {_MOST_MEGABYTES} MB." if film.full else ""
            say(f"The GIF is saved in {draft.saved_as} ({len(content) / 1e6:.1f} MB).{cut}")


class Film:
    def __init__(self, devices: Devices, page: FilmPage) -> None:
        self._devices, self._page = devices, page
        self._file = BytesIO()
        self._gif = Gif(self._file, 1 / _INTERVAL)
        self._scores: list[Score] = []
        self._length = 0.0  # of the finished games in the film
        self._last_picture: Frame | None = None
        self._waiting: deque[_Shot] = deque()
        self._waiting_bytes = 0
        # Of the game that is being filmed.
        self._board = MEDIUM.board
        self._reason: Diagram | None = None
        self._began_at: float | None = None
        self._shot_at = -inf
        self._cells: Frame | None = None  # each as it was last seen

    @property
    def full(self) -> bool:
        return self._file.tell() > _MOST_MEGABYTES * 1e6

    def start(self, placement: Placement) -> Listener:
        """Get ready for a game. The listener is to hear its steps."""
        self._board, self._cells = placement.board, _grass(placement)
        return self._hear

    def explain(self, reason: Diagram) -> None:
        """Show this until the next reason, or the game's end."""
        self._reason = reason

    def _hear(self, step: Step) -> None:
        seen = step.seen
        if self._began_at is None:
            self._began_at = next((time for time, action in step.clicks if action.act.digs), None)
            if self._began_at is not None:
                self._shoot(self._began_at - _LEAD_IN, step.frame, step.placement)
        elif seen.time - self._shot_at >= _INTERVAL and seen.visibility in _IN_SIGHT:
            self._shoot(seen.time, step.frame, step.placement)

    def celebrate(self, placement: Placement, result: State, seconds: float) -> None:
        """Film the start of the ending. It clicks nothing, so the user may have the mouse back."""
        self._scores.append(Score(placement.board.name.capitalize(), result is State.WON, seconds))
        self._reason = None
        if self._began_at is None:
            return
        clock = self._devices.clock
        end = self._began_at + seconds + _ENDING
        while (now := clock.now()) < end and not self._devices.stop_key.pressed():
            self._shoot(now, self._devices.screen.grab(placement.region, placement.step), placement)
            clock.sleep(max(now + _INTERVAL - clock.now(), 0))
        while self._waiting:
            self._develop(result, seconds)
        self._length += _LEAD_IN + self._shot_at - self._began_at + _REST
        self._began_at = None

    def finish(self, note: str = "") -> bytes:
        """The GIF, or nothing if no game was begun. It closes on a card, unless it breaks off in mid-game."""
        while self._waiting:
            self._develop()
        hold = _STOPPED_REST
        if self._last_picture is not None and self._began_at is None and not self.full:
            lines = card_lines(self._scores) + ([note] if note else [])
            self._gif.add(self._length, with_card(self._last_picture, lines))
            hold = _CARD
        return self._file.getvalue() if self._gif.finish(hold) else b""

    def _shoot(self, time: float, frame: Frame, placement: Placement) -> None:
        if self._began_at is not None and not self.full:
            self._shot_at, footage = time, Footage(frame, placement)
            self._waiting.append(_Shot(time - self._began_at, footage, self._reason))
            self._waiting_bytes += footage.nbytes
            while self._waiting_bytes > _MOST_WAITING_BYTES:
                self._develop()

    def _develop(self, result: State | None = None, final_seconds: float = inf) -> None:
        """Add the oldest waiting shot to the GIF. A cell that something lies over stays as it was last seen."""
        seconds, footage, reason = self._waiting.popleft()
        self._waiting_bytes -= footage.nbytes
        if self._cells is None or self.full:
            return
        board, blanked = footage.board(result if seconds > final_seconds - ENDING_LAG else None)
        size = self._cells.shape[1::-1]
        seen = cv2.resize(blanked.astype(np.float32), size, interpolation=cv2.INTER_AREA) == 0
        np.copyto(self._cells, cv2.resize(board, size, interpolation=cv2.INTER_AREA), where=seen[..., None])
        self._last_picture = self._page.draw(self._cells, self._board, min(max(seconds, 0), final_seconds), reason)
        self._gif.add(self._length + _LEAD_IN + seconds, self._last_picture)


def _grass(placement: Placement) -> Frame:
    """An untouched board at the page's own size. It shows where no cell has been seen yet, as under the tutorial."""
    grid, board = placement.scene.grid, placement.board
    side = round(grid.pitch / grid.scale)
    shades = placement.scene.palette.grass.round().astype(np.uint8)[grid.parity].reshape(board.rows, board.columns, 3)
    return np.asarray(cv2.cvtColor(shades.repeat(side, axis=0).repeat(side, axis=1), cv2.COLOR_BGR2BGRA), np.uint8)
