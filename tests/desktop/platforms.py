"""Stand-ins for mss, pyautogui, pynput and the system calls, as they are documented to behave where we cannot run.

Behind them is the in-memory desk, so all of `bot.desktop` runs for real in front of a practice game.
"""

import sys
import threading
from types import SimpleNamespace

import numpy as np

import bot.desktop
from bot.board import MEDIUM
from bot.desktop import mouse, system
from bot.devices import Button, Point, Rect
from bot.games.practice.desk import Desk
from bot.games.practice.faults import DeadMouse, SwappedButtons, WallpaperOnly
from bot.games.practice.game import PracticeGame

MAC, WINDOWS = "darwin", "win32"
SCREEN_RECORDING = "CGPreflightScreenCaptureAccess"
ACCESSIBILITY = "AXIsProcessTrusted"
INPUT_MONITORING = "CGPreflightListenEventAccess"


class Computer:
    def __init__(self, monkeypatch, platform, setup=None, faults=(), game=None, denied=(), left_handed=False):
        self.platform, self.denied, self.left_handed = platform, denied, left_handed
        consequences = [
            *([WallpaperOnly()] if SCREEN_RECORDING in denied else []),
            *([DeadMouse()] if ACCESSIBILITY in denied else []),
            *([SwappedButtons()] if left_handed else []),
        ]
        self.desk = Desk(game or PracticeGame(MEDIUM), setup, [*faults, *consequences])
        self.dpi_mode = None  # the first request wins
        self.asked_for_screen = False
        self.pyautogui = self._pyautogui()
        self._mouse, clock = self.desk.devices.mouse, self.desk.devices.clock
        libraries = {"pyautogui": self._import_pyautogui, "pynput": self._pynput}
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform, modules={}))
        monkeypatch.setattr(system, "importlib", SimpleNamespace(import_module=lambda name: libraries[name]()))
        monkeypatch.setattr(system, "ctypes", SimpleNamespace(CDLL=self._services, WinDLL=self._shcore, c_bool=bool))
        monkeypatch.setitem(sys.modules, "mss", SimpleNamespace(MSS=self._mss))
        monkeypatch.setattr(bot.desktop, "WallClock", lambda: clock)
        monkeypatch.setattr(mouse, "time", SimpleNamespace(perf_counter=clock.now, sleep=clock.sleep))

    def _ask_for_dpi(self, mode):
        self.dpi_mode = self.dpi_mode or mode

    def _shcore(self, _):
        return SimpleNamespace(SetProcessDpiAwareness=lambda mode: self._ask_for_dpi({2: "per monitor"}[mode]))

    def _services(self, _):
        def ask():
            self.asked_for_screen = True

        names = (SCREEN_RECORDING, ACCESSIBILITY, INPUT_MONITORING)
        checks = {name: lambda name=name: name not in self.denied for name in names}
        return SimpleNamespace(CGRequestScreenCaptureAccess=ask, **checks)

    def _mss(self):
        screen = self.desk.devices.screen
        monitors = screen.monitors()
        left, top = np.min([each[:2] for each in monitors], axis=0)
        right, bottom = np.max([(each.left + each.width, each.top + each.height) for each in monitors], axis=0)
        return SimpleNamespace(
            monitors=[each._asdict() for each in (Rect(left, top, right - left, bottom - top), *monitors)],
            grab=lambda region: screen.grab(Rect(**region)),
            close=lambda: None,
        )

    def _import_pyautogui(self):
        self._ask_for_dpi("system")
        return self.pyautogui

    def _pyautogui(self):
        def move(x, y):
            if library.FAILSAFE and self._mouse.position() == (0, 0):
                raise RuntimeError("fail-safe")
            self._mouse.move(Point(x, y))
            self.desk.devices.clock.sleep(library.PAUSE + (0.01 if self.platform == MAC else 0))

        def click(x, y, button):
            first, second = ("right", "left") if self.left_handed and self.platform == WINDOWS else ("left", "right")
            move(x, y)
            self._mouse.click(Point(x, y), Button({"primary": first, "secondary": second}.get(button, button)))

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
            def __init__(self, on_press):
                computer.press = lambda name: on_press(SimpleNamespace(name=name))
                stopped = threading.Event()
                self.stop = stopped.set
                self.wait = lambda: None
                self.run = (lambda: None) if INPUT_MONITORING in computer.denied else stopped.wait

        buttons = {button.value: button for button in Button}
        return SimpleNamespace(
            mouse=SimpleNamespace(Controller=Controller, Button=buttons), keyboard=SimpleNamespace(Listener=Listener)
        )
