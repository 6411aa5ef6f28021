"""Where a diagram goes: marks over the board and a caption beside it or, failing that, both in a window."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import NamedTuple

from PIL import Image

from bot.board import Position
from bot.coach.caption import TEXT, Caption, monitor_of, zoom_of
from bot.coach.eraser import LONGEST_LAG, Eraser
from bot.devices import Box, Clock, Frame, Overlay, Rect, Screen
from bot.formats.pictures import to_frame
from bot.tracker.placement import Placement
from bot.views.card import card
from bot.views.diagrams import Diagram
from bot.views.marks import SMALLEST_CELL, draw
from bot.views.shapes import Mark
from bot.views.sketch import marked_copy

# Seconds.
_TENDING = 0.09  # between answers to the desktop's events
_LONGEST_LOOK = 0.5  # a longer gap between those is a stall, in which no capture could have shown the marks

# In the mouse's units.
_WINDOW_FRAME = 32, 90  # the room to leave for a window's borders, and for its title and a task bar
_NARROWEST_WINDOW = 200

# In page pixels.
_CARD_HEIGHTS = 120, 480
_LEGIBLE_CELL = 26  # the letters on a smaller one are hard to read


class Slide(NamedTuple):
    position: Position
    diagram: Diagram


class Display:
    """Draws on two `overlays`, one for the marks and one for the caption. Without them, it draws in the `window`."""

    def __init__(
        self,
        screen: Screen,
        clock: Clock,
        overlays: tuple[Overlay, Overlay] | None,
        window: Overlay,
        say: Callable[[str], None],
    ) -> None:
        self.eraser = Eraser(screen, clock)
        self.makes_way = False  # draws nothing, since another program of ours wants to see the board
        self._screen, self._clock, self._window, self._say = screen, clock, window, say
        self._overlays = overlays or ()
        self._overlay = overlays[0] if overlays else None
        self._caption = Caption(screen, overlays[1]) if overlays else None
        self._shown: tuple[Placement, Slide | None, Slide | None] | None = None
        self._marks: frozenset[Mark] | None = None  # those that are over the board
        self._in_window = False
        self._unseen_for, self._tended_at = 0.0, -inf

    def show(self, placement: Placement, live: Slide | None, past: Slide | None = None) -> None:
        """Mark the board from `live`. A `past` slide takes over the caption, with its own copy of the board."""
        before, self._shown = self._shown, (placement, live, past)
        told = past or live
        assert told
        if self.makes_way:
            return
        region, box = placement.region, _in_units(placement)
        pitch = box[2] / placement.board.columns
        if not (self._overlay and self._caption) or pitch < SMALLEST_CELL:
            self._clear_overlays()
            if before != self._shown or not self._in_window:
                self._window.show(region, _window_picture(monitor_of(self._screen, placement), placement, *told))
            self._in_window = True
            return
        self._clear_window()
        if not live:
            self.hide_marks()
        elif live.diagram.marks != self._marks:
            picture = draw(live.diagram.marks, placement.board, box, (region.width, region.height))
            grass = tuple(round(float(level)) for level in placement.scene.palette.grass[0])
            self._overlay.show(region, picture)
            self.eraser.note_shown(region, picture, grass, pitch)
            self._marks = live.diagram.marks
        self._caption.show(placement, told.diagram, past.position if past else None)

    def hide_marks(self) -> None:
        """Take the marks down. They are redrawn only when they change, so call this too if the board has moved."""
        if self._overlay and self._marks is not None:
            self._marks = None
            self._overlay.hide()
            self.eraser.note_hidden()

    def hide(self) -> None:
        self._shown = None
        self._clear_overlays()
        self._clear_window()

    def may_hide(self, placement: Placement) -> bool:
        return bool(self._caption and self._caption.touches(placement))

    def tend(self) -> None:
        since = self._clock.now() - self._tended_at
        if since < _TENDING:
            return
        self._tended_at = self._clock.now()
        for surface in (*self._overlays, self._window):
            surface.tend()
        if self._overlay and any(each.catches_clicks for each in self._overlays):
            self._move_to_window("This desktop lets no click through the marks")
        # Only the time for which marks are up counts, since they come down whenever the board is covered.
        if self._marks and not self.eraser.has_seen_marks:
            self._unseen_for += min(since, _LONGEST_LOOK)
            if self._unseen_for > LONGEST_LAG:  # they are hidden or, which is worse, on the wrong cells
                self._move_to_window("The marks do not show where they are drawn")

    def _move_to_window(self, cause: str) -> None:
        self._say(f"{cause}, so they go in a window of their own.")
        self._clear_overlays()
        self._overlay = None
        if self._shown:
            self.show(*self._shown)

    def _clear_overlays(self) -> None:
        self.hide_marks()
        if self._caption:
            self._caption.hide()

    def _clear_window(self) -> None:
        if self._in_window:
            self._in_window = False
            self._window.hide()


def _in_units(placement: Placement) -> Box:
    left, top, width, height = (side * placement.region.width / placement.shape[1] for side in placement.box)
    return left, top, width, height


def _window_picture(screen: Rect, placement: Placement, position: Position, diagram: Diagram) -> Frame:
    """A copy of the board above the card. Its size is that of the room beside the board, whatever the words."""
    board, region = position.board, placement.region
    beside = max(region.left - screen.left, screen.left + screen.width - region.left - region.width)
    width = max(min(beside - _WINDOW_FRAME[0], region.width), _NARROWEST_WINDOW)
    height = screen.height - _WINDOW_FRAME[1]
    zoom = zoom_of(placement)
    lowest, highest = (round(zoom * each) for each in _CARD_HEIGHTS)
    side = max(min(width // board.columns, (height - lowest) // board.rows), 4)
    copy = marked_copy(position, diagram.marks, side)
    room = max(min(height - copy.height, highest), lowest)
    page = Image.new("RGB", (max(copy.width, _NARROWEST_WINDOW), copy.height + room), "white")
    page.paste(copy)
    if diagram.lines:
        close_up = position if side < _LEGIBLE_CELL * zoom else None
        page.paste(_window_card(diagram, page.width, TEXT * zoom, room, close_up), (0, copy.height))
    return to_frame(page)


def _window_card(diagram: Diagram, width: int, size: float, room: int, close_up: Position | None) -> Image.Image:
    """The card under the window's board. A close-up may take the place of the legend, but never of a reason."""
    for each in (diagram, replace(diagram, legend=())) if close_up else ():
        if (image := card(each, width, size, position=close_up)).height <= room:
            return image
    return card(diagram, width, size, room)
