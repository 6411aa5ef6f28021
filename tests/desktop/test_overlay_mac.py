"""The panel, against a stand-in for AppKit. Its names and numbers are those in PyObjC's own metadata."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from bot.board import EASY
from bot.coach.caption import Caption
from bot.desktop.mac.overlay import Panel
from bot.devices import Rect
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.views.diagrams import Diagram
from bot.watcher import Watcher
from tests.practice.desk import Desk

CONSTANTS = {
    "NSApplicationActivationPolicyAccessory": 1,
    "NSBackingStoreBuffered": 2,
    "NSDefaultRunLoopMode": "kCFRunLoopDefaultMode",
    "NSEventMaskAny": 2**64 - 1,
    "NSImageScaleAxesIndependently": 1,
    "NSStatusWindowLevel": 25,
    "NSWindowAnimationBehaviorNone": 2,
    "NSWindowCollectionBehaviorCanJoinAllSpaces": 1,
    "NSWindowCollectionBehaviorFullScreenAuxiliary": 256,
    "NSWindowStyleMaskBorderless": 0,
    "NSWindowStyleMaskNonactivatingPanel": 128,
}
CLASSES = ("NSApplication", "NSColor", "NSData", "NSDate", "NSImage", "NSImageView", "NSPanel", "NSScreen")


@pytest.fixture
def kit(monkeypatch):
    kit = SimpleNamespace(**CONSTANTS, **{name: Mock() for name in CLASSES})
    kit.NSApplication.sharedApplication().nextEventMatchingMask_untilDate_inMode_dequeue_.return_value = None
    kit.NSScreen.screens.return_value = [
        Mock(**{"frame.return_value.size.height": height, "backingScaleFactor.return_value": scale})
        for height, scale in [(900, 2.0), (1440, 1.0)]
    ]
    monkeypatch.setitem(sys.modules, "AppKit", kit)
    monkeypatch.setitem(sys.modules, "objc", SimpleNamespace(autorelease_pool=nullcontext))
    return kit


@pytest.mark.parametrize(
    ("region", "corner"), [(Rect(100, 50, 40, 30), (100, 820)), (Rect(-900, -200, 40, 30), (-900, 1070))]
)
def test_the_picture_goes_where_mss_grabbed_it_without_taking_the_mouse_or_the_focus(kit, region, corner):
    picture = np.zeros((30, 40, 4), np.uint8)
    picture[2, 3] = (10, 20, 30, 255)
    Panel().show(region, picture)
    make = kit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_
    panel = make.return_value
    panel.setFrame_display_.assert_called_once_with((corner, (40, 30)), True)
    png = kit.NSData.dataWithBytes_length_.call_args.args[0]
    assert (cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED) == picture).all()
    assert make.call_args.args[1] == CONSTANTS["NSWindowStyleMaskNonactivatingPanel"]
    panel.setIgnoresMouseEvents_.assert_called_once_with(True)
    panel.setHidesOnDeactivate_.assert_called_once_with(False)
    panel.orderFrontRegardless.assert_called_once_with()


def test_the_caption_has_all_the_pixels_of_a_retina_screen_although_the_frames_have_one_a_point(kit):
    desk = Desk(PracticeGame(EASY))
    board = Watcher(desk.devices.screen, desk.devices.clock).wait_for(1)
    Caption(desk.devices.screen, Panel()).show(board, Diagram(lines=("Dig here.",)))
    panel = kit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_()
    (_, (width, height)), _ = panel.setFrame_display_.call_args.args
    png = kit.NSData.dataWithBytes_length_.call_args.args[0]
    assert cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED).shape == (2 * height, 2 * width, 4)


def test_without_pyobjc_it_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "AppKit", None)
    with pytest.raises(BotError, match=r"To add it, .*pyobjc-framework-Cocoa"):
        Panel()
