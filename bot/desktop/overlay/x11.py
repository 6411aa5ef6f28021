"""The overlay on X11, and on Wayland through Xwayland: a window cut to the shape of the marks."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PIL import Image

from bot.devices import Frame, Rect
from bot.errors import BotError

_TRUE_COLOUR = 24  # bits a pixel


class ShapedWindow:
    def __init__(self, on_desktop: Callable[[Rect], Rect]) -> None:
        self._on_desktop = on_desktop
        try:
            self._x, self._shape = importlib.import_module("Xlib.X"), importlib.import_module("Xlib.ext.shape")
            self._display = importlib.import_module("Xlib.display").Display()
        except Exception as error:  # Xlib's errors share no base class
            raise BotError("there is no X server or Xwayland to draw on") from error
        screen = self._display.screen()
        if not self._display.has_extension("SHAPE") or screen.root_depth != _TRUE_COLOUR:
            self._display.close()
            raise BotError("the X server lacks the SHAPE extension or 24-bit colour")
        self._window = screen.root.create_window(0, 0, 1, 1, 0, _TRUE_COLOUR, override_redirect=True)
        self._window.set_wm_class("minesweeper-coach", "Minesweeper-coach")
        # Compositors give a dragged icon no shadow, which would darken the board.
        atom = self._display.intern_atom
        self._window.change_property(atom("_NET_WM_WINDOW_TYPE"), atom("ATOM"), 32, [atom("_NET_WM_WINDOW_TYPE_DND")])
        self._empty(self._shape.SK.Input)
        self.hide()
        self._window.map()  # for good: compositors fade a window in and out, but change its shape at once

    def show(self, region: Rect, picture: Frame) -> None:
        left, top, width, height = self._on_desktop(region)
        image = Image.frombytes("RGBA", (region.width, region.height), picture.tobytes(), "raw", "BGRA")
        image = image.resize((width, height), Image.Resampling.NEAREST)
        with self._connected():
            colours = self._upload(image.convert("RGB"), _TRUE_COLOUR)
            outline = self._upload(image.getchannel("A").convert("1", dither=Image.Dither.NONE), 1)
            self._window.change_attributes(background_pixmap=colours)  # so the server repaints it without us
            self._window.configure(x=left, y=top, width=width, height=height, stack_mode=self._x.Above)
            self._window.shape_mask(self._shape.SO.Set, self._shape.SK.Bounding, 0, 0, outline)
            self._window.clear_area()
            colours.free()
            outline.free()
            self._display.sync()

    def hide(self) -> None:
        with self._connected():
            self._empty(self._shape.SK.Bounding)
            self._display.sync()

    def tend(self) -> None:
        with self._connected():
            self._window.configure(stack_mode=self._x.Above)
            self._display.sync()

    def close(self) -> None:
        with suppress(Exception):  # the display may be gone
            self._display.close()

    def _empty(self, kind: int) -> None:
        self._window.shape_rectangles(self._shape.SO.Set, kind, 0, 0, 0, [])

    def _upload(self, image: Image.Image, depth: int) -> Any:
        pixmap = self._window.create_pixmap(image.width, image.height, depth)
        pen = pixmap.create_gc(foreground=1, background=0)
        pixmap.put_pil_image(pen, 0, 0, image)
        pen.free()
        return pixmap

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except importlib.import_module("Xlib.error").ConnectionClosedError as error:
            raise BotError("the display has closed. Start again on a running desktop.") from error
