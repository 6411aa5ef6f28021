"""What the in-memory monitors show: the page, stretched into place, with what lies behind and in front of it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from bot.devices import Box, Frame, Point, Rect
from bot.games.practice.art import WHITE, bgra
from bot.games.practice.desk import CLICK_COST, GRAB_COST, LATENCY, MONITOR
from bot.google.colours import GRASS, HEADER, Rgb
from tests.practice.tints import Tint

_WALLPAPER = (58, 84, 140)
_COVER = (236, 236, 238)
_SEARCH_SHADE = 0.45
_ARROW = np.array([(0, 0), (0, 16), (4, 13), (7, 19), (9, 18), (7, 12), (12, 12)])


@dataclass(frozen=True)
class Setup:
    """The computer that the desk stands in for. Places are in the mouse's units (points), times in seconds."""

    monitors: tuple[Rect, ...] = (MONITOR,)
    origin: tuple[float, float] | None = None  # the top left corner of the cells; None centres them
    scale: float = 1.0  # points to a CSS pixel
    pixels_per_point: int = 1
    tint: Tint | None = None
    search_page: bool = False
    pointer_drawn: bool = False
    pointer_offset: tuple[int, int] = (0, 0)  # the page sees the pointer this far from where it was asked to be
    grab_cost: float = GRAB_COST
    click_cost: float = CLICK_COST  # to the player
    page_cost: float = 0.0  # of a click to the page; 0.0017 on a 2 GHz core
    latency: float = LATENCY
    hears_keys: bool = True
    sends_keys: bool = True
    time_limit: float = 120.0


class Veil(NamedTuple):
    colour: Rgb
    opacity: float
    since: float
    fade: float  # the seconds that it takes to reach its opacity
    blur: float = 0.0  # in points, as CSS gives it

    def opacity_at(self, time: float) -> float:
        return self.opacity * (min(max(time - self.since, 0) / self.fade, 1) if self.fade else 1)


@dataclass(frozen=True)
class View:
    """Where the cells are, and what hides them."""

    left: float
    top: float
    scale: float
    size: tuple[int, int]  # of the canvas, in CSS pixels
    cell_size: int
    covers: tuple[Rect, ...] = ()
    veils: tuple[Veil, ...] = ()
    twin: "View | None" = None  # where a second, untouched board is
    wallpaper_only: bool = False
    other_tab: str | None = None  # what it shows in the game's place

    @property
    def box(self) -> Box:
        """In points."""
        return self.left, self.top, self.size[0] * self.scale, self.size[1] * self.scale

    def on_canvas(self, point: Point) -> tuple[float, float]:
        return (point.x - self.left) / self.scale, (point.y - self.top) / self.scale

    def hides(self, point: Point) -> bool:
        return bool(self.veils or self.other_tab) or any(cover.holds(point) for cover in self.covers)

    def at(self, time: float) -> "View":
        """With each veil as thick as it is at this time."""
        veils = (veil._replace(opacity=veil.opacity_at(time), since=0, fade=0) for veil in self.veils)
        return replace(self, veils=tuple(veils))


def capture(setup: Setup, view: View, page: Frame, untouched: Frame, region: Rect, pointer: Point | None) -> Frame:
    density = setup.pixels_per_point
    area = _in_pixels(region, density)
    tint = setup.tint or _untinted
    frame = _backdrop(setup, area, view.wallpaper_only).copy()
    if not view.wallpaper_only:
        if view.twin:
            _stretch_page(frame, area, tint(untouched), view.twin, density)
        _stretch_page(frame, area, tint(page), view, density)
        for veil in view.veils:
            if veil.blur:
                cv2.GaussianBlur(frame, (0, 0), veil.blur * density, frame)
            sheet = np.empty_like(frame)
            _fill(sheet, _tinted(veil.colour, tint))
            cv2.addWeighted(sheet, veil.opacity, frame, 1 - veil.opacity, 0, frame)
        for cover in view.covers:
            _fill(_part(frame, area, _in_pixels(cover, density)), _tinted(_COVER, tint))
    if pointer is not None:
        arrow = ((_ARROW + pointer) * density - (area.left, area.top)).astype(np.int32)
        cv2.fillPoly(frame, [arrow], (0, 0, 0, 255), cv2.LINE_AA)
        cv2.polylines(frame, [arrow], True, bgra(WHITE), density, cv2.LINE_AA)
    return frame


