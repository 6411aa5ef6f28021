"""Words beside the board, on an overlay of their own. They never lie on a cell, so they cannot change what is read."""

from math import ceil

from bot.board import Position
from bot.devices import Overlay, Rect, Screen
from bot.formats.pictures import to_frame
from bot.google.layout import HEADER_HEIGHT
from bot.tracker import Placement
from bot.views.card import card
from bot.views.diagrams import Diagram

# Page pixels, so the caption grows with the game.
TEXT = 15
_WIDTH, _NARROWEST, _LOWEST = 330, 110, 56
_GAP = 12
_LEAST_ZOOM = 0.9  # a page that is zoomed out further still gets words that can be read


class Caption:
    """A card beside the board. With `over_header`, it may cover the game's header if there is no other room."""

    def __init__(self, screen: Screen, overlay: Overlay, over_header: bool = True) -> None:
        self._screen, self._overlay, self._over_header = screen, overlay, over_header
        self._shown: tuple[Rect, Diagram, Position | None] | None = None
        self._place: Rect | None = None

    def show(self, placement: Placement, diagram: Diagram, position: Position | None = None) -> None:
        """Show the diagram's words. With `position`, also show its marks on a copy of the board."""
        shown = placement.region, diagram, position
        if shown == self._shown:
            return
        room = self._room(placement)
        if not (diagram.lines and room):
            self.hide()
            return
        # A Retina screen has more than one pixel a unit, and the words are drawn with all of them.
        density = max(self._overlay.density, placement.shape[1] / placement.region.width)
        size = TEXT * zoom_of(placement) * density
        image = card(diagram, round(room.width * density), size, int(room.height * density), position)
        place = room._replace(height=ceil(image.height / density))
        picture = to_frame(image.crop((0, 0, image.width, round(place.height * density)))).copy()
        picture[..., 3] = 255
        self._overlay.show(place, picture)
        self._shown, self._place = shown, place

    def hide(self) -> None:
        if self._shown:
            self._overlay.hide()
        self._shown = self._place = None

    def tend(self) -> None:
        self._overlay.tend()

    def touches(self, placement: Placement) -> bool:
        """Whether it may have hidden a part of this board, or of its header, from the search that found it."""
        common = game_area(placement).overlap(self._place or Rect(0, 0, 0, 0))
        return bool(common.width and common.height)

    def _room(self, placement: Placement) -> Rect | None:
        """The room for the card: beside the board if that is wide enough, or else the largest free strip."""
        game, zoom = game_area(placement), zoom_of(placement)
        gap, wanted = round(_GAP * zoom), round(_WIDTH * zoom)
        screen = monitor_of(self._screen, placement)
        right, bottom = game.left + game.width + gap, game.top + game.height + gap
        on_right = min(screen.left + screen.width - right - gap // 2, wanted)
        on_left = min(game.left - screen.left - gap - gap // 2, wanted)
        rooms = [
            Rect(right, game.top, on_right, screen.height),
            Rect(game.left - gap - on_left, game.top, on_left, screen.height),
            Rect(game.left, bottom, game.width, game.height // 2),
            Rect(game.left, game.top - gap - game.height // 3, game.width, game.height // 3),
        ]
        usable = [
            room for room in map(screen.overlap, rooms) if room.width >= _NARROWEST * zoom and room.height >= _LOWEST
        ]
        if not usable:
            header = screen.overlap(game._replace(height=placement.region.top - game.top))
            return header if self._over_header and header.height >= _LOWEST / 2 else None
        beside = (room for room in usable if 0.6 * wanted <= room.width <= wanted)
        return next(beside, max(usable, key=lambda room: room.width * room.height))


def game_area(placement: Placement) -> Rect:
    """The board and its header."""
    left, top, width, height = placement.region
    header = round(HEADER_HEIGHT * _scale(placement)) - 2
    return Rect(left, top - header, width, height + header)


def monitor_of(screen: Screen, placement: Placement) -> Rect:
    def share(monitor: Rect) -> int:
        common = monitor.overlap(placement.region)
        return common.width * common.height

    return max(screen.monitors(), key=share)


def _scale(placement: Placement) -> float:
    """The mouse's units in a page pixel."""
    return placement.scene.grid.scale * placement.region.width / placement.shape[1]


def zoom_of(placement: Placement) -> float:
    return max(_scale(placement), _LEAST_ZOOM)
