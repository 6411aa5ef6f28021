"""Stand-ins for mss, pyautogui, pynput, Quartz and the system calls, after those libraries' source.

Behind them is the in-memory desk, so all of `bot.desktop` runs for real in front of a practice game.
"""

import ctypes
import os
import sys
import threading
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np

from bot.board import MEDIUM
from bot.desktop import mac, system, windows
from bot.desktop.mac import applications, permissions
from bot.desktop.mac import mouse as mac_mouse
from bot.desktop.shared import libraries, library_mice
from bot.desktop.windows import win32
from bot.devices import Button, Point, Rect
from bot.games.practice.game import PracticeGame
from tests.practice.desk import Desk
from tests.practice.faults import DeadMouse, SwappedButtons, WallpaperOnly

MAC, WINDOWS = "darwin", "win32"
SCREEN_RECORDING = "CGPreflightScreenCaptureAccess"
ACCESSIBILITY = "AXIsProcessTrusted"
INPUT_MONITORING = "CGPreflightListenEventAccess"


BROWSER = os.getpid() + 1  # the process whose window is in front, unless a test says otherwise
TERMINAL = os.getpid() + 2
DOCK = os.getpid() + 3
# From CGEventTypes.h.
QUARTZ_CONSTANTS = {
    "kCGHIDEventTap": 0,
    "kCGEventMouseMoved": 5,
    "kCGMouseButtonLeft": 0,
    "kCGEventLeftMouseDown": 1,
    "kCGEventLeftMouseUp": 2,
    "kCGMouseButtonRight": 1,
    "kCGEventRightMouseDown": 3,
    "kCGEventRightMouseUp": 4,
    "kCGMouseButtonCenter": 2,
    "kCGEventOtherMouseDown": 25,
    "kCGEventOtherMouseUp": 26,
    "kCGEventSourceStateCombinedSessionState": 0,
    "kCGEventSourceStateHIDSystemState": 1,
    "kCGEventFlagMaskShift": 1 << 17,
    "kCGEventFlagMaskControl": 1 << 18,
    "kCGEventFlagMaskAlternate": 1 << 19,
    "kCGEventFlagMaskCommand": 1 << 20,
}
QUARTZ_FLAGS = {"caps_lock": 1 << 16, "shift": 1 << 17, "ctrl_l": 1 << 18, "alt_r": 1 << 19, "cmd": 1 << 20}
VIRTUAL_KEYS = {"caps_lock": 0x14, "shift": 0x10, "ctrl_l": 0x11, "alt_r": 0x12, "cmd": 0x5B, "right button": 2}
KEY_EVENTS, SYSTEM_EVENTS = 0b111 << 10, 1 << 14  # masks of an event tap
QUARTZ_CLICKS = {(0, 1, 2): Button.LEFT, (1, 3, 4): Button.RIGHT, (2, 25, 26): Button.MIDDLE}