def _tinted(colour: Rgb, tint: Tint) -> Frame:
    return np.asarray(tint(np.array([[bgra(colour)]], np.uint8))[0, 0])


def _untinted(frame: Frame) -> Frame:
    return frame


@lru_cache(maxsize=4)
def _backdrop(setup: Setup, area: Rect, wallpaper_only: bool) -> Frame:
    """What lies behind the page."""
    frame = np.empty((area.height, area.width, 4), np.uint8)
    _fill(frame, bgra(_WALLPAPER if wallpaper_only else WHITE))
    if setup.search_page and not wallpaper_only:
        for monitor in (_in_pixels(monitor, setup.pixels_per_point) for monitor in setup.monitors):
            _part(frame, area, monitor)[:] = _part(_search_page(monitor.width, monitor.height), monitor, area)
    return (setup.tint or _untinted)(frame)


def _stretch_page(frame: Frame, area: Rect, page: Frame, view: View, density: int) -> None:
    scale = view.scale * density
    height, width = page.shape[:2]
    left, top = view.left * density, view.top * density - (height - view.size[1]) * scale
    x, y = round(left), round(top)
    place = Rect(x, y, round(left + width * scale) - x, round(top + height * scale) - y)
    shown = area.overlap(place)
    if not (shown.width and shown.height):
        return
    if (scale, left, top) == (1, x, y):
        _part(frame, area, place)[:] = _part(page, place, area)
        return
    centring = (scale - 1) / 2  # OpenCV maps the centres of pixels, not their corners
    stretch = np.array([[scale, 0, left - shown.left + centring], [0, scale, top - shown.top + centring]])
    size = (shown.width, shown.height)
    _part(frame, area, place)[:] = cv2.warpAffine(page, stretch, size, borderMode=cv2.BORDER_REPLICATE)


def _in_pixels(rect: Rect, density: int) -> Rect:
    return Rect(*(value * density for value in rect))


def _part(picture: Frame, area: Rect, other: Rect) -> Frame:
    """The part of a picture of `area` that lies in `other`."""
    shared = area.overlap(other)
    x, y = shared.left - area.left, shared.top - area.top
    return picture[y : y + shared.height, x : x + shared.width]


def _fill(picture: Frame, colour: ArrayLike) -> None:
    picture.view(np.uint32)[:] = np.array(colour, np.uint8).view(np.uint32)


@lru_cache(maxsize=2)
def _search_page(width: int, height: int) -> Frame:
    """Dimmed results with pictures of the game among them, and down the left edge some that are not dimmed."""
    random = Random(0)
    page = np.full((height, width, 4), 255, np.uint8)
    for y in range(40, height, 36):
        _fill(page[y : y + 9, 150 : 150 + random.randrange(width // 3 + 1)], bgra((60, 64, 150)))
    for y in range(30, height, 210):
        _thumbnail(page[y : y + 150, width * 2 // 3 : width * 2 // 3 + 250], random.randrange(12, 30))
    cv2.convertScaleAbs(page, page, _SEARCH_SHADE)
    _thumbnail(page[20:110, 10:122], 16)
    _fill(page[130:200, 10:122], bgra(GRASS[0]))
    return page


def _thumbnail(picture: Frame, side: int) -> None:
    rows, columns = np.indices(picture.shape[:2]) // side
    picture[:] = np.array([bgra(colour) for colour in GRASS], np.uint8)[(rows + columns) % 2]
    picture[:side] = bgra(HEADER)
