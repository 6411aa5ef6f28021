"""The overlay on macOS: a clear panel that ignores the mouse, through the PyObjC that pynput brings."""

import importlib

import cv2

from bot.devices import Frame, Rect
from bot.errors import BotError
from bot.invocation import how_to_add


class Panel:
    catches_clicks = False

    def __init__(self) -> None:
        try:
            kit, objc = importlib.import_module("AppKit"), importlib.import_module("objc")
        except ImportError as error:
            raise BotError(f"PyObjC is missing. {how_to_add('pyobjc-framework-Cocoa')}".removesuffix(".")) from error
        self._kit, self._pool = kit, objc.autorelease_pool  # no run loop is there to drain one for us
        self._application = kit.NSApplication.sharedApplication()
        self._application.setActivationPolicy_(kit.NSApplicationActivationPolicyAccessory)  # no Dock icon or menu bar
        self.density: float = max(screen.backingScaleFactor() for screen in kit.NSScreen.screens())
        style = kit.NSWindowStyleMaskBorderless | kit.NSWindowStyleMaskNonactivatingPanel
        self._panel = panel = kit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_(
            ((0, 0), (1, 1)), style, kit.NSBackingStoreBuffered, False
        )
        panel.setOpaque_(False)
        panel.setBackgroundColor_(kit.NSColor.clearColor())
        panel.setHasShadow_(False)
        panel.setIgnoresMouseEvents_(True)
        panel.setHidesOnDeactivate_(False)  # by default a panel shows only while its own program is in front
        panel.setAnimationBehavior_(kit.NSWindowAnimationBehaviorNone)
        panel.setLevel_(kit.NSStatusWindowLevel)
        panel.setCollectionBehavior_(
            kit.NSWindowCollectionBehaviorCanJoinAllSpaces | kit.NSWindowCollectionBehaviorFullScreenAuxiliary
        )
        self._view = kit.NSImageView.alloc().initWithFrame_(((0, 0), (1, 1)))
        self._view.setImageScaling_(kit.NSImageScaleAxesIndependently)
        panel.setContentView_(self._view)

    def show(self, region: Rect, picture: Frame) -> None:
        kit = self._kit
        png = cv2.imencode(".png", picture)[1].tobytes()
        with self._pool():
            # AppKit counts upward from the bottom of the first screen, and mss downward from its top.
            bottom = kit.NSScreen.screens()[0].frame().size.height - region.top - region.height
            self._view.setImage_(kit.NSImage.alloc().initWithData_(kit.NSData.dataWithBytes_length_(png, len(png))))
            self._panel.setFrame_display_(((region.left, bottom), (region.width, region.height)), True)
            self._panel.orderFrontRegardless()
        self.tend()

    def hide(self) -> None:
        self._panel.orderOut_(None)
        self.tend()

    def tend(self) -> None:
        """AppKit also hands what was drawn to the window server only while it looks for events."""
        kit = self._kit
        with self._pool():
            while event := self._application.nextEventMatchingMask_untilDate_inMode_dequeue_(
                kit.NSEventMaskAny, kit.NSDate.distantPast(), kit.NSDefaultRunLoopMode, True
            ):
                self._application.sendEvent_(event)

    def close(self) -> None:
        self.hide()
