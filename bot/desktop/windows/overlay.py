"""The overlay on Windows: a layered window, which Windows itself repaints and which the mouse passes through."""

import ctypes
from ctypes import byref, wintypes

import numpy as np

from bot.desktop.shared.libraries import declared
from bot.desktop.windows import win32
from bot.devices import Frame, Rect
from bot.errors import BotError

WS_POPUP = 0x80000000
WS_EX_TOPMOST = 0x8
WS_EX_TRANSPARENT = 0x20
WS_EX_TOOLWINDOW = 0x80  # no button on the task bar
WS_EX_LAYERED = 0x80000
WS_EX_NOACTIVATE = 0x8000000
HWND_TOPMOST = -1
SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE, SWP_SHOWWINDOW = 0x1, 0x2, 0x10, 0x40
SW_HIDE = 0
ULW_ALPHA = 2
PM_REMOVE = 1
PER_PIXEL_ALPHA = bytes((0, 0, 255, 1))  # a BLENDFUNCTION: AC_SRC_OVER, no flags, not faded, AC_SRC_ALPHA

_INT, _UINT, _POINTER = ctypes.c_int, wintypes.UINT, ctypes.c_void_p
_USER32 = {
    "CreateWindowExW": (_POINTER, _UINT, wintypes.LPCWSTR, wintypes.LPCWSTR, _UINT, *[_INT] * 4, *[_POINTER] * 4),
    "UpdateLayeredWindow": (_INT, *[_POINTER] * 6, _UINT, _POINTER, _UINT),
    "SetWindowPos": (_INT, _POINTER, _POINTER, *[_INT] * 4, _UINT),
    "ShowWindow": (_INT, _POINTER, _INT),
    "PeekMessageW": (_INT, _POINTER, _POINTER, _UINT, _UINT, _UINT),
    "DispatchMessageW": (_POINTER, _POINTER),
    "DestroyWindow": (_INT, _POINTER),
}
_GDI32 = {
    "CreateCompatibleDC": (_POINTER, _POINTER),
    "CreateDIBSection": (_POINTER, _POINTER, _POINTER, _UINT, _POINTER, _POINTER, _UINT),
    "SelectObject": (_POINTER, _POINTER, _POINTER),
    "DeleteObject": (_INT, _POINTER),
    "DeleteDC": (_INT, _POINTER),
}


class _BitmapHeader(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("width", wintypes.LONG),
        ("height", wintypes.LONG),
        ("planes", wintypes.WORD),
        ("bits", wintypes.WORD),
        ("defaults", wintypes.DWORD * 6),
    )


class LayeredWindow:
    catches_clicks = False
    density = 1.0

    def __init__(self) -> None:
        self._user, self._gdi = declared(win32.library("user32"), _USER32), declared(win32.library("gdi32"), _GDI32)
        style = WS_EX_LAYERED | WS_EX_TRANSPARENT | WS_EX_TOPMOST | WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW
        # A class that Windows provides needs no window procedure of ours.
        self._window = self._user.CreateWindowExW(style, "STATIC", "Coach", WS_POPUP, 0, 0, 1, 1, *[None] * 4)
        if not self._window:
            raise BotError("Windows refused a layered window")

    def show(self, region: Rect, picture: Frame) -> None:
        premultiplied = np.ascontiguousarray(picture * (picture[..., 3:] != 0))
        header = _BitmapHeader(ctypes.sizeof(_BitmapHeader), region.width, -region.height, 1, 32)  # top row first
        pixels = _POINTER()
        context = self._gdi.CreateCompatibleDC(None)
        bitmap = self._gdi.CreateDIBSection(context, byref(header), 0, byref(pixels), None, 0)
        try:
            if not bitmap:
                raise BotError("Windows has no memory left for the marks. Close some windows, and start again.")
            ctypes.memmove(pixels, premultiplied.ctypes.data, premultiplied.nbytes)
            self._gdi.SelectObject(context, bitmap)
            place, size, origin = wintypes.POINT(*region[:2]), wintypes.SIZE(*region[2:]), wintypes.POINT()
            self._user.UpdateLayeredWindow(
                self._window, None, byref(place), byref(size), context, byref(origin), 0, PER_PIXEL_ALPHA, ULW_ALPHA
            )
        finally:
            self._gdi.DeleteDC(context)
            self._gdi.DeleteObject(bitmap)
        self._raise(SWP_SHOWWINDOW)

    def hide(self) -> None:
        self._user.ShowWindow(self._window, SW_HIDE)

    def tend(self) -> None:
        self._raise()  # among topmost windows, the one that was raised last is in front
        message = wintypes.MSG()
        while self._user.PeekMessageW(byref(message), None, 0, 0, PM_REMOVE):
            self._user.DispatchMessageW(byref(message))

    def close(self) -> None:
        self._user.DestroyWindow(self._window)

    def _raise(self, flags: int = 0) -> None:
        self._user.SetWindowPos(
            self._window, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | flags
        )
