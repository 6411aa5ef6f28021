"""The process behind `window`. OpenCV's windows must live on the main thread."""

import json
import os
import signal
import sys
from dataclasses import astuple
from threading import Thread
from time import perf_counter

import cv2

from bot.board import Board
from bot.desktop.opencv_window import await_key, open_window
from bot.devices import Button, Frame
from bot.games.practice.game import PracticeGame, frame_at
from bot.games.practice.panels import canvas_size
from bot.games.practice.turf import FRAME_RATE

_TITLE = "Minesweeper practice"
_PLACE = (60, 40)
_MARGIN = 16  # OpenCV does not say when the pointer leaves, but it is seen crossing this
_WHITE = (255, 255, 255, 255)
_FRAMES_TO_APPEAR = 6

_PRESSES = {cv2.EVENT_LBUTTONDOWN: "left", cv2.EVENT_RBUTTONDOWN: "right", cv2.EVENT_MBUTTONDOWN: "middle"}
_PRESSES |= {cv2.EVENT_LBUTTONDBLCLK: "left", cv2.EVENT_RBUTTONDBLCLK: "right", cv2.EVENT_MBUTTONDBLCLK: "middle"}
_RELEASES = (cv2.EVENT_LBUTTONUP, cv2.EVENT_RBUTTONUP, cv2.EVENT_MBUTTONUP)


class Pointer:
    """Keeps OpenCV's mouse events until the next frame, then hands them to the game."""

    def __init__(self, game: PracticeGame) -> None:
        self._game = game
        self._events: list[tuple[int, int, int, int]] = []
        self._held: dict[str, int] = {}  # each button that is down, and the event that said so
        self._pressed_at: tuple[int, int] | None = None

    def note(self, event: int, x: int, y: int, flags: int, _: object = None) -> None:
        self._events.append((event, x - _MARGIN, y - _MARGIN - self._game.look.header_height, flags))

    def deliver(self) -> None:
        events, self._events = self._events, []
        for event, x, y, flags in events:
            if event in _PRESSES:
                self._pressed_at = x, y
                # For the second press of a double click, Qt and GTK send both kinds of event, in opposite orders.
                if self._held.setdefault(_PRESSES[event], event) == event:
                    self._press(_PRESSES[event], x, y, flags)
            elif event in _RELEASES:
                self._held.clear()  # the first release ends a press of both buttons
                self._game.release(x, y)
                if self._pressed_at != (x, y):
                    _report({"split": (x, y)})
            elif event == cv2.EVENT_MOUSEMOVE:
                self._game.point_at(x, y)

    def _press(self, button: str, x: int, y: int, flags: int) -> None:
        if button == "middle" or self._held.keys() >= {"left", "right"}:
            self._game.press(x, y, Button.MIDDLE)
        else:
            flagging = button == "right" or flags & cv2.EVENT_FLAG_CTRLKEY
            self._game.press(x, y, Button.RIGHT if flagging else Button.LEFT)


def show(game: PracticeGame) -> None:
    """Run the game until the user closes the window."""
    pointer = Pointer(game)
    open_window(_TITLE)
    cv2.setMouseCallback(_TITLE, pointer.note)
    shown = game.picture()
    _draw(shown)
    cv2.moveWindow(_TITLE, *_PLACE)
    cv2.setWindowProperty(_TITLE, cv2.WND_PROP_TOPMOST, 1)
    for _ in range(_FRAMES_TO_APPEAR):
        cv2.waitKey(1000 // FRAME_RATE)
    _report_area(game)
    start = perf_counter()
    while cv2.getWindowProperty(_TITLE, cv2.WND_PROP_VISIBLE):
        now = perf_counter() - start
        game.advance(now)
        pointer.deliver()
        while game.results:
            result = game.results.pop(0)
            _report(vars(result) | {"difficulty": astuple(result.difficulty.board), "mines": sorted(result.mines)})
        if (picture := game.picture()) is not shown:
            _draw(picture)
            if picture.shape != shown.shape:  # the menu has chosen another board
                _report_area(game)
            shown = picture
        rest = start + (frame_at(now) + 1) / FRAME_RATE - perf_counter()
        if (key := await_key(rest)) >= 0:
            game.type_key(chr(key))


def _draw(page: Frame) -> None:
    cv2.imshow(_TITLE, cv2.copyMakeBorder(page, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=_WHITE))


def _report_area(game: PracticeGame) -> None:
    left, top, _, _ = cv2.getWindowImageRect(_TITLE)
    _report({"area": (left + _MARGIN, top + _MARGIN + game.look.header_height, *canvas_size(game.difficulty))})


def _report(report: dict[str, object]) -> None:
    print(json.dumps(report), flush=True)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    order = json.loads(sys.argv[1])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then closes us
    Thread(target=_end_with_parent, daemon=True).start()
    cv2.setNumThreads(1)  # leave the other cores to the player
    show(PracticeGame(Board(*order["board"]), order["seed"], fair=order["fair"]))


if __name__ == "__main__":
    main()
