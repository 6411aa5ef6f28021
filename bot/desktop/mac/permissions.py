"""The three permissions without which macOS silently shows, passes on or tells nothing."""

import ctypes
from contextlib import suppress

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"


def why_blind() -> str | None:
    # This check can wrongly say no, so it only ever explains a failure.
    if _allows("CGPreflightScreenCaptureAccess"):
        return None
    _allows("CGRequestScreenCaptureAccess")  # puts the terminal on the list in System Settings
    return f"macOS shows the bot only the wallpaper. {_grant('Screen Recording')}"


def why_ignored() -> str | None:
    if _allows("AXIsProcessTrusted"):
        return None
    return f"macOS drops the bot's moves and clicks. {_grant('Accessibility')}"


def why_deaf() -> str | None:
    if _allows("CGPreflightListenEventAccess"):
        return None
    return f"macOS hides the keyboard from the bot. {_grant('Input Monitoring')}"


def _allows(check: str) -> bool:
    with suppress(AttributeError):
        function = getattr(ctypes.CDLL(_SERVICES), check)
        function.restype = ctypes.c_bool
        return bool(function())
    return True  # a macOS from before that permission


def _grant(permission: str) -> str:
    return (
        f"In System Settings > Privacy & Security > {permission}, switch on the terminal or editor "
        "that runs Python, then quit and reopen it."
    )
