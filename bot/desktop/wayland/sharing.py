"""Asks the user to share a monitor, with or without the mouse."""

import os
import sys
from contextlib import ExitStack, closing
from typing import NamedTuple

from libei import ei

from bot.desktop.wayland import pipewire, tokens
from bot.desktop.wayland.emulated import EmulatedMouse
from bot.desktop.wayland.mouse import PortalMouse, StreamedMouse
from bot.desktop.wayland.portal import REMOTE_DESKTOP, SCREEN_CAST, SWITCH, Grant, NoMouseError, Portal
from bot.desktop.wayland.screen import PortalScreen

_DEAF = "On this desktop the bot cannot hear the keyboard. To stop it, move the mouse off the board."


class Shared(NamedTuple):
    portal: Portal
    grant: Grant
    stream: pipewire.Stream
    screen: PortalScreen


def share(opened: ExitStack, kind: str = SCREEN_CAST, remark: str = "") -> Shared:
    portal = opened.enter_context(closing(Portal(kind)))
    library = pipewire.load()  # before the user is asked anything
    token = tokens.take(kind)
    print(f"{_notice(kind, remembered=bool(token))}\n{remark}".strip(), file=sys.stderr, flush=True)
    grant = portal.start(token)
    kept_in = tokens.keep(kind, grant.token) if grant.token else None
    stream = opened.enter_context(closing(pipewire.Stream(library, portal.open_pipewire(), grant.node)))
    return Shared(portal, grant, stream, PortalScreen(stream, grant.layout, kept_in, portal.reports_pointer))


def share_with_mouse(opened: ExitStack, needs_mouse: bool, deaf: bool) -> tuple[PortalScreen, StreamedMouse]:
    try:
        portal, grant, stream, screen = share(opened, REMOTE_DESKTOP, _DEAF if deaf else "")
    except NoMouseError:
        if needs_mouse:
            raise
        _, _, stream, screen = share(opened)
        return screen, StreamedMouse(stream)
    if ei.is_available() and (connection := portal.open_libei()):
        return screen, opened.enter_context(closing(EmulatedMouse(connection, stream, grant)))
    return screen, PortalMouse(portal, stream, screen.layout)


def _notice(kind: str, remembered: bool) -> str:
    """The button and the switch are GNOME's. For the mouse, Plasma 5 has no dialog, and Plasma 6 no choices."""
    gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    asks = f"Your desktop {'will' if gnome and not remembered else 'may'} ask whether to share the screen"
    elsewhere = "Allow it, and if there is a choice, choose the monitor with the game."
    if kind == SCREEN_CAST:
        return f"{asks}. {'Choose the monitor with the game, and press Share.' if gnome else elsewhere}"
    answer = f'Switch on "{SWITCH}", choose the monitor with the game, and press Share.' if gnome else elsewhere
    return f"{asks} and the mouse. {answer}"
