"""What only Windows can be asked."""

import ctypes
import os
from contextlib import ExitStack
from functools import cache
from typing import Any

from bot.devices import Point

_PER_MONITOR_DPI = 2
_SWAP_BUTTON = 23
_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt and the two Windows keys
_CTRL, _CTRL_SCAN_CODE, _KEY_UP = 0x11, 0x1D, 2
_BUTTONS = (1, 2, 4)
_DOWN = 0x8000
_QUERY_PROCESS = 0x1000  # the limited right, which is granted on an administrator's process too
_QUERY_TOKEN = 0x8
_TOKEN_ELEVATION = 20


def use_physical_pixels() -> None:
    """Otherwise display scaling gives capture, mouse and windows different units. A process's first request wins."""
    library("shcore").SetProcessDpiAwareness(_PER_MONITOR_DPI)


def swaps_buttons() -> bool:
    """Whether the mouse is set up for the left hand, which swaps injected clicks too."""
    return bool(library("user32").GetSystemMetrics(_SWAP_BUTTON))


def modifier_held() -> bool:
    return _any_down(_MODIFIER_KEYS)


def button_held() -> bool:
    return _any_down(_BUTTONS)


def tap_ctrl() -> bool:
    for flags in (0, _KEY_UP):
        library("user32").keybd_event(_CTRL, _CTRL_SCAN_CODE, flags, None)
    return True


def pointer() -> Point:
    place = (ctypes.c_int32 * 2)()
    library("user32").GetCursorPos(place)
    return Point(*place)


def administrator_in_front() -> bool:
    """Whether the active window has rights that we lack, so that Windows drops our input."""
    user32, process = library("user32"), ctypes.c_uint32()
    user32.GetForegroundWindow.restype = ctypes.c_void_p
    user32.GetWindowThreadProcessId(ctypes.c_void_p(user32.GetForegroundWindow()), ctypes.pointer(process))
    return is_elevated(process.value) is True and is_elevated(os.getpid()) is False


def is_elevated(process_id: int) -> bool | None:
    """Whether that process runs as administrator, or None if Windows does not say."""
    kernel32, advapi32 = library("kernel32"), library("advapi32")
    kernel32.OpenProcess.restype = ctypes.c_void_p
    token, elevated, size = ctypes.c_void_p(), ctypes.c_uint32(), ctypes.c_uint32()
    with ExitStack() as handles:
        if not (process := ctypes.c_void_p(kernel32.OpenProcess(_QUERY_PROCESS, False, process_id))):
            return None
        handles.callback(kernel32.CloseHandle, process)
        if not advapi32.OpenProcessToken(process, _QUERY_TOKEN, ctypes.pointer(token)):
            return None
        handles.callback(kernel32.CloseHandle, token)
        answer = (ctypes.pointer(elevated), ctypes.sizeof(elevated), ctypes.pointer(size))
        return bool(elevated.value) if advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, *answer) else None


def _any_down(keys: tuple[int, ...]) -> bool:
    state = library("user32").GetAsyncKeyState
    return any(state(key) & _DOWN for key in keys)


@cache
def library(name: str) -> Any:
    return ctypes.WinDLL(name)  # type: ignore[attr-defined, unused-ignore]
