"""The overlay on X11, and on Wayland through Xwayland: a window cut to the shape of the marks."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from PIL import Image
from Xlib import X
from Xlib.ext import shape

from bot.desktop.x11.connection import Connection
from bot.devices import Box, Frame, Point, Rect
from bot.errors import BotError

_TRUE_COLOUR, _WITH_ALPHA = 24, 32  # bits a pixel
_AUTOMATIC = 0  # Composite's RedirectAutomatic
_HALF = 127
_FIRST_SIZE = 12, 12  # where GNOME scales Xwayland by 2, 3 or 4, a window that began as one pixel never shows
_MOST_BYTES = 250_000  # of pixels in one request, which holds 256 KiB


class ShapedWindow:
    density = 1.0

    def __init__(self, on_desktop: Callable[[Rect], Box], in_xwayland: bool) -> None:
        self.catches_clicks = False
        self._on_desktop = on_desktop
        self._place = Rect(0, 0, *_FIRST_SIZE)
        try:
            self._server = Connection()
        except BotError as error:
            raise BotError("there is no X server or Xwayland to draw on") from error
        with self._server as display:
            self._create(display)
            if in_xwayland:
                self._server.root.change_attributes(event_mask=X.PointerMotionMask)
        self.hide()
        with self._server as display:
            self._window.map()  # for good: compositors fade a window in and out, but change its shape at once
            display.sync()

    def show(self, region: Rect, picture: Frame) -> None:
        place = self._on_desktop(region)
        left, top, width, height = map(round, place)
        if (width, height) != region[2:]:
            scale = place[2] / region.width
            shift = (place[0] - left + (scale - 1) / 2, place[1] - top + (scale - 1) / 2)  # undoes the rounding
            stretch = np.array([[scale, 0, shift[0]], [0, scale, shift[1]]])
            picture = np.asarray(cv2.warpAffine(picture, stretch, (width, height)), np.uint8)
        if not (picture[..., 3] > _HALF).any():
            self.hide()
            return
        self._place = Rect(left, top, width, height)
        with self._server as display:
            colours, outline = self._colours_of(picture), self._outline_of(picture)
            self._window.change_attributes(background_pixmap=colours)  # so the server repaints it without us
            self._window.configure(x=left, y=top, width=width, height=height, stack_mode=X.Above)
            self._window.shape_mask(shape.SO.Set, shape.SK.Bounding, 0, 0, outline)
            self._window.clear_area()
            colours.free()
            outline.free()
            display.sync()

    def hide(self) -> None:
        with self._server as display:
            # mutter goes on showing a window whose shape is empty, so with a compositor one clear pixel is left.
            pixel = [(0, 0, 1, 1)] if self._depth == _WITH_ALPHA else []
            self._window.change_attributes(background_pixel=0)
            self._window.shape_rectangles(shape.SO.Set, shape.SK.Bounding, 0, 0, 0, pixel)
            self._window.clear_area()
            display.sync()

    def tend(self) -> None:
        with self._server as display:
            self._window.configure(stack_mode=X.Above)
            display.sync()
            events = [display.next_event() for _ in range(display.pending_events())]
            if any(map(self._was_caught, events)):
                self.catches_clicks = True
                self._window.unmap()  # whatever its shape, it would go on catching them
                display.sync()

    def close(self) -> None:
        self._server.close()

    def _was_caught(self, event: Any) -> bool:
        """Whether a move of the mouse that was meant for a Wayland window under ours came to Xwayland instead.

        Some compositors, such as Plasma 5's, ignore an input shape. Xwayland then finds no window of its own to give
        the move to.
        """
        return event.type == X.MotionNotify and not event.child and self._place.holds(Point(event.root_x, event.root_y))

    def _create(self, display: Any) -> None:
        screen = display.screen()
        if not display.has_extension("SHAPE") or screen.root_depth != _TRUE_COLOUR:
            self._server.close()
            raise BotError("the X server lacks the SHAPE extension or 24-bit colour")
        # Compositors give no shadow, which would darken the board, to a window with alpha or to a dragged icon.
        atom = display.intern_atom
        composited = display.get_selection_owner(atom(f"_NET_WM_CM_S{display.get_default_screen()}"))
        with_alpha = [visual for each in screen.allowed_depths if each.depth == _WITH_ALPHA for visual in each.visuals]
        self._depth, visual = _TRUE_COLOUR, screen.root_visual
        if composited and with_alpha:
            self._depth, visual = _WITH_ALPHA, with_alpha[0].visual_id
        elif not composited and display.has_extension("Composite"):
            # The server then keeps what lies under a mark, until we disconnect. Otherwise it would blank the
            # browser round each mark that is taken down, until the browser had painted it again.
            screen.root.composite_redirect_subwindows(_AUTOMATIC)
        colours = screen.root.create_colormap(visual, X.AllocNone)
        self._window = screen.root.create_window(
            0, 0, *_FIRST_SIZE, 0, self._depth, visual=visual, colormap=colours, border_pixel=0, override_redirect=True
        )
        self._window.set_wm_class("minesweeper-coach", "Minesweeper-coach")
        self._window.change_property(atom("_NET_WM_WINDOW_TYPE"), atom("ATOM"), 32, [atom("_NET_WM_WINDOW_TYPE_DND")])
        self._window.change_property(atom("_COMPTON_SHADOW"), atom("CARDINAL"), 32, [0])  # picom heeds only this
        self._window.shape_rectangles(shape.SO.Set, shape.SK.Input, 0, 0, 0, [])

    def _colours_of(self, picture: Frame) -> Any:
        height, width = picture.shape[:2]
        pixmap = self._window.create_pixmap(width, height, self._depth)
        pen, rows = pixmap.create_gc(), _MOST_BYTES // picture[0].nbytes
        for top in range(0, height, rows):
            x, y, across, down = cv2.boundingRect(cv2.extractChannel(picture[top : top + rows], 3))
            if across:
                pixels = picture[top + y : top + y + down, x : x + across].tobytes()
                pixmap.put_image(pen, x, top + y, across, down, X.ZPixmap, self._depth, 0, pixels)
        pen.free()
        return pixmap

    def _outline_of(self, picture: Frame) -> Any:
        solid = Image.fromarray(picture[..., 3] > _HALF)
        pixmap = self._window.create_pixmap(*solid.size, 1)
        pen = pixmap.create_gc(foreground=1, background=0)
        pixmap.put_pil_image(pen, 0, 0, solid)
        pen.free()
        return pixmap