class Computer:
    def __init__(
        self, monkeypatch, platform, setup=None, faults=(), game=None, denied=(), left_handed=False, elevated=()
    ):
        """`elevated` holds the processes that run as administrator."""
        self.platform, self.denied, self.left_handed, self.elevated = platform, denied, left_handed, elevated
        consequences = [
            *([WallpaperOnly()] if SCREEN_RECORDING in denied else []),
            *([DeadMouse()] if ACCESSIBILITY in denied else []),
            *([SwappedButtons()] if left_handed else []),
        ]
        self.desk = Desk(game or PracticeGame(MEDIUM), setup, [*faults, *consequences])
        self.dpi_mode = None  # the first request wins
        self.asked_for_screen = False
        self.held = set()  # keys, by pynput's names
        self.typed, self.listeners = [], []
        self.pyautogui = self._pyautogui()
        self._mouse, clock = self.desk.devices.mouse, self.desk.devices.clock
        self.front, self.grants_activation, self.activities, self.copied = BROWSER, True, [], []
        self.gdi = SimpleNamespace(CAPTUREBLT=0x40000000)
        modules = {
            "pyautogui": self._import_pyautogui,
            "pynput": self._pynput,
            "Quartz": cache(self._quartz),
            "AppKit": self._app_kit,
            "Foundation": self._foundation,
            "mss.windows.gdi": lambda: self.gdi,
        }
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(libraries, "importlib", SimpleNamespace(import_module=lambda name: modules[name]()))
        monkeypatch.setattr(permissions, "ctypes", SimpleNamespace(CDLL=self._services, c_bool=ctypes.c_bool))
        monkeypatch.setattr(win32, "library", self._win32)
        monkeypatch.setitem(sys.modules, "mss", SimpleNamespace(MSS=self._mss))
        for module in (mac, windows):
            monkeypatch.setattr(module, "WallClock", lambda: clock)
        for module in (library_mice, applications, mac_mouse):
            monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=clock.now, sleep=clock.sleep))

    def press(self, name):
        self.held.add(name)
        self.typed.append(name)
        self._on_press(self._key(name))

    def release(self, name):
        self.held.discard(name)
        self._on_release(self._key(name))

    def _key(self, name):
        if len(name) > 1:
            return SimpleNamespace(name=name)
        control = self.platform == WINDOWS and "ctrl_l" in self.held
        return SimpleNamespace(char=chr(ord(name) & 31) if control else name)

    def _ask_for_dpi(self, mode):
        self.dpi_mode = self.dpi_mode or mode

    def _win32(self, library):
        """A handle is its process's id."""

        def answer(pointer, value):
            pointer.contents.value = value
            return True

        def key_event(key, scan_code, flags, extra):
            name = next(name for name, code in VIRTUAL_KEYS.items() if code == key)
            (self.release if flags & 2 else self.press)(name)

        def cursor_position(place):
            place[:] = self._mouse.position()

        functions = {
            "shcore": {"SetProcessDpiAwareness": lambda mode: self._ask_for_dpi({2: "per monitor"}[mode])},
            "user32": {
                "GetSystemMetrics": lambda index: {23: self.left_handed}[index],
                "GetAsyncKeyState": lambda key: -0x8000 * any(VIRTUAL_KEYS.get(name) == key for name in self.held),
                "keybd_event": key_event,
                "GetCursorPos": cursor_position,
                "GetForegroundWindow": lambda: BROWSER,
                "GetWindowThreadProcessId": lambda window, process: answer(process, window.value),
            },
            "kernel32": {"OpenProcess": lambda rights, inherit, process: process, "CloseHandle": lambda _: True},
            "advapi32": {
                "OpenProcessToken": lambda process, rights, token: answer(token, process.value),
                "GetTokenInformation": lambda token, kind, out, *_: answer(out, token.value in self.elevated),
            },
        }
        return SimpleNamespace(**functions[library])

    def _services(self, _):
        def ask():
            self.asked_for_screen = True

        names = (SCREEN_RECORDING, ACCESSIBILITY, INPUT_MONITORING)
        checks = {name: lambda name=name: name not in self.denied for name in names}
        return SimpleNamespace(CGRequestScreenCaptureAccess=ask, **checks)

    def _mss(self):
        def grab(region):
            frame = screen.grab(Rect(**region))
            # On macOS it asks for nominal resolution, so even Retina gives one pixel a point.
            return cv2.resize(frame, (region["width"], region["height"]), interpolation=cv2.INTER_AREA)

        if self.platform == WINDOWS:
            self._ask_for_dpi("per monitor")
        screen = self.desk.devices.screen
        monitors = screen.monitors()
        left, top = np.min([each[:2] for each in monitors], axis=0)
        right, bottom = np.max([(each.left + each.width, each.top + each.height) for each in monitors], axis=0)
        return SimpleNamespace(
            monitors=[each._asdict() for each in (Rect(left, top, right - left, bottom - top), *monitors)],
            grab=grab,
            close=lambda: None,
        )

    def _app_kit(self):
        def program(process):
            def activate(options):
                if self.grants_activation:
                    self.desk.devices.clock.call_at(self.desk.time + 0.05, lambda: setattr(self, "front", process))

            return SimpleNamespace(activateWithOptions_=activate)

        def read(classes, options):
            return [SimpleNamespace(path=lambda path=path: str(path)) for path in self.copied]

        return SimpleNamespace(
            NSRunningApplication=SimpleNamespace(runningApplicationWithProcessIdentifier_=program),
            NSApplicationActivateIgnoringOtherApps=2,
            NSPasteboard=SimpleNamespace(
                generalPasteboard=lambda: SimpleNamespace(readObjectsForClasses_options_=read)
            ),
            NSPasteboardURLReadingFileURLsOnlyKey="NSPasteboardURLReadingFileURLsOnlyKey",
            NSURL=object,
        )

    def _foundation(self):
        process = SimpleNamespace(
            beginActivityWithOptions_reason_=lambda options, reason: self.activities.append(options) or options,
            endActivity_=self.activities.remove,
        )
        return SimpleNamespace(
            NSProcessInfo=SimpleNamespace(processInfo=lambda: process),
            NSActivityUserInitiatedAllowingIdleSystemSleep=0x00EFFFFF,
        )

    def _window_list(self, options, relative_to):
        everywhere = Rect.around(self.desk.devices.screen.monitors())
        ordinary = [(BROWSER, 0, everywhere), (TERMINAL, 0, Rect(0, 0, 20, 20))]
        return [
            {
                "kCGWindowOwnerPID": process,
                "kCGWindowLayer": layer,
                "kCGWindowAlpha": 1.0,
                "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, area), strict=True)),
            }
            for process, layer, area in [(DOCK, 20, everywhere), *sorted(ordinary, key=lambda w: w[0] != self.front)]
        ]

    def _quartz(self):
        down = []

        def post(tap, event):
            if event.kind == "key":
                (self.press if event.down else self.release)({0x3B: "ctrl_l"}[event.code])
            elif event.kind == QUARTZ_CONSTANTS["kCGEventMouseMoved"]:
                if self.front == BROWSER:  # Chrome's `shouldIgnoreMouseEvent`
                    self._mouse.move(event.place)
                else:
                    self._move_unnoticed(event.place)
            elif down:
                press = down.pop()
                assert (press.place, press.button) == (event.place, event.button)
                if self.front == BROWSER:  # Chrome's `acceptsFirstMouse`
                    self._mouse.click(press.place, QUARTZ_CLICKS[press.button, press.kind, event.kind])
                self.front = BROWSER
            else:
                down.append(event)

        return SimpleNamespace(
            **QUARTZ_CONSTANTS,
            CGEventCreate=lambda source: SimpleNamespace(place=self._mouse.position()),
            CGEventGetLocation=lambda event: SimpleNamespace(x=float(event.place.x), y=float(event.place.y)),
            CGEventCreateMouseEvent=lambda source, kind, place, button: SimpleNamespace(
                kind=kind, place=Point(*place), button=button
            ),
            CGEventCreateKeyboardEvent=lambda source, code, down: SimpleNamespace(kind="key", code=code, down=down),
            CGEventSetFlags=lambda event, flags: setattr(event, "flags", flags),
            CGEventSourceButtonState=lambda state, button: button == 1 and "right button" in self.held,
            CGEventPost=post,
            CGWindowListCopyWindowInfo=self._window_list,
            kCGWindowListOptionOnScreenOnly=1,
            kCGNullWindowID=0,
            CGEventSourceFlagsState=lambda state: 0x100 + sum(QUARTZ_FLAGS.get(name, 0) for name in self.held),
        )

    def _move_unnoticed(self, point):
        game = self.desk.game
        game.point_at = lambda *_: None
        self._mouse.move(point)
        self.desk.devices.clock.sleep(0.1)
        del game.point_at

    def _import_pyautogui(self):
        self._ask_for_dpi("system")
        return self.pyautogui

    def _pyautogui(self):
        def move(x, y):
            if library.FAILSAFE and self._mouse.position() == (0, 0):
                raise RuntimeError("fail-safe")
            here = next((m for m in self.desk.devices.screen.monitors() if m.holds(self._mouse.position())), None)
            if self.platform == WINDOWS and here and not here.holds(Point(x, y)):
                y = max(y, here.top)  # SetCursorPos, across monitors that are not aligned
            self._mouse.move(Point(x, y))
            self.desk.devices.clock.sleep(library.PAUSE + (0.01 if self.platform == MAC else 0))

        def click(x, y, button):
            move(x, y)
            place = self._mouse.position() if self.platform == WINDOWS else Point(x, y)
            self._mouse.click(place, Button(button))

        library = SimpleNamespace(
            PAUSE=0.1, FAILSAFE=True, moveTo=move, click=click, position=lambda: self._mouse.position()
        )
        return library

    def _pynput(self):
        computer, pointer = self, self._mouse

        class Controller:
            position = property(lambda _: pointer.position(), lambda _, point: pointer.move(Point(*point)))

            def click(self, button):
                pointer.click(self.position, button)  # wherever the pointer is so far

        class Listener:
            _EVENTS = KEY_EVENTS | SYSTEM_EVENTS if self.platform == MAC else (13,)

            def __init__(self, on_press, on_release):
                computer._on_press, computer._on_release = on_press, on_release
                computer.listeners.append(self)
                stopped = threading.Event()
                self.stop = stopped.set
                self.wait = lambda: None
                self.run = (lambda: None) if INPUT_MONITORING in computer.denied else stopped.wait

        buttons = {button.value: button for button in Button}
        return SimpleNamespace(
            mouse=SimpleNamespace(Controller=Controller, Button=buttons), keyboard=SimpleNamespace(Listener=Listener)
        )
